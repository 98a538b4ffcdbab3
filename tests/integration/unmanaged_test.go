package integration_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/dais-platform/dais/pkg/conditions"
)

var _ = Describe("Unmanaged", func() {
	It("removes the owner references, stops writing and still reports health", func() {
		env.installRay(listBaseManifests()...)
		podNames := listPodNames("ray")
		env.applySpec(rayUnmanaged)
		Eventually(newConditionReader("RayReady")).Should(HavePrefix("True Unmanaged"))
		for _, m := range listBaseManifests() {
			Expect(m.getLiveObject().GetOwnerReferences()).To(BeEmpty())
		}
		listRequests := env.recordRequests()
		configMap.patchObject(`{data: {level: debug}}`)
		service.deleteObject()
		deployment.patchObject(`{metadata: {labels: null}}`)
		env.waitForNotReady(conditions.ObjectMissing, "Service NS/ray is missing", "Deployment NS/ray has lost its label")
		Expect(filterObjectWrites(listRequests())).To(BeEmpty())

		env.applySpec(rayManaged)
		env.waitForReady()
		Expect(configMap.newFieldReader("{.data.level} {.metadata.ownerReferences[0].kind}")()).To(Equal("info Ray"))
		Expect(listPodNames("ray")).To(Equal(podNames))
	})

	It("is not Ready with a workload that is scaled to zero", func() {
		env.installRay(configMap, deployment)
		env.applySpec(rayUnmanaged)
		env.waitForReady()
		scaleDeployment(0)
		env.waitForNotReady(conditions.WorkloadFailed, "Deployment NS/ray is scaled to 0 replicas")
	})

	It("warns before a certificate expires, and is not Ready afterwards", func() {
		env.installRay(servingSecret)
		env.applySpec(rayUnmanaged)
		env.waitForReady()
		setCertificateAge := func(days int) {
			certificates := issueRayCertificates(time.Now().AddDate(0, 0, -days))
			servingSecret.patchObject(marshalYAML(map[string]map[string][]byte{"data": certificates.ToSecretData()}))
		}
		setCertificateAge(350)
		Eventually(listRayWarnings).Should(ConsistOf(ContainSubstring("ray-tls expires at")))
		Expect(isReady()).To(BeTrue())
		Eventually(rayCR.listEventNotes).Should(ContainElement(ContainSubstring("ray-tls expires at")))
		setCertificateAge(370)
		env.waitForNotReady(conditions.CertificateExpired, "Secret NS/ray-tls expired at")
	})

	It("accepts an external installation that lacks an alpha CRD", func() {
		alphaCRD := widgetCRD.replaceText("widgets", "gadgets").replaceText("Widget", "Gadget").replaceText("name: v1", "name: v1alpha1")
		widgetCRD.createObject()
		env.writeManifests("ray", "", widgetCRD, alphaCRD)
		env.startOperator()
		env.applySpec(rayUnmanaged)
		env.waitForReady()
	})

	It("retains the objects when the cluster CR is deleted", func() {
		env.installRay(listBaseManifests()...)
		ownedUIDs := getUIDs(listBaseManifests()...)
		env.stopOperator()
		env.applySpec(rayUnmanaged)
		clusterCR.deleteObject()
		env.startOperator()
		waitForDeletion(clusterCR, rayCR)
		Consistently(func() []string { return getUIDs(listBaseManifests()...) }).Should(Equal(ownedUIDs))
	})

	It("is uninstalled by Removed, if Dais installed it", func() {
		env.installRay(listBaseManifests()...)
		env.applySpec(rayUnmanaged)
		env.waitForReady()
		env.applySpec(rayRemoved)
		waitForDeletion(listBaseManifests(rayCR)...)
	})

	It("checks only the API of an external installation, and never modifies it", func() {
		env.writeManifests("ray", "version: v1", listBaseManifests(widgetCRD)...)
		env.startOperator()
		listRequests := env.recordRequests()
		env.applySpec(rayUnmanaged)
		env.waitForNotReady(conditions.APIMissing, "widgets.ray.NS.test")
		widgetCRD.createObject()
		configMap.createObject()
		Eventually(newConditionReader("RayReady")).
			Should(SatisfyAll(HavePrefix("True Unmanaged"), ContainSubstring("only that its API is served")))
		Expect(getCluster().Status.Components["ray"].Version).To(BeEmpty())
		env.applySpec(rayRemoved)
		waitForDeletion(rayCR)
		Expect(filterObjectWrites(listRequests())).To(BeEmpty())
	})
})
