version: "2"
linters:
  default: standard
  enable:
  - bodyclose
  - containedctx
  - copyloopvar
  - depguard
  - errorlint
  - forbidigo
  - ginkgolinter
  - gocritic
  - gocyclo
  - intrange
  - lll
  - misspell
  - modernize
  - nilerr
  - nolintlint
  - revive
  - unconvert
  - unparam
  - usestdlibvars
  settings:
    depguard:
      # Each layer imports only the layers below it.
      rules:
        apis:
          files: ["**/apis/**"]
          list-mode: strict
          allow: [$gostd, k8s.io/apimachinery, k8s.io/api/, github.com/dais-platform/dais/apis]
        conditions:
          files: ["**/pkg/conditions/**", "!$test"]
          list-mode: strict
          allow: [$gostd, k8s.io/apimachinery, github.com/dais-platform/dais/pkg/apierror]
        render:
          files: ["**/pkg/render/**", "**/pkg/source/**", "**/pkg/object/**", "**/pkg/manifestfile/**", "!$test"]
          list-mode: lax
          allow: [k8s.io/client-go/kubernetes/scheme]
          deny:
          - {pkg: github.com/dais-platform/dais/pkg/deploy, desc: data flows from source to render to deploy}
          - {pkg: github.com/dais-platform/dais/pkg/reconciler, desc: data flows from source to render to deploy}
          - {pkg: k8s.io/client-go, desc: rendering has no cluster access}
          - {pkg: sigs.k8s.io/controller-runtime, desc: rendering has no cluster access}
          - {pkg: crypto/rand, desc: rendering is deterministic and generates no keys}
        deploy:
          files: ["**/pkg/deploy/**"]
          list-mode: lax
          deny:
          - {pkg: github.com/dais-platform/dais/pkg/render, desc: deploy receives rendered objects}
          - {pkg: github.com/dais-platform/dais/pkg/source, desc: deploy receives rendered objects}
          - {pkg: github.com/dais-platform/dais/pkg/reconciler, desc: deploy never calls a controller}
        pkg:
          files: ["**/pkg/**", "!**/hack/**"]
          list-mode: lax
          allow: [github.com/dais-platform/dais/pkg, github.com/dais-platform/dais/apis/common]
          deny:
          - {pkg: github.com/dais-platform/dais, desc: the engine depends on no component and no Kind}
        controllers:
          files: ["**/controllers/**", "!$test"]
          list-mode: lax
          allow: [github.com/dais-platform/dais/apis, github.com/dais-platform/dais/pkg]
          deny:
          - {pkg: github.com/dais-platform/dais, desc: a controller uses only the API types and the engine}
        product:
          files: ["**/cmd/**", "**/config/**", "**/internal/**", "!$test"]
          list-mode: lax
          deny:
          - {pkg: github.com/dais-platform/dais/tests, desc: the product runs without its tests}
          - {pkg: github.com/dais-platform/dais/hack, desc: the product runs without the release tooling}
        manifests:
          files: ["**/manifests/*.go", "!$test"]
          list-mode: strict
          allow: [embed]
    forbidigo:
      forbid:
      - {pattern: ^time\.Sleep$, msg: wait for a condition instead}
    ginkgolinter:
      forbid-focus-container: true
    gocyclo:
      min-complexity: 20
    lll:
      line-length: 139
    modernize:
      disable: [stringsbuilder] # Joining a handful of strings reads better with +=.
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      enable-default-rules: true
      rules:
      - name: dot-imports
        arguments: [{allowedPackages: [github.com/onsi/ginkgo/v2, github.com/onsi/gomega]}]
    staticcheck:
      dot-import-whitelist: [github.com/onsi/ginkgo/v2, github.com/onsi/gomega]
  exclusions:
    presets: [std-error-handling]
    rules:
    - {linters: [lll], source: "^\\s*// \\+kubebuilder:"} # A marker cannot be wrapped.
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/dais-platform/dais]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
