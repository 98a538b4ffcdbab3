package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var _ = Describe("Inventory recovery", func() {
	It("adopts objects restored from a backup, with new UIDs and no status", func() {
		env.installRay(listBaseManifests()...)
		var backup []*unstructured.Unstructured
		for _, m := range listBaseManifests(rayCR, clusterCR) {
			backup = append(backup, m.getLiveObject())
		}
		clusterCR.deleteObject()
		waitForDeletion(clusterCR)
		env.stopOperator()
		for _, obj := range backup {
			obj.SetUID("")
			obj.SetResourceVersion("")
			obj.SetOwnerReferences(nil)
			obj.SetManagedFields(nil)
			Expect(adminClient.Create(ctx, obj, client.FieldOwner("restore"))).To(Succeed())
		}
		Eventually(deployment.newFieldReader("{.status.availableReplicas}")).Should(Equal("1"))
		restoredUIDs, podNames := getUIDs(listBaseManifests()...), listPodNames("ray")
		env.startOperator()
		env.waitForReady()
		Expect(getUIDs(listBaseManifests()...)).To(Equal(restoredUIDs))
		Expect(listPodNames("ray")).To(Equal(podNames))
		Expect(deployment.newFieldReader("{.metadata.ownerReferences[*].uid}")()).To(Equal(rayCR.getUID()))
	})

	DescribeTable("rebuilds a lost inventory", func(restartOperator func()) {
		env.installRay(configMap, unusedConfigMap)
		env.stopOperator()
		Expect(adminClient.Status().Patch(ctx, rayCR.parseObject(), parsePatch(`{status: {inventory: null}}`))).To(Succeed())
		restartOperator()
		env.waitForReady()
		Expect(unusedConfigMap.isPresent()).To(BeFalse())
	},
		Entry("to prune", func() { env.upgradeRay("v2", configMap); env.waitForVersion("v2") }),
		Entry("to remove", func() { env.applySpec(rayRemoved); env.startOperator() }),
	)
})
