package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("A server-side apply that empties an object", func() {
	DescribeTable("removes the component", func(spec string) {
		env.installRay(configMap)
		env.applySpec(spec)
		env.waitForReady()
		waitForDeletion(configMap, rayCR)
	},
		Entry("for all entries", `components: {}`),
		Entry("for its entry", `components: {ray: {}}`),
	)

	DescribeTable("is accepted", func(oldSpec, newSpec string) {
		env.applySpec(oldSpec)
		Expect(env.tryApplySpec(newSpec)).To(Succeed())
	},
		Entry("for a platform setting", `images: {pullSecrets: [a]}`, `images: {}`),
		Entry("for a map", `scheduling: {nodeSelector: {a: b}}`, `scheduling: {nodeSelector: {}}`),
		Entry("for a dependency", `components: {trainer: {managementState: Managed}, jobset: {managementState: Managed}}`,
			`components: {trainer: {managementState: Managed}, jobset: {}}`),
		Entry("for a field of a list item", buildRaySpec(`workloads: [{name: a, containers: [{name: a, resources: {limits: {cpu: 1}}}]}]`),
			buildRaySpec(`workloads: [{name: a, containers: [{name: a, resources: {}}]}]`)),
	)
})
