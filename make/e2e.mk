# ONLY=ray,kueue selects the specs with those labels. GINKGO sets additional flags, such as --focus.
E2E_SUITE = bin/ginkgo -v --no-color --silence-skips --procs=3 --timeout=2h --fail-on-empty $(GINKGO)

.PHONY: e2e
e2e: e2e-programs ## Run the e2e suite on the cluster of CONTEXT=<kubeconfig context>, with images in E2E_REGISTRY
	$(if $(CONTEXT),,$(error CONTEXT is required: make e2e CONTEXT=<kubeconfig context>))
	bin/e2e push --only='$(ONLY)'
	E2E_CONTEXT='$(CONTEXT)' $(E2E_SUITE) --label-filter='$(ONLY)' tests/e2e/e2e.test

.PHONY: e2e-local
e2e-local: e2e-programs ## Run the e2e suite on a temporary single-node cluster; requires root, but no Docker
	@echo 'Skipping specs labelled needs-upstream (workbenches): the notebook controller is not published as a Go module,' \
		'so its image cannot be built locally. `make e2e` runs them.'
	@echo 'Skipping the olm spec: the local node has no Operator Lifecycle Manager.'
	E2E_CONTEXT=dais-node bin/e2e run --only='$(ONLY)' -- \
		$(E2E_SUITE) --label-filter='$(if $(ONLY),($(ONLY)) && )!needs-upstream' tests/e2e/e2e.test

.PHONY: e2e-programs
e2e-programs:
	go build -o bin/ ./hack/e2e github.com/onsi/ginkgo/v2/ginkgo
	go test -c -o tests/e2e/e2e.test ./tests/e2e
