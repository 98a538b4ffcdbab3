package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("A per-project object", func() {
	It("is applied in each project namespace", func() {
		env.installRay(unusedConfigMap.replaceText("metadata: {", `metadata: {annotations: {dais.dev/per-project: "true"}, `))
		Expect(unusedConfigMap.isPresent()).To(BeFalse())
		project := namespace.replaceText("NS}", `NS-project, labels: {dais.dev/project: "true"}}`)
		project.createObject()
		projectConfigMap := unusedConfigMap.replaceText("metadata: {", "metadata: {namespace: NS-project, ")
		Eventually(projectConfigMap.isPresent).Should(BeTrue())
		project.patchObject(`{metadata: {labels: {dais.dev/project: null}}}`)
		waitForDeletion(projectConfigMap)

		By("not modifying a user's object of the same name")
		projectConfigMap.replaceText(`"yes"`, "theirs").createObject()
		project.patchObject(`{metadata: {labels: {dais.dev/project: "true"}}}`)
		env.applySpec(buildRaySpec("adoptExisting: true"))
		env.waitForReady()
		env.waitForIdle()
		env.applySpec(rayRemoved)
		env.waitForReady()
		Expect(projectConfigMap.newFieldReader("{.data.unread}")()).To(Equal("theirs"))
	})
})
