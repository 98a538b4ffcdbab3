package e2e_test

import (
	"context"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/tests/e2e/framework"
	"github.com/dais-platform/dais/tests/e2e/images"
)

const (
	// modelStorePodManifest serves one file with the content type that the storage initializer requires.
	modelStorePodManifest = `
apiVersion: v1
kind: Pod
metadata: {name: store, labels: {app: store}}
spec:
  terminationGracePeriodSeconds: 1
  containers:
  - name: main
    image: ${registry}/shell
    workingDir: /tmp
    command: [sh, -c, 'echo weights > model.bin; echo .bin:application/octet-stream > conf; exec httpd -f -p 8080 -c conf']
    readinessProbe: {tcpSocket: {port: 8080}, periodSeconds: 1}
    resources: {requests: {cpu: 10m, memory: 16Mi}, limits: {cpu: "1", memory: 64Mi}}
    securityContext: ${restricted}
`
	modelStoreServiceManifest = `
apiVersion: v1
kind: Service
metadata: {name: store}
spec: {selector: {app: store}, ports: [{port: 8080}]}
`
	modelURI = "http://store.${project}.svc:8080/model.bin"
	// inferenceServiceManifest selects a built-in runtime by model format, and replaces its server with a stub that returns the
	// model file. Like the real servers, the stub waits until a sidecar has linked the model to /mnt/models.
	inferenceServiceManifest = `
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: model}
spec:
  predictor:
    minReplicas: 1
    terminationGracePeriodSeconds: 1
    model:
      modelFormat: {name: sklearn}
      protocolVersion: v2
      storageUri: ` + modelURI + `
      image: ${registry}/shell
      command: [sh, -c, 'until cp /mnt/models/model.bin /tmp; do sleep 1; done; touch /tmp/health; exec httpd -f -p 8080 -h /tmp', --]
      resources: {requests: {cpu: 10m, memory: 16Mi}}
`
	// resourceQuotaManifest rejects a pod in which any container lacks a CPU or memory limit.
	resourceQuotaManifest = `
apiVersion: v1
kind: ResourceQuota
metadata: {name: team, namespace: "${project}"}
spec: {hard: {limits.cpu: "16", limits.memory: 64Gi}}
`
	s3SecretManifest = `
apiVersion: v1
kind: Secret
metadata: {name: models, annotations: {serving.kserve.io/s3-endpoint: s3.dais.test}}
stringData: {AWS_ACCESS_KEY_ID: example, AWS_SECRET_ACCESS_KEY: example}
`
	storageConfigManifest = `
apiVersion: v1
kind: Secret
metadata: {name: storage-config}
stringData: {models: '{"type": "s3", "bucket": "models"}'}
`
	// predictorPodManifest has the label and annotation with which KServe's controller requests a storage initializer.
	predictorPodManifest = `
apiVersion: v1
kind: Pod
metadata:
  name: predictor
  labels: {serving.kserve.io/inferenceservice: model}
  annotations: {internal.serving.kserve.io/storage-initializer-sourceuri: "s3://models/churn"}
spec:
  serviceAccountName: default
  containers: [{name: kserve-container, image: "${registry}/shell", securityContext: ${restricted}}]
`
)

// buildInferenceService returns inferenceServiceManifest for modelFormat, with a protocol that its runtime supports.
func buildInferenceService(modelFormat string) string {
	manifest := strings.Replace(inferenceServiceManifest, "sklearn", modelFormat, 1)
	if modelFormat == "tensorflow" {
		return strings.Replace(manifest, "protocolVersion: v2", "protocolVersion: v1", 1)
	}
	return manifest
}

// getStorageInitializer returns the init container that KServe's webhook adds to the pod in manifest, without creating the pod.
func getStorageInitializer(ctx context.Context, project *framework.Project, manifest string) corev1.Container {
	GinkgoHelper()
	pod := &corev1.Pod{}
	Expect(runtime.DefaultUnstructuredConverter.FromUnstructured(project.ParseManifest(manifest).Object, pod)).To(Succeed())
	Expect(project.Client.Create(ctx, pod, client.DryRunAll)).To(Succeed())
	Expect(pod.Spec.InitContainers).To(HaveLen(1))
	return pod.Spec.InitContainers[0]
}

// expectModelServed deploys a model in modelFormat, and asserts that expectedRuntime serves it.
func expectModelServed(ctx context.Context, project *framework.Project, modelFormat, expectedRuntime string) {
	project.CreateObject(ctx, modelStoreServiceManifest)
	project.WaitForCondition(ctx, project.CreateObject(ctx, modelStorePodManifest), "Ready")
	inferenceService := project.CreateObject(ctx, buildInferenceService(modelFormat))
	expectPredictorResponse(ctx, project, inferenceService, "{.status.address.url}")
	Expect(project.NewFieldGetter(inferenceService, "{.status.clusterServingRuntimeName}")(ctx)).To(Equal(expectedRuntime))
}

// expectPredictorResponse requests the model file from the URL at urlPath in inferenceService, and checks the response.
func expectPredictorResponse(ctx context.Context, project *framework.Project, inferenceService client.Object, urlPath string) {
	project.WaitForCondition(ctx, inferenceService, "Ready")
	url, err := project.NewFieldGetter(inferenceService, urlPath)(ctx)
	Expect(err).NotTo(HaveOccurred())
	// Retry, because the Service's endpoints lag behind the pod's readiness.
	const fetchScript = `for attempt in $(seq 60); do timeout 5 wget -q -O - "$0" 2>/dev/null && exit; sleep 1; done; ` +
		`timeout 5 wget -O - "$0"`
	Expect(project.RunPod(ctx, images.GetReference(images.Shell), "sh", "-c", fetchScript, url+"/model.bin")).To(Equal("weights"))
}

func getPredictorClusterIP(ctx context.Context, project *framework.Project) (string, error) {
	return project.NewFieldGetter(&corev1.Service{Name: "model-predictor"}, "{.spec.clusterIP}")(ctx)
}

var _ = framework.DescribeComponent(framework.Component{
	Key:         "kserve",
	Description: "rejects an invalid InferenceService and creates a responding predictor for a valid one",
	Verify: func(ctx context.Context, project *framework.Project) {
		invalidManifest := strings.Replace(inferenceServiceManifest, "minReplicas: 1", "minReplicas: -1", 1)
		project.ExpectWebhookRejection(ctx, invalidManifest, "cannot be less than 0")
		expectModelServed(ctx, project, "sklearn", "kserve-sklearnserver")
		expectPredictorResponse(ctx, project, project.ParseManifest(inferenceServiceManifest), "{.status.url}")
	},
	DeclareSpecs: func() {
		DescribeTable("has a runtime whose pods a restricted project admits",
			func(ctx context.Context, modelFormat, expectedRuntime string) {
				expectModelServed(ctx, framework.NewProject(ctx), modelFormat, expectedRuntime)
			},
			EntryDescription("for %s: %s"),
			Entry(nil, "xgboost", "kserve-xgbserver"),
			Entry(nil, "lightgbm", "kserve-lgbserver"),
			Entry(nil, "huggingface", "kserve-huggingfaceserver"),
			Entry(nil, "mlflow", "kserve-mlserver"),
			Entry(nil, "onnx", "kserve-tritonserver"),
			Entry(nil, "tensorflow", "kserve-tensorflow-serving"),
			Entry(nil, "vLLM", "kserve-vllmserver"),
			Entry(nil, "pmml", "kserve-pmmlserver"),
			Entry(nil, "paddle", "kserve-paddleserver"),
			Entry(nil, "autogluon", "kserve-autogluonserver"),
		)

		It("creates the pods of a runtime and of a custom container under a ResourceQuota on limits", func(ctx context.Context) {
			project := framework.NewProject(ctx)
			Expect(framework.AdminClient.Create(ctx, project.ParseManifest(resourceQuotaManifest))).To(Succeed())
			project.CreateObject(ctx, inferenceServiceManifest)
			project.CreateObject(ctx, `{apiVersion: serving.kserve.io/v1beta1, kind: InferenceService, metadata: {name: custom},
			  spec: {predictor: {containers: [{name: kserve-container, image: "${registry}/shell", securityContext: ${restricted}}]}}}`)
			Eventually(ctx, project.NewPodLister(client.MatchingLabels{"component": "predictor"})).Should(HaveLen(2))
		})

		It("passes the S3 Secret of a ServiceAccount to the storage initializer", func(ctx context.Context) {
			project := framework.NewProject(ctx)
			project.CreateObject(ctx, s3SecretManifest)
			project.CreateObject(ctx, "{apiVersion: v1, kind: ServiceAccount, metadata: {name: models}, secrets: [{name: models}]}")
			manifest := strings.Replace(predictorPodManifest, "serviceAccountName: default", "serviceAccountName: models", 1)
			Expect(getStorageInitializer(ctx, project, manifest).Env).To(ContainElements(
				And(HaveField("Name", "AWS_ACCESS_KEY_ID"), HaveField("ValueFrom.SecretKeyRef.Key", "AWS_ACCESS_KEY_ID")),
				And(HaveField("Name", "AWS_SECRET_ACCESS_KEY"), HaveField("ValueFrom.SecretKeyRef.Key", "AWS_SECRET_ACCESS_KEY")),
				corev1.EnvVar{Name: "AWS_ENDPOINT_URL", Value: "https://s3.dais.test"},
			))
		})

		It("creates a restricted pod for a model that sets storage instead of storageUri", func(ctx context.Context) {
			project := framework.NewProject(ctx)
			project.CreateObject(ctx, storageConfigManifest)
			project.CreateObject(ctx, strings.Replace(inferenceServiceManifest, "storageUri: "+modelURI, "storage: {key: models, path: churn}", 1))
			Eventually(ctx, project.NewPodLister(client.MatchingLabels{"component": "predictor"})).
				Should(ConsistOf(HaveField("Spec.InitContainers", ConsistOf(HaveField("Args", ContainElement("s3://models/churn"))))))
		})

		It("serves a model from an image, in a project under Pod Security baseline", func(ctx context.Context) {
			project := framework.NewProject(ctx)
			project.SetPodSecurityLevel(ctx, "baseline")
			manifest := strings.Replace(inferenceServiceManifest, modelURI, "oci://"+images.GetReference(images.Model), 1)
			expectPredictorResponse(ctx, project, project.CreateObject(ctx, manifest), "{.status.address.url}")
		})

		It("passes the proxy and the trusted CAs to the storage initializer", Serial, func(ctx context.Context) {
			// Every namespace has this ConfigMap. noProxy exempts every host, so that no component connects to the proxy.
			framework.ConfigurePlatform(ctx, `{proxy: {httpsProxy: "http://proxy.dais.test:3128", noProxy: "*"},
			  trustedCABundle: {configMapName: kube-root-ca.crt, key: ca.crt}}`)
			project := framework.NewProject(ctx)
			expectModelServed(ctx, project, "sklearn", "kserve-sklearnserver")
			initializer := getStorageInitializer(ctx, project, predictorPodManifest)
			Expect(initializer.Env).To(ContainElement(corev1.EnvVar{Name: "https_proxy", Value: "http://proxy.dais.test:3128"}))
			Expect(initializer.VolumeMounts).To(ContainElement(HaveField("MountPath", "/etc/ssl/custom-certs")))

			clusterCA, err := project.NewFieldGetter(&corev1.ConfigMap{Name: "kube-root-ca.crt"}, `{.data.ca\.crt}`)(ctx)
			Expect(err).NotTo(HaveOccurred())
			Expect(project.NewFieldGetter(&corev1.ConfigMap{Name: "global-ca-bundle"}, `{.data.cabundle\.crt}`)(ctx)).
				To(ContainSubstring(strings.TrimSpace(clusterCA)))
		})

		It("assigns no cluster IP to the predictor when rawDeploymentServiceConfig is Headless", Serial, func(ctx context.Context) {
			framework.ConfigurePlatform(ctx, "components: {kserve: {rawDeploymentServiceConfig: Headless}}")
			project := framework.NewProject(ctx)
			expectModelServed(ctx, project, "sklearn", "kserve-sklearnserver")
			Expect(getPredictorClusterIP(ctx, project)).To(Equal(corev1.ClusterIPNone))
		})
	},
})
