package integration_test

import (
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	authorizationv1 "k8s.io/api/authorization/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/internal/operator"
	"github.com/dais-platform/dais/pkg/conditions"
)

var _ = Describe("KServe and Trainer", func() {
	BeforeEach(startDedicatedControlPlane)

	installComponents := func(spec string) {
		GinkgoHelper()
		env.stopOperator = env.runOperator(operator.Options{})
		env.applySpec(spec)
		Eventually(newConditionReader(conditions.Ready)).WithTimeout(5 * time.Minute).WithPolling(200 * time.Millisecond).
			Should(HavePrefix("True"))
	}
	newDryRunCreator := func(m manifest) func() error {
		return func() error {
			return adminClient.Create(ctx, m.parseObject(), client.DryRunAll, client.FieldValidation("Strict"))
		}
	}

	It("install under GKE's restriction on bindings, and let users read runtimes and status", func() {
		const (
			bindingPolicy manifest = `{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: gke},
			  spec: {matchConstraints: {resourceRules: [{apiGroups: [rbac.authorization.k8s.io], apiVersions: [v1],
			    resources: [rolebindings, clusterrolebindings], operations: [CREATE, UPDATE]}]},
			  validations: [{message: forbidden subject, expression: "!object.?subjects.orValue([]).exists(s,
			    s.name in ['system:authenticated', 'system:unauthenticated', 'system:anonymous'])"}]}}`
			policyBinding manifest = `{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding,
			  metadata: {name: gke}, spec: {policyName: gke, validationActions: [Deny]}}`
			viewerBinding manifest = `{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: view},
			  roleRef: {kind: ClusterRole, name: view}, subjects: [{kind: Group, name: viewers}]}`
		)
		bindingPolicy.createObject()
		policyBinding.createObject()
		Eventually(newDryRunCreator(viewerBinding.replaceText("viewers", `"system:authenticated"`))).
			Should(MatchError(ContainSubstring("forbidden subject")))
		viewerBinding.createObject()
		viewerBinding.replaceText("name: view}", "name: edit}").replaceText("viewers", "editors").createObject()
		installComponents("components: {kserve: &on {managementState: Managed}, trainer: *on}")
		Expect(getCluster().Status.Components["kserve"].Warnings).To(ConsistOf(ContainSubstring("ClusterRole kserve-runtimes")))

		isAllowed := func(subjectGroup string, attributes authorizationv1.ResourceAttributes) bool {
			review := &authorizationv1.SubjectAccessReview{
				Spec: authorizationv1.SubjectAccessReviewSpec{Groups: []string{subjectGroup}, ResourceAttributes: &attributes},
			}
			Expect(adminClient.Create(ctx, review)).To(Succeed())
			return review.Status.Allowed
		}
		for _, name := range []string{"clusterservingruntimes.serving.kserve.io", "clustertrainingruntimes.trainer.kubeflow.org"} {
			resource, group, _ := strings.Cut(name, ".")
			attributes := authorizationv1.ResourceAttributes{Verb: "list", Group: group, Resource: resource}
			Eventually(isAllowed).WithArguments("system:serviceaccounts", attributes).Should(BeTrue(), name)
		}
		for _, name := range []string{
			"inferencegraphs.serving.kserve.io", "inferenceservices.serving.kserve.io", "servingruntimes.serving.kserve.io",
			"trainedmodels.serving.kserve.io", "trainingruntimes.trainer.kubeflow.org", "trainjobs.trainer.kubeflow.org",
		} {
			resource, group, _ := strings.Cut(name, ".")
			for _, subjectGroup := range []string{"viewers", "editors"} {
				attributes := authorizationv1.ResourceAttributes{
					Verb: "get", Namespace: env.namespace, Group: group, Resource: resource, Subresource: "status",
				}
				Eventually(isAllowed).WithArguments(subjectGroup, attributes).Should(BeTrue(), "%s: %s", subjectGroup, name)
				attributes.Verb = "update"
				Expect(isAllowed(subjectGroup, attributes)).To(BeFalse(), "%s: %s", subjectGroup, name)
			}
		}
	})

	It("reject an InferenceService that would run the wrong image, and retain a stored one", func() {
		digest := "@sha256:" + strings.Repeat("0", 64)
		for _, name := range []string{"KSERVE_SKLEARNSERVER", "KSERVE_ART_EXPLAINER", "TENSORFLOW_SERVING", "VLLM_VLLM_OPENAI"} {
			GinkgoT().Setenv("RELATED_IMAGE_"+name, "mirror.test/"+strings.ToLower(name)+digest)
		}
		installComponents("components: {kserve: {managementState: Managed}}")
		const inferenceService manifest = `{apiVersion: serving.kserve.io/v1beta1, kind: InferenceService, metadata: {name: model},
		  spec: {predictor: {model: {modelFormat: {name: sklearn}}}}}`
		buildService := func(format, fields string) manifest {
			return inferenceService.replaceText("sklearn}", format+"}, "+fields)
		}
		const gpuLimit = "resources: {limits: {nvidia.com/gpu: 1}}"
		explainedService := inferenceService.replaceText("predictor:", "explainer: {art: {type: SquareAttack}}, predictor:")

		for service, expectedMessage := range map[manifest]string{
			buildService("sklearn", "runtimeVersion: v1"):                             "runtimeVersion has no effect",
			buildService("onnx", "runtimeVersion: v1, image: own"+digest):             "runtimeVersion has no effect",
			buildService("tensorflow", gpuLimit):                                      "runtime to kserve-tensorflow-serving-gpu",
			buildService("tensorflow", "resources: {limits: {nvidia.com/mig-1g: 1}}"): "runtime to kserve-tensorflow-serving-gpu",
			buildService("tensorflow", "protocolVersion: v2"):                         "no longer includes a TensorFlow backend",
			buildService("tensorflow", "runtime: kserve-tritonserver"):                "no longer includes a TensorFlow backend",
			buildService("vLLM", ""):                                                  "runtime to kserve-vllmserver-cpu",
			buildService("pytorch", "protocolVersion: v2"):                            "TorchServe is no longer maintained",
			explainedService: "set it to mirror.test/kserve_art_explainer" + digest,
		} {
			Eventually(newDryRunCreator(service)).Should(MatchError(ContainSubstring(expectedMessage)), string(service))
		}
		for _, service := range []manifest{
			inferenceService, inferenceService.replaceText("model: {modelFormat: {name: sklearn}}", "containers: [{name: main, image: own}]"),
			buildService("sklearn", "runtimeVersion: v1, runtime: own"), buildService("sklearn", "runtimeVersion: v1, image: own"),
			buildService("xgboost", "runtimeVersion: v1"), buildService("unknown", "runtimeVersion: v1"),
			buildService("tensorflow", ""), buildService("tensorflow", "runtime: kserve-tensorflow-serving-gpu, "+gpuLimit),
			buildService("tensorflow", "runtime: kserve-tritonserver, image: own"),
			buildService("vLLM", gpuLimit), buildService("vLLM", "runtime: kserve-vllmserver-cpu"),
			buildService("pytorch", "runtime: kserve-tritonserver"), explainedService.replaceText("type:", "image: own, type:"),
		} {
			Expect(newDryRunCreator(service)()).To(Succeed(), string(service))
		}

		By("updating an InferenceService that was stored without the policies")
		env.stopOperator()
		const policyBinding manifest = `{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding,
		  metadata: {name: kserve-model}}`
		policyBinding.deleteObject()
		policyBinding.replaceText("model", "explainer").deleteObject()
		storedService := explainedService.replaceText("sklearn", "pytorch")
		Eventually(func() error { return adminClient.Create(ctx, storedService.parseObject()) }).Should(Succeed())
		env.stopOperator = env.runOperator(operator.Options{})
		for _, service := range []manifest{explainedService, buildService("pytorch", "")} {
			Eventually(newDryRunCreator(service.replaceText("name: model", "name: other"))).WithTimeout(time.Minute).
				Should(MatchError(ContainSubstring("ValidatingAdmissionPolicy")))
		}
		storedService.patchObject("spec: {predictor: {minReplicas: 2}}")
	})
})
