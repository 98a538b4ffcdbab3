package render_test

import (
	"strings"
	"testing"
	"testing/fstest"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/util/sets"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/render"
)

// newAnnotatedFiles returns the test component with annotations, in YAML, on its Deployment.
func newAnnotatedFiles(annotations string) fstest.MapFS {
	return newFiles("objects.yaml", strings.Replace(appManifests, "namespace: old}", "namespace: old, annotations: {"+annotations+"}}", 1))
}

func renderWithInfo(t *testing.T, files fstest.MapFS, settings string, info render.ClusterInfo) map[string]string {
	t.Helper()
	result, err := newRenderer(files).Render(parseInput(t, settings), info)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return marshalByKind(t, result.Objects)
}

func TestGeneratedKeysRequireARetainedSecret(t *testing.T) {
	g := NewWithT(t)
	const secret = `{apiVersion: v1, kind: Secret,
metadata: {name: keys, annotations: {dais.dev/generate-keys: "a, b", dais.dev/policy: Keep}}}`
	files := newFiles("objects.yaml", secret)
	g.Expect(newRenderer(files).GetRequirements(parseInput(t, ""), render.ClusterInfo{})).
		To(HaveField("GeneratedKeys", []render.KeyRequest{{Namespace: "apps", SecretName: "keys", Keys: []string{"a", "b"}}}))
	info := render.ClusterInfo{
		GeneratedKeys:       map[string]map[string][]byte{"keys": {"a": []byte("1"), "b": []byte("2")}},
		KeyResourceVersions: map[string]string{"keys": "7"},
	}
	g.Expect(renderWithInfo(t, files, "", info)["Secret"]).
		To(SatisfyAll(ContainSubstring(`"data":{"a":"MQ==","b":"Mg=="}`), ContainSubstring(`"resourceVersion":"7"`)))

	files = newFiles("objects.yaml", strings.Replace(secret, ", dais.dev/policy: Keep", "", 1))
	g.Expect(newRenderer(files).GetRequirements(parseInput(t, ""), info)).Error().To(HaveField("Reason", conditions.InvalidManifests))
}

func TestPodTemplateFollowsTheDigestsOfNamedSecrets(t *testing.T) {
	g := NewWithT(t)
	files := newAnnotatedFiles(`dais.dev/restart-on-secrets: "${dais:queue},,login"`)
	g.Expect(newRenderer(files).GetRequirements(parseInput(t, ""), render.ClusterInfo{})).
		To(HaveField("SecretDigests", []string{"default", "login"}))
	renderDeployment := func(digests map[string]string) string {
		return renderWithInfo(t, files, "", render.ClusterInfo{SecretDigests: digests})["Deployment"]
	}
	g.Expect(renderDeployment(map[string]string{"login": "", "unrelated": "1"})).NotTo(ContainSubstring("secrets-digest"))
	g.Expect(renderDeployment(map[string]string{"login": "1"})).NotTo(Equal(renderDeployment(map[string]string{"login": "2"})))
}

func TestReplicaLimit(t *testing.T) {
	g := NewWithT(t)
	files := newAnnotatedFiles(`dais.dev/max-replicas: "1"`)
	for _, settings := range []string{"", `workloads: [{name: app, replicas: 0}]`, `workloads: [{name: app, replicas: 1}]`} {
		g.Expect(renderFiles(t, files, parseInput(t, settings))).Error().NotTo(HaveOccurred(), settings)
	}
	for _, settings := range []string{
		`workloads: [{name: app, replicas: 2}]`,
		`patches: [{target: {name: app}, patch: '{"spec": {"replicas": 2.0}}'}]`,
		`patches: [{target: {name: app}, patch: '{metadata: {annotations: null}, spec: {replicas: 2}}'}]`,
	} {
		g.Expect(renderFiles(t, files, parseInput(t, settings))).Error().
			To(SatisfyAll(HaveField("Reason", conditions.InvalidSpec), MatchError(ContainSubstring("replica count 2 exceeds 1"))), settings)
	}
	g.Expect(renderFiles(t, newAnnotatedFiles(`dais.dev/max-replicas: one`), parseInput(t, ""))).Error().
		To(HaveField("Reason", conditions.InvalidManifests))
}

func TestBuiltInOptions(t *testing.T) {
	files := newFiles("component.yaml", "caBundleKeys: [extra.crt]", "objects.yaml", `{apiVersion: example.test/v1, kind: Runtime,
metadata: {name: a}, spec: "${dais:proxy.httpProxy}|${dais:proxy.httpsProxy}|${dais:caBundle.configMapName}|${dais:proxy.noProxy}"}`)
	for _, test := range []struct {
		settings string
		info     render.ClusterInfo
		expected string
	}{
		{"", render.ClusterInfo{}, `"|||"`},
		{"", render.ClusterInfo{DefaultProxy: commonv1.Proxy{HTTPProxy: "http://d"}}, `"http://d|||$(KUBERNETES_SERVICE_HOST),`},
		{`proxy: {httpProxy: "http://u:pw@p", httpsProxy: "http://p", noProxy: a}`, render.ClusterInfo{}, `"|http://p||a,$(KUBERNETES`},
		{"trustedCABundle: {configMapName: ca}", render.NewOfflineClusterInfo(), `"||dais-app-trusted-ca|"`},
		{"", render.ClusterInfo{ServedAPIs: sets.New(sccAPI), OpenShiftCABundle: "injected"}, `"||dais-app-trusted-ca|"`},
		{"", render.ClusterInfo{ServedAPIs: sets.New(sccAPI)}, `"|||"`},
	} {
		rendered := renderWithInfo(t, files, test.settings, test.info)
		NewWithT(t).Expect(rendered["Runtime"]).To(ContainSubstring(test.expected))
		NewWithT(t).Expect(strings.Contains(rendered["ConfigMap"], `"extra.crt":`)).To(Equal(strings.Contains(test.expected, "trusted-ca")))
	}
}

func TestWebhookConfigurationsDisableTheAdmissionsEnforcer(t *testing.T) {
	for _, kind := range []string{"MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"} {
		files := newFiles("objects.yaml", "{apiVersion: admissionregistration.k8s.io/v1, kind: "+kind+", metadata: {name: a}}")
		NewWithT(t).Expect(renderWithInfo(t, files, "", render.ClusterInfo{})[kind]).
			To(ContainSubstring(`"admissions.enforcer/disabled":"true"`))
	}
}
