package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/pkg/conditions"
)

var _ = Describe("Proxy credentials", func() {
	It("reach the pods from an inline URL, but not the component object", func() {
		env.installRay(listBaseManifests()...)
		getURL := secret.replaceText("name: KEY", "name: dais-KEY-proxy").newFieldReader("{.data.HTTPS_PROXY}")
		for _, url := range []string{"http://alice:swordfish1@proxy.test:3128", "http://alice:swordfish2@proxy.test:3128"} {
			podNames := listPodNames("ray")
			env.applySpec(`proxy: {httpsProxy: "` + url + `"}, ` + rayManaged)
			Eventually(func() string { return string(decodeBase64(getURL())) }).Should(Equal(url))
			Eventually(listPodNames).WithArguments("ray").Should(SatisfyAll(HaveLen(1), Not(Equal(podNames))))
			env.waitForReady()
			Expect(marshalYAML(rayCR.getLiveObject())).
				To(SatisfyAll(ContainSubstring("http://redacted@proxy.test:3128"), Not(ContainSubstring("swordfish"))))
		}

		By("repairing an orphaned component with the last applied credentials")
		appliedURL := getURL()
		clusterCR.deleteObject(client.PropagationPolicy(metav1.DeletePropagationOrphan))
		waitForDeletion(clusterCR)
		env.startOperator()
		service.deleteObject()
		Eventually(service.isPresent).Should(BeTrue())
		Expect(getURL()).To(Equal(appliedURL))
	})

	It("are read by the pods from the admin's Secret, whose changes roll them", func() {
		env.installRay(listBaseManifests()...)
		env.applySpec(`proxy: {secretName: login}, ` + rayManaged)
		env.waitForNotReady(conditions.ObjectMissing, "spec.proxy.secretName", "Secret NS/login")
		proxySecret := secret.replaceText("name: KEY", "name: login")
		proxySecret.createObject()
		for _, url := range []string{"http://alice:swordfish1@proxy.test", "http://alice:swordfish2@proxy.test"} {
			podNames := listPodNames("ray")
			proxySecret.patchObject(`{stringData: {HTTPS_PROXY: "` + url + `"}}`)
			Eventually(listPodNames).WithArguments("ray").Should(SatisfyAll(HaveLen(1), Not(Equal(podNames))))
			env.waitForReady()
		}
		Expect(deployment.newFieldReader(`{..env[?(@.name=="HTTPS_PROXY")].valueFrom.secretKeyRef.name}`)()).To(Equal("login"))
		env.waitForIdle()
		listRequests := env.recordRequests()
		rayCR.patchObject(`{metadata: {annotations: {trigger: reconcile}}}`)
		env.waitForIdle()
		Expect(listRequests()).To(BeEmpty())
	})
})
