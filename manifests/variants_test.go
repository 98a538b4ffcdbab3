package manifests_test

import (
	"testing"

	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/yaml"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	"github.com/dais-platform/dais/manifests"
	"github.com/dais-platform/dais/pkg/render"
	"github.com/dais-platform/dais/pkg/source"
)

// TestVariants covers the options and platforms that the e2e suite does not run on.
func TestVariants(t *testing.T) {
	type options = map[string]string
	// objectMatchers maps "Kind/name" to a matcher for the object's YAML, which is empty if the object is absent.
	type objectMatchers = map[string]types.GomegaMatcher
	openShiftAPIs := []string{
		"securitycontextconstraints.security.openshift.io", "clusterversions.config.openshift.io", "routes.route.openshift.io",
	}
	contain := ContainSubstring

	for _, test := range []struct {
		name, key string
		options   options
		apis      []string
		url       string
		expected  objectMatchers
	}{
		{
			name: "by default MLflow is not exposed and uses the default StorageClass", key: "mlflow",
			apis: openShiftAPIs, url: "https://mlflow.apps.svc",
			expected: objectMatchers{
				"Route/mlflow": BeEmpty(), "Ingress/mlflow": BeEmpty(),
				"PersistentVolumeClaim/mlflow": And(contain("storage: 10Gi"), Not(contain("storageClassName"))),
			},
		},
		{
			name: "the PersistentVolumeClaim has the configured size and StorageClass", key: "mlflow",
			options:  options{"storage.size": "1Ti", "storage.storageClassName": "fast"},
			url:      "https://mlflow.apps.svc",
			expected: objectMatchers{"PersistentVolumeClaim/mlflow": And(contain("storage: 1Ti"), contain("storageClassName: fast"))},
		},
		{
			name: "with PostgreSQL alone, artifacts are stored on the volume", key: "mlflow",
			options: options{"database.secretName": "db"},
			url:     "https://mlflow.apps.svc",
			expected: objectMatchers{
				"Deployment/mlflow":       And(contain("claimName: mlflow"), contain("key: uri")),
				"ConfigMap/mlflow-server": And(contain("/data/artifacts"), Not(contain("sqlite"))),
				"ConfigMap/mlflow-stores": And(contain("PostgreSQL of the Secret db"), contain("files on the claim")),
			},
		},
		{
			name: "with S3 alone, the database is stored on the volume", key: "mlflow",
			options: options{"artifacts.secretName": "s3", "artifacts.bucket": "models"},
			url:     "https://mlflow.apps.svc",
			expected: objectMatchers{
				"Deployment/mlflow":       And(contain("claimName: mlflow"), contain("key: AWS_SECRET_ACCESS_KEY")),
				"ConfigMap/mlflow-server": And(contain("s3://models"), contain("sqlite:")),
				"ConfigMap/mlflow-stores": And(contain("s3://models"), contain("SQLite on the claim")),
			},
		},
		{
			name: "with PostgreSQL and S3, there is no PersistentVolumeClaim", key: "mlflow",
			options: options{"database.secretName": "db", "artifacts.secretName": "s3", "artifacts.bucket": "models"},
			url:     "https://mlflow.apps.svc",
			expected: objectMatchers{
				"PersistentVolumeClaim/mlflow": BeEmpty(), "Deployment/mlflow": And(contain("key: uri"), Not(contain("/data"))),
			},
		},
		{
			name: "on Kubernetes, MLflow has an Ingress and an explicit user ID", key: "mlflow",
			options: options{"expose.host": "ml.test", "expose.ingressClassName": "edge", "expose.tlsSecretName": "cert"},
			url:     "https://ml.test",
			expected: objectMatchers{
				"Route/mlflow": BeEmpty(), "Deployment/mlflow": contain("runAsUser"), "ConfigMap/mlflow-server": contain(",ml.test,"),
				"Ingress/mlflow": And(contain("host: ml.test"), contain("ingressClassName: edge"), contain("secretName: cert")),
			},
		},
		{
			name: "on OpenShift, MLflow has a Route and no explicit user or group ID", key: "mlflow",
			options: options{"expose.host": "ml.test", "expose.ingressClassName": "edge"},
			apis:    openShiftAPIs, url: "https://ml.test",
			expected: objectMatchers{
				"Ingress/mlflow": BeEmpty(), "Route/mlflow": And(contain("host: ml.test"), contain("termination: reencrypt")),
				"Deployment/mlflow": And(contain("runAsNonRoot: true"), Not(MatchRegexp(`(runAsUser|runAsGroup|fsGroup):`))),
			},
		},
		{
			name: "on OpenShift, a model's sidecar uses the user ID of its pod", key: "kserve",
			apis: []string{"securitycontextconstraints.security.openshift.io"},
			expected: objectMatchers{
				"ConfigMap/inferenceservice-config": And(contain(`"enableModelcar": true`), Not(contain("uidModelcar"))),
			},
		},
		{
			name: "by default no notebook is stopped", key: "workbenches",
			expected: objectMatchers{
				"Deployment/notebook-controller": And(contain("name: manager"), Not(contain("env:"))),
			},
		},
		{
			name: "the idle timeout and OpenShift variants combine", key: "workbenches",
			options: options{"idleTimeoutMinutes": "90"},
			apis:    openShiftAPIs,
			expected: objectMatchers{
				"Deployment/notebook-controller": And(contain("ENABLE_CULLING"), contain(`value: "90"`), contain("ADD_FSGROUP")),
			},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			g := NewWithT(t)
			spec := &commonv1.ComponentSpec{ApplicationsNamespace: "apps"}
			renderer := render.NewRenderer(source.Load(manifests.FS, test.key, nil))
			result, err := renderer.Render(render.Input{Spec: spec, Options: &test.options}, render.ClusterInfo{ServedAPIs: sets.New(test.apis...)})
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(result.URL).To(Equal(test.url))

			rendered := map[string]string{}
			for _, o := range result.Objects {
				text, err := yaml.Marshal(o.Content)
				g.Expect(err).NotTo(HaveOccurred())
				rendered[o.Kind+"/"+o.Name] = string(text)
			}
			for name, matcher := range test.expected {
				g.Expect(rendered[name]).To(matcher, name)
			}
		})
	}
}
