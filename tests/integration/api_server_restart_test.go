package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("A crash of the API server", func() {
	It("during an installation changes no outcome, and drift is detected afterwards", func() {
		env.writeManifests("ray", "", listBaseManifests(widgetCRD, webhook)...)
		env.startOperator()
		env.applySpec(rayManaged)
		Eventually(rayCR.isPresent).Should(BeTrue())
		Expect(controlPlane.RestartAPIServer(ctx)).To(Succeed())
		env.waitForReady()
		Expect(getUIDs(listBaseManifests(widgetCRD, webhook)...)).NotTo(ContainElement(BeEmpty()))
		service.deleteObject()
		Eventually(service.isPresent).Should(BeTrue())
	})
})
