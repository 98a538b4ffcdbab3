package integration_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("A restore of etcd", func() {
	It("makes an operator without leader election list again, and act on the restored spec", func() {
		startDedicatedControlPlane()
		env.installRay(configMap)
		Expect(controlPlane.SaveSnapshot(ctx)).To(Succeed())

		// The restored cluster must not reach the operator's resource versions during the spec.
		const writeCount = 500
		for i := range writeCount {
			namespace.patchObject(fmt.Sprintf(`{metadata: {labels: {write: "%d"}}}`, i))
		}
		env.applySpec(rayRemoved)
		waitForDeletion(configMap, rayCR)
		env.waitForReady()

		Expect(controlPlane.RestoreSnapshot(ctx)).To(Succeed())
		configMap.deleteObject()
		Eventually(configMap.isPresent).Should(BeTrue())
		env.applySpec(rayUnmanaged)
		env.waitForReady()
	})
})
