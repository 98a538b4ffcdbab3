package manifests_test

import (
	"io/fs"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/yaml"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	"github.com/dais-platform/dais/manifests"
	"github.com/dais-platform/dais/pkg/render"
	"github.com/dais-platform/dais/pkg/source"
)

// renderMLflow returns the YAML of each object by "Kind/name". entryYAML is MLflow's entry in a DataScienceCluster.
func renderMLflow(t *testing.T, entryYAML string, info render.ClusterInfo) (map[string]string, error) {
	t.Helper()
	g := NewWithT(t)
	spec, options := &commonv1.ComponentSpec{ApplicationsNamespace: "apps"}, &componentsv1.MLflowOptions{}
	g.Expect(yaml.Unmarshal([]byte(entryYAML), spec)).To(Succeed())
	g.Expect(yaml.Unmarshal([]byte(entryYAML), options)).To(Succeed())
	result, err := render.NewRenderer(source.Load(manifests.FS, "mlflow", nil)).Render(render.Input{Spec: spec, Options: options}, info)
	objects := map[string]string{}
	for _, o := range result.Objects {
		text, marshalErr := yaml.Marshal(o.Content)
		g.Expect(marshalErr).NotTo(HaveOccurred())
		objects[o.Kind+"/"+o.Name] = string(text)
	}
	return objects, err
}

func TestMLflowObjects(t *testing.T) {
	const shortHosts = "mlflow,mlflow:*,mlflow.apps,mlflow.apps:*,mlflow.apps.svc*,"
	for _, test := range []struct {
		name, entry, object string
		apis                []string
		expected            OmegaMatcher
	}{
		{
			name: "S3 without a Secret has no static keys", entry: `artifacts: {bucket: models}`,
			object: "Deployment/mlflow", expected: And(ContainSubstring("name: server"), Not(ContainSubstring("AWS_"))),
		},
		{
			name: "MicroShift assigns the user ID", entry: `{}`, apis: []string{"securitycontextconstraints.security.openshift.io"},
			object: "Deployment/mlflow", expected: And(ContainSubstring("runAsNonRoot"), Not(MatchRegexp(`(runAsUser|runAsGroup|fsGroup):`))),
		},
		{
			name: "expose.host retains the short host names", entry: `expose: {host: ml.test}`,
			object: "ConfigMap/mlflow-server", expected: ContainSubstring(shortHosts + "localhost:*,ml.test,ml.test:*"),
		},
		{
			name: "PostgreSQL allows two replicas", entry: `{database: {secretName: db}, workloads: [{name: mlflow, replicas: 2}]}`,
			object: "Deployment/mlflow", expected: ContainSubstring("replicas: 2"),
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			NewWithT(t).Expect(renderMLflow(t, test.entry, render.ClusterInfo{ServedAPIs: sets.New(test.apis...)})).
				To(HaveKeyWithValue(test.object, test.expected))
		})
	}
}

func TestMLflowRejectsInvalidEntry(t *testing.T) {
	for entry, expectedMessage := range map[string]string{
		`storage: {size: 0}`:                       "storage.size must be greater than 0, not 0",
		`storage: {size: -1Gi}`:                    "storage.size must be greater than 0, not -1Gi",
		`workloads: [{name: mlflow, replicas: 2}]`: "replica count 2 exceeds 1",
		`{artifacts: {bucket: models}, workloads: [{name: mlflow, replicas: 2}]}`: "replica count 2 exceeds 1",
	} {
		_, err := renderMLflow(t, entry, render.ClusterInfo{})
		NewWithT(t).Expect(err).To(MatchError(ContainSubstring(expectedMessage)), entry)
	}
}

func TestMLflowRestartsOnSecretChange(t *testing.T) {
	const entry = `{database: {secretName: db}, artifacts: {secretName: s3, bucket: models}}`
	g := NewWithT(t)
	deployments := sets.New[string]()
	secretStates := []render.ClusterInfo{
		{},
		{SecretDigests: map[string]string{"db": "first"}},
		{SecretDigests: map[string]string{"s3": "second"}},
		{GeneratedKeys: map[string]map[string][]byte{"mlflow-keys": {"MLFLOW_WEBHOOK_SECRET_ENCRYPTION_KEY": []byte("third")}}},
	}
	for _, info := range secretStates {
		objects, err := renderMLflow(t, entry, info)
		g.Expect(err).NotTo(HaveOccurred())
		deployments.Insert(objects["Deployment/mlflow"])
	}
	g.Expect(deployments).To(HaveLen(len(secretStates)))
}

func TestMLflowShipsEveryScript(t *testing.T) {
	g := NewWithT(t)
	objects, err := renderMLflow(t, `{}`, render.ClusterInfo{})
	g.Expect(err).NotTo(HaveOccurred())
	scripts, err := fs.ReadDir(manifests.FS, "mlflow/scripts")
	g.Expect(err).NotTo(HaveOccurred())
	for _, script := range scripts {
		g.Expect(objects["ConfigMap/mlflow-prepare"]).To(ContainSubstring("\n  " + script.Name() + ": "))
	}
}
