package integration_test

import (
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	"github.com/dais-platform/dais/internal/operator"
	"github.com/dais-platform/dais/pkg/conditions"
)

var _ = Describe("The built-in component set", func() {
	waitForAllReady := func() {
		GinkgoHelper()
		Eventually(newConditionReader(conditions.Ready)).WithTimeout(5 * time.Minute).WithPolling(200 * time.Millisecond).
			Should(HavePrefix("True"))
		Expect(getCluster().Status.Components).
			NotTo(ContainElement(HaveField("Warnings", Not(BeEmpty()))), "a normalized value was reported as mutated")
	}
	BeforeEach(startDedicatedControlPlane)

	It("rejects custom resources that a component would silently mishandle", func() {
		const pinnedImage = "mirror.test/huggingfaceserver@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
		GinkgoT().Setenv("RELATED_IMAGE_KSERVE_HUGGINGFACESERVER", pinnedImage)
		env.stopOperator = env.runOperator(operator.Options{})
		env.applySpec("components: {kserve: &on {managementState: Managed}, kueue: *on, trainer: *on}")
		waitForAllReady()
		newDryRunCreator := func(m manifest) func() error {
			return func() error {
				return adminClient.Create(ctx, m.parseObject(), client.DryRunAll, client.FieldValidation("Strict"))
			}
		}

		const inferenceService manifest = `{apiVersion: serving.kserve.io/v1beta1, kind: InferenceService, metadata: {name: model},
		  spec: {predictor: {model: {modelFormat: {name: huggingface}, resources: {limits: {nvidia.com/gpu: 1}}}}}}`
		Eventually(newDryRunCreator(inferenceService)).Should(MatchError(ContainSubstring("runtime to kserve-huggingfaceserver-gpu")))
		for _, validService := range []manifest{
			inferenceService.replaceText("resources:", "runtime: kserve-huggingfaceserver-gpu, resources:"),
			inferenceService.replaceText("resources:", "image: own, resources:"),
			inferenceService.replaceText("nvidia.com/gpu", "cpu"), inferenceService.replaceText("huggingface", "onnx"),
			inferenceService.replaceText(", resources: {limits: {nvidia.com/gpu: 1}}", ""),
		} {
			Expect(newDryRunCreator(validService)()).To(Succeed())
		}

		const trainJob manifest = `{apiVersion: trainer.kubeflow.org/v1alpha1, kind: TrainJob,
		  metadata: {name: job, labels: {kueue.x-k8s.io/queue-name: q}},
		  spec: {runtimeRef: {name: r}, trainer: {numNodes: 1}, runtimePatches: [{manager: empty},
		    {manager: m, trainingRuntimeSpec: {template: {spec: {replicatedJobs: [{name: bare},
		      {name: node, template: {spec: {template: {spec: {containers: [{name: main}]}}}}}]}}}}]}}`
		for _, lossyJob := range []manifest{
			trainJob.replaceText("name: main", "name: main, resources: {limits: {cpu: 1}}"),
			trainJob.replaceText("containers:", "schedulerName: s, containers:"),
			trainJob.replaceText("numNodes: 1", "resourceClaimsPerNode: [{name: gpu, resourceClaimTemplateName: gpu}]"),
		} {
			Eventually(newDryRunCreator(lossyJob)).Should(MatchError(ContainSubstring("Kueue would drop")))
			Expect(newDryRunCreator(lossyJob.replaceText("kueue.x-k8s.io/queue-name", "other"))()).To(Succeed())
		}
		Expect(newDryRunCreator(trainJob)()).To(Succeed())

		By("letting KServe select the image if it is referenced by tag")
		GinkgoT().Setenv("RELATED_IMAGE_KSERVE_HUGGINGFACESERVER", "")
		env.stopOperator()
		env.stopOperator = env.runOperator(operator.Options{})
		Eventually(newDryRunCreator(inferenceService)).Should(Succeed())
	})

	It("is installed and removed with only the shipped role, in a restricted namespace, and writes nothing after a restart", func() {
		Expect(adminClient.Create(ctx, namespace.replaceText("NS}", "NS, labels: {pod-security.kubernetes.io/enforce: restricted}}").
			parseObject())).To(Succeed())
		Expect(adminClient.Create(ctx, namespace.replaceText("NS}", `NS-project, labels: {dais.dev/project: "true"}}`).parseObject())).
			To(Succeed())
		buildSpec := func(state string) string {
			var entries []string
			for _, kind := range componentsv1.Kinds {
				entries = append(entries, kind.Key+": {managementState: "+state+"}")
			}
			return "components: {" + strings.Join(entries, ", ") + "}"
		}
		env.stopOperator = env.runOperator(operator.Options{})
		env.applySpec(buildSpec("Managed"))
		waitForAllReady()
		Expect(getCluster().Status.Components).To(SatisfyAll(HaveLen(len(componentsv1.Kinds)), HaveEach(HaveField("Version", Not(BeEmpty())))))

		env.waitForIdle()
		countShutdownReconciles := newReconcileCounter("")
		env.stopOperator()
		Expect(countShutdownReconciles()).To(BeZero(), "a stopping operator reconciled because its watches closed")
		listRequests, countReconciles := env.recordRequests(), newReconcileCounter("ray")
		env.stopOperator = env.runOperator(operator.Options{})
		Eventually(countReconciles).Should(BeNumerically(">", 0))
		env.waitForIdle()
		Expect(filterWrites(listRequests())).To(BeEmpty())

		env.applySpec(buildSpec("Unmanaged"))
		waitForAllReady()
		env.applySpec(buildSpec("Removed"))
		waitForAllReady()
		Expect(getCluster().Status.Components).To(BeEmpty())
		Expect(deployment.replaceText("KEY", "kuberay-operator").isPresent()).To(BeFalse())
	})
})
