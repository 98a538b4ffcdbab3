package render_test

import (
	"fmt"
	"path"
	"strings"
	"testing"
	"testing/fstest"

	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/object"
	"github.com/dais-platform/dais/pkg/render"
	"github.com/dais-platform/dais/pkg/source"
)

const appManifests = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: app, namespace: old}
spec:
  template:
    spec:
      nodeSelector: {kubernetes.io/os: linux}
      containers:
      - name: manager
        image: quay.io/team/app:1
        args: [--level=1, --keep]
        env: [{name: SIDECAR, value: "busybox:1"}]
        resources: {requests: {memory: 64Mi}, limits: {memory: 128Mi}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: config}
data: {text: '{"image": "busybox:1", "not": "my-busybox:1", "queue": "${dais:queue}", "in": "${dais:namespace}"}'}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: binding}
subjects: [{kind: ServiceAccount, name: app, namespace: old}, {kind: ServiceAccount, name: scraper, namespace: monitoring}]
---
apiVersion: example.test/v1
kind: Runtime
metadata: {name: runtime}
spec: {containers: [{name: server, image: "quay.io/team/server:1"}]}
`

const runtimeCRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: runtimes.example.test
spec:
  group: example.test
  scope: Cluster
  names: {kind: Runtime}
  conversion: {webhook: {clientConfig: {service: {name: app, namespace: old}}}}
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        type: object
`

// newFiles returns the files of a test component, overridden by pairs of file name and content.
func newFiles(pairs ...string) fstest.MapFS {
	pairs = append([]string{
		"kustomization.yaml", "resources: [objects.yaml]", "objects.yaml", appManifests, "crds/runtimes.yaml", runtimeCRD,
		"component.yaml", `{options: {queue: default}, images: ["busybox:1"]}`,
	}, pairs...)
	files := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		files[path.Join("app", pairs[i])] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return files
}

// parseInput returns an Input whose spec is the YAML in text, with the namespace "apps".
func parseInput(t *testing.T, text string) render.Input {
	t.Helper()
	spec := &commonv1.ComponentSpec{ApplicationsNamespace: "apps"}
	NewWithT(t).Expect(yaml.Unmarshal([]byte(text), spec)).To(Succeed())
	return render.Input{Spec: spec}
}

func newRenderer(files fstest.MapFS) *render.Renderer {
	return render.NewRenderer(source.Load(files, "app", nil))
}

// renderFiles renders files offline, and returns the JSON of the objects keyed by kind.
func renderFiles(t *testing.T, files fstest.MapFS, input render.Input) (map[string]string, error) {
	t.Helper()
	result, err := newRenderer(files).Render(input, render.NewOfflineClusterInfo())
	if err != nil {
		return nil, err
	}
	return marshalByKind(t, result.Objects), nil
}

func marshalByKind(t *testing.T, objects []object.Object) map[string]string {
	t.Helper()
	rendered := map[string]string{}
	for _, o := range objects {
		data, err := o.MarshalManifestYAML()
		NewWithT(t).Expect(err).NotTo(HaveOccurred())
		data, err = yaml.YAMLToJSON(data)
		NewWithT(t).Expect(err).NotTo(HaveOccurred())
		rendered[o.Kind] += string(data)
	}
	return rendered
}

func TestObjectsAndReferencesMoveToTheApplicationsNamespace(t *testing.T) {
	g := NewWithT(t)
	rendered, err := renderFiles(t, newFiles(), parseInput(t, ""))
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(fmt.Sprint(rendered)).NotTo(ContainSubstring(`"old"`))
	g.Expect(rendered["ClusterRoleBinding"]).
		To(ContainSubstring(`"name":"app","namespace":"apps"},{"kind":"ServiceAccount","name":"scraper","namespace":"monitoring"`))
	g.Expect(rendered["CustomResourceDefinition"]).To(ContainSubstring(`"namespace":"apps"`))
	g.Expect(rendered["ConfigMap"]).To(ContainSubstring(`\"queue\": \"default\", \"in\": \"apps\"`))
	g.Expect(rendered["Runtime"]).NotTo(ContainSubstring("namespace"), "its CRD is cluster-scoped")
}

func TestFileEncodingsAndLayoutsRenderTheSameObjects(t *testing.T) {
	expected, err := renderFiles(t, newFiles(), parseInput(t, ""))
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	toWindows := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }
	toUTF16 := func(text string) string {
		encoded, err := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(toWindows(text))
		NewWithT(t).Expect(err).NotTo(HaveOccurred())
		return encoded
	}
	crdJSON, err := yaml.YAMLToJSON([]byte(runtimeCRD))
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	var jsonStream string
	for document := range strings.SplitSeq(appManifests, "---") {
		value, err := yaml.YAMLToJSON([]byte(document))
		NewWithT(t).Expect(err).NotTo(HaveOccurred())
		jsonStream += strings.ReplaceAll(string(value), "/", `\/`) + "\n"
	}
	exportedCRD := strings.Replace(runtimeCRD, "metadata:", "status: {storedVersions: [v1]}\nmetadata:\n  uid: u\n  resourceVersion: '7'", 1)
	for name, files := range map[string]fstest.MapFS{
		"CRLF and a BOM": newFiles("objects.yaml", toWindows(appManifests), "crds/runtimes.yaml", toWindows(runtimeCRD),
			"kustomization.yaml", toWindows("resources:\n- objects.yaml\n")),
		"UTF-16":               newFiles("objects.yaml", toUTF16(appManifests), "kustomization.yaml", toUTF16("resources: [objects.yaml]")),
		"CR alone":             newFiles("objects.yaml", strings.ReplaceAll(appManifests, "\n", "\r")),
		"a CRD in UTF-16":      newFiles("crds/runtimes.yaml", toUTF16("null\n---\n"+runtimeCRD)),
		"a JSON stream":        newFiles("objects.yaml", jsonStream),
		"document end markers": newFiles("objects.yaml", strings.ReplaceAll(appManifests, "---", "...")),
		"JSON":                 newFiles("crds/runtimes.yaml", string(crdJSON)),
		"empty documents":      newFiles("crds/runtimes.yaml", "---\n# none\n---\n"+runtimeCRD+"---\n"),
		"kubectl get -o yaml": newFiles("crds/runtimes.yaml",
			"apiVersion: v1\nkind: List\nitems:\n- "+strings.ReplaceAll(exportedCRD, "\n", "\n  ")),
		"crds/ in kustomize": newFiles("kustomization.yaml", "resources: [objects.yaml, crds]",
			"crds/kustomization.yaml", "resources: [runtimes.yaml]"),
		"a sibling base": newFiles("kustomization.yaml", "resources: [../base]",
			"../base/kustomization.yaml", "resources: [a b.yaml]", "../base/a b.yaml", appManifests),
		"a Namespace object": newFiles("objects.yaml", appManifests+"---\n{apiVersion: v1, kind: Namespace, metadata: {name: old}}"),
	} {
		NewWithT(t).Expect(renderFiles(t, files, parseInput(t, ""))).To(Equal(expected), name)
	}
}

func TestInvalidManifestsAreRejected(t *testing.T) {
	const url = "http://127.0.0.1:1/x"
	const plugin = "{apiVersion: builtin, kind: PatchTransformer, metadata: {name: p}, path: '" + url + "'}"
	for _, test := range []struct {
		files         fstest.MapFS
		expectedError string
	}{
		{newFiles("kustomization.yaml", "resources: ['"+url+"']"), "only local files"},
		{newFiles("kustomization.yaml", "components: ['git@127.0.0.1:a/b']"), "only local files"},
		{newFiles("kustomization.yaml", "patches: [{path: '"+url+"'}]"), "only local files"},
		{newFiles("kustomization.yaml", "configMapGenerator: [{name: a, files: ['k="+url+"']}]"), "only local files"},
		{newFiles("kustomization.yaml", "{commonAnnotations: {a: &u '"+url+"'}, resources: [*u]}"), "only local files"},
		{newFiles("kustomization.yaml", "Resources: ['"+url+"']"), "only local files"},
		{newFiles("kustomization.yaml", "transformers: [p.yaml]", "p.yaml", plugin), "only local files"},
		{newFiles("kustomization.yaml", "transformers: [p.yaml]", "p.yaml", "null\n--- # next\n"+plugin), "only local files"},
		{newFiles("kustomization.yaml", `transformers: ["`+plugin+`"]`), "only local files"},
		{newFiles("kustomization.yaml", "resources: [missing.yaml]"), "missing.yaml"},
		{newFiles("component.yaml", "needs: 1"), "needs"},
		{newFiles("component.yaml", ""), "${dais:queue} has no default"},
		{newFiles("crds/other.yaml", "{apiVersion: v1, kind: Secret, metadata: {name: a}}"), "not a CustomResourceDefinition"},
		{newFiles("crds/again.yaml", runtimeCRD), "duplicate object"},
		{newFiles("objects.yaml", strings.Repeat("---\n{apiVersion: v1, kind: Secret, metadata: {name: a}}\n", 4000)),
			"over 4000 YAML documents"},
		{newFiles("objects.yaml", appManifests+"---\na: [b"), "app/objects.yaml"},
		{newFiles("objects.yaml", `{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "a"}} {"kind":`), "app/objects.yaml"},
		{newFiles("kustomization.yaml", "resources: [objects.yaml]\n---\nnamePrefix: a"), "app/kustomization.yaml:3"},
		{newFiles("kustomization.yaml", "{resources: [objects.yaml], patches: [{path: p.yaml, target: {kind: ConfigMap}}]}",
			"p.yaml", "- {op: remove, path: /data}\n---\n- {op: remove, path: /kind}"), "app/p.yaml:1"},
	} {
		NewWithT(t).Expect(renderFiles(t, test.files, parseInput(t, ""))).Error().To(MatchError(ContainSubstring(test.expectedError)))
	}
}

func newClusterInfoWithProjects(projectCount int) render.ClusterInfo {
	var info render.ClusterInfo
	for i := range projectCount {
		info.Projects = append(info.Projects, fmt.Sprint("project-", i))
	}
	return info
}

func TestProjectsCountTowardTheLimit(t *testing.T) {
	g := NewWithT(t)
	files := newFiles("objects.yaml", `{apiVersion: v1, kind: ConfigMap, metadata: {name: a, annotations: {dais.dev/per-project: "true"}}}`)
	renderer := newRenderer(files)
	g.Expect(renderer.Render(parseInput(t, ""), newClusterInfoWithProjects(3999))).Error().NotTo(HaveOccurred())
	g.Expect(renderer.Render(parseInput(t, ""), newClusterInfoWithProjects(4000))).Error().
		To(HaveField("Reason", conditions.TooManyObjects))
}

func TestVariantsAreSelectedByOptionsAndIncludedInImages(t *testing.T) {
	g := NewWithT(t)
	files := newFiles(
		"component.yaml",
		`{options: {queue: default}, variants: [{path: big, when: [{option: queue, equals: big}, {api: a.test, not: true}]}]}`,
		"big/kustomization.yaml",
		"{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, images: [{name: quay.io/team/app, newTag: big}]}")
	g.Expect(renderFiles(t, files, parseInput(t, ""))).To(HaveKeyWithValue("Deployment", ContainSubstring("app:1")))
	input := parseInput(t, "")
	input.Options = &testOptions{Queue: "big"}
	g.Expect(renderFiles(t, files, input)).To(HaveKeyWithValue("Deployment", ContainSubstring("app:big")))
	g.Expect(render.ListImages(source.Load(files, "app", nil))).
		To(Equal([]string{"quay.io/team/app:1", "quay.io/team/app:big", "quay.io/team/server:1"}))
}
