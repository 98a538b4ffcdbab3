package integration_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/dais-platform/dais/pkg/conditions"
)

var _ = Describe("A CRD upgrade", func() {
	widgetCRDOnlyV2 := widgetCRD.replaceText("name: v1", "name: v2")
	DescribeTable("migrates objects to a new storage version", func(releases ...manifest) {
		env.installRay(configMap, widgetCRD)
		userWidget.createObject()
		originalUID, originalResourceVersion := userWidget.getUID(), userWidget.newFieldReader("{.metadata.resourceVersion}")()
		for i, release := range releases {
			version := fmt.Sprint("v2.", i)
			env.upgradeRay(version, configMap, release)
			env.waitForVersion(version)
			Expect(widgetCRD.newFieldReader("{.status.storedVersions[*]}")()).To(Equal("v2"))
		}
		Expect(widgetCRD.newFieldReader("{.spec.versions[*].name}")()).To(Equal("v2"))
		migratedWidget := userWidget.replaceText("test/v1", "test/v2")
		Eventually(migratedWidget.newFieldReader("{.metadata.uid} {.spec.size}")).Should(Equal(originalUID + " 7"))
		Expect(migratedWidget.newFieldReader("{.metadata.resourceVersion}")()).NotTo(Equal(originalResourceVersion))
		Expect(rayCR.listEventNotes()).To(ContainElement(ContainSubstring("being migrated")))
	},
		Entry("so that a later release can drop the old one", widgetCRDOnlyV2+manifest(widgetVersionV1).
			replaceText("storage: true", "storage: false"), widgetCRDOnlyV2),
		Entry("also if the intermediate release is skipped", widgetCRDOnlyV2),
	)

	DescribeTable("blocks a CRD change that would lose data", func(newCRD manifest, substring string) {
		env.installRay(configMap, widgetCRD)
		userWidget.createObject()
		env.waitForIdle()
		listRequests := env.recordRequests()
		env.upgradeRay("v2", configMap.replaceText("info", "warn"), newCRD)
		env.waitForNotReady(conditions.DataAtRisk, "widgets.ray.NS.test", "Widget NS/mine", substring)
		Expect(filterObjectWrites(listRequests())).To(BeEmpty())
		env.upgradeRay("v1.1", configMap, widgetCRD)
		env.waitForVersion("v1.1")
		Expect(userWidget.newFieldReader("{.spec.colour}")()).To(Equal("red"))
	},
		Entry("a removed field, as in a downgrade", widgetCRD.replaceText("colour: {type: string}", ""), ".spec.colour is removed"),
		Entry("a retyped field", widgetCRD.replaceText("size: {type: integer}", "size: {type: string}"),
			".spec.size changes from integer to string"),
		Entry("another scope", widgetCRD.replaceText("Namespaced", "Cluster"), "scope changes"),
	)

	DescribeTable("applies a blocked CRD change", func(unblockUpgrade func()) {
		env.installRay(widgetCRD)
		userWidget.createObject()
		env.upgradeRay("v2", widgetCRD.replaceText("colour: {type: string}", ""))
		env.waitForNotReady(conditions.DataAtRisk)
		unblockUpgrade()
		env.waitForVersion("v2")
	},
		Entry("once the custom resources are deleted", func() { userWidget.deleteObject() }),
		Entry("once no custom resource sets the field", func() { userWidget.patchObject(`{spec: {colour: null}}`) }),
		Entry("after the command in the message", runCommandFromStatus),
	)

	It("names only the objects that would lose a value", func() {
		env.installRay(widgetCRD)
		userWidget.createObject()
		userWidget.replaceText("mine", "colourless").replaceText(", colour: red", "").createObject()
		env.upgradeRay("v2", widgetCRD.replaceText("colour: {type: string}", ""))
		env.waitForNotReady(conditions.DataAtRisk, "Widget NS/mine (.spec.colour is removed)")
		Expect(newConditionReader(conditions.Ready)()).NotTo(ContainSubstring("colourless"))
	})

	It("migrates the other objects once while admission control rejects one, and names that object", func() {
		env.installRay(widgetCRD)
		userWidget.createObject()
		otherWidget := userWidget.replaceText("name: mine", "name: other, namespace: default")
		otherWidget.createObject()
		deletePolicy := denyRequests("widgets", "UPDATE", "'frozen'")
		listRequests := env.recordRequests()
		env.upgradeRay("v2", widgetCRDOnlyV2+manifest(widgetVersionV1).replaceText("storage: true", "storage: false"))
		env.waitForVersion("v2")
		Expect(listRayWarnings()).To(ConsistOf(SatisfyAll(ContainSubstring("Widget %s/mine", env.namespace), ContainSubstring("frozen"))))
		Expect(widgetCRD.newFieldReader("{.status.storedVersions[*]}")()).To(Equal("v1 v2"))
		deletePolicy()
		Eventually(widgetCRD.newFieldReader("{.status.storedVersions[*]}")).Should(Equal("v2"))
		var otherRewrites []string
		Expect(listRequests()).To(ContainElement(ContainSubstring("/widgets/other"), &otherRewrites))
		Expect(otherRewrites).To(HaveLen(1))
	})
})
