package integration_test

import (
	"encoding/base64"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("A Secret", func() {
	It("gets its generated keys once", func() {
		keySecret := manifest(`
apiVersion: v1
kind: Secret
metadata: {name: KEY-keys, annotations: {dais.dev/generate-keys: "first,second", dais.dev/policy: Keep}}`)
		getFirst, getSecond := keySecret.newFieldReader("{.data.first}"), keySecret.newFieldReader("{.data.second}")
		env.installRay(listBaseManifests(keySecret)...)
		first, second := getFirst(), getSecond()
		Expect(base64.URLEncoding.DecodeString(string(decodeBase64(first)))).To(HaveLen(32))
		Expect(second).To(SatisfyAll(HaveLen(len(first)), Not(Equal(first))))

		By("retaining the admin's value, and restoring a deleted Secret")
		keySecret.patchObject(`{data: {second: bWluZQ==}}`)
		env.waitForIdle()
		Expect(getSecond()).To(Equal("bWluZQ=="))
		keySecret.deleteObject()
		Eventually(getFirst).Should(Equal(first))
		Expect(getSecond()).To(Equal("bWluZQ=="))

		By("retaining the values across a removal and an upgrade that adds a key")
		env.applySpec(rayRemoved)
		waitForDeletion(deployment)
		env.upgradeRay("v2", listBaseManifests(keySecret.replaceText("first,second", "first,second,third"))...)
		env.applySpec(rayManaged)
		Eventually(keySecret.newFieldReader("{.data.third}")).Should(HaveLen(len(first)))
		Expect([]string{getFirst(), getSecond()}).To(Equal([]string{first, "bWluZQ=="}))
	})

	It("rolls the pods that name it when its data changes, and only then", func() {
		adminSecret, getGeneration := secret.replaceText("name: KEY", "name: login"), deployment.newFieldReader("{.metadata.generation}")
		adminSecret.createObject()
		env.installRay(configMap, deployment.replaceText("labels: {tier: a}", `annotations: {dais.dev/restart-on-secrets: ",login,absent"}`))
		podNames := listPodNames("ray")
		adminSecret.patchObject(`{stringData: {token: rotated}}`)
		Eventually(listPodNames).WithArguments("ray").Should(SatisfyAll(HaveLen(1), Not(Equal(podNames))))
		env.waitForReady()

		generation := getGeneration()
		adminSecret.patchObject(`{metadata: {labels: {tier: b}}}`)
		env.startOperator()
		env.waitForIdle()
		adminSecret.deleteObject()
		env.waitForIdle()
		Expect(getGeneration()).To(Equal(generation))
	})
})
