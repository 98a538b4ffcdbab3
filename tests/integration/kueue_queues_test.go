package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/tests/cluster/controlplane"
)

var _ = Describe("Kueue's quota", func() {
	const (
		clusterQueue manifest = `{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: QUEUE},
		  spec: {resourceGroups: [{coveredResources: [cpu], flavors: [{name: default-flavor, resources: [{name: cpu, nominalQuota: 8}]}]}]}}`
		localQueue manifest = `{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: NS-project}}`
	)
	applyQueueName := func(name string) {
		env.applySpec("components: {kueue: {managementState: Managed, defaultClusterQueueName: " + name + "}}")
	}
	expectRenameBlocked := func(name, previousName string) {
		GinkgoHelper()
		applyQueueName(name)
		Eventually(newConditionReader("KueueReady")).Should(And(
			ContainSubstring(string(conditions.DataAtRisk)),
			ContainSubstring(name+" does not exist, and would replace ClusterQueue "+previousName)))
		Expect(clusterQueue.replaceText("QUEUE", name).isPresent()).To(BeFalse())
	}

	It("is never replaced by an unlimited one when defaultClusterQueueName changes", func() {
		installBuiltInComponents("kueue")
		namespace.replaceText("NS}", `NS-project, labels: {dais.dev/project: "true"}}`).createObject()
		getProjectQueueName := localQueue.newFieldReader("{.spec.clusterQueue}")
		Eventually(getProjectQueueName).Should(Equal("default"))

		expectRenameBlocked("team", "default")
		Expect(getProjectQueueName()).To(Equal("default"))

		By("moving the projects once the admin has created the queue")
		teamQueue := clusterQueue.replaceText("QUEUE", "team")
		teamQueue.createObject()
		Eventually(getProjectQueueName).Should(Equal("team"))
		env.waitForReady()
		Expect(teamQueue.newFieldReader("{.spec.resourceGroups[0].flavors[0].resources[0].nominalQuota}")()).To(Equal("8"))

		By("protecting a queue that the admin created, if the name changes while the controller is down")
		setPodState("kueue", controlplane.CrashLoopBackOff)
		Eventually(newConditionReader("KueueReady")).Should(ContainSubstring(string(conditions.CrashLoop)))
		applyQueueName("other")
		Eventually(newConditionReader("KueueReady")).Should(ContainSubstring(string(conditions.CrashLoop)))
		restorePods()
		expectRenameBlocked("other", "team")

		By("protecting a queue that a removal retained")
		env.applySpec("components: {kueue: {managementState: Removed, removalPolicy: Force}}")
		env.waitForReady()
		expectRenameBlocked("other", "default")
		applyQueueName("default")
		env.waitForReady()
		Expect(getProjectQueueName()).To(Equal("default"))
	})

	It("is not bypassed by a labelled object of a kind that Kueue cannot queue", func() {
		installBuiltInComponents("kueue", "sparkoperator", "trainingoperator")
		const mpiJob manifest = `{apiVersion: kubeflow.org/v1, kind: MPIJob, metadata: {name: job}, spec: {mpiReplicaSpecs: {}}}`
		for _, obj := range append(buildSparkObjects("{}"), mpiJob.parseObject()) {
			Expect(adminClient.Create(ctx, obj.DeepCopy(), client.DryRunAll)).To(Succeed())
			obj.SetLabels(map[string]string{"kueue.x-k8s.io/queue-name": "default"})
			Eventually(func() error { return adminClient.Create(ctx, obj.DeepCopy(), client.DryRunAll) }).
				Should(MatchError(ContainSubstring("Kueue cannot queue the kind " + obj.GetKind())))
		}
	})
})
