package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/dais-platform/dais/pkg/conditions"
)

var _ = Describe("The applications namespace", func() {
	It("is not modified if it already exists", func() {
		Expect(adminClient.Create(ctx, namespace.replaceText("NS}", "NS, labels: {team: a}}").parseObject())).To(Succeed())
		originalNamespace := namespace.getLiveObject()
		env.installRay(listBaseManifests()...)
		Expect(namespace.getLiveObject()).To(Equal(originalNamespace))
	})

	It("is reported while it terminates, and is then recreated", func() {
		env.installRay(listBaseManifests()...)
		finalizedConfigMap := unusedConfigMap.replaceText("KEY-extra}", "blocker, finalizers: [example.test/hold]}")
		finalizedConfigMap.createObject()
		namespace.deleteObject()
		env.waitForNotReady(conditions.NamespaceTerminating, "Namespace NS")
		finalizedConfigMap.patchObject(`{metadata: {finalizers: null}}`)
		env.waitForReady()
		Expect(namespace.newFieldReader("{.status.phase}")()).To(Equal("Active"))
	})
})
