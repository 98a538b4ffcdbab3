package integration_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("The API, with no operator running,", func() {
	DescribeTable("rejects", func(spec, substring string) {
		Expect(env.tryApplySpec(spec)).To(MatchError(ContainSubstring(substring)))
	},
		Entry("a misspelt key", `components: {rey: {}}`, ".spec.components.rey"),
		Entry("a misspelt state", `components: {ray: {managementState: managed}}`, `supported values: "Managed", "Unmanaged", "Removed"`),
		Entry("settings with no state", `components: {ray: {adoptExisting: true}}`, "add managementState"),
		Entry("options with no state", `components: {kueue: {defaultLocalQueueName: a}}`, "add managementState"),
		Entry("removing a dependency", `components: {trainer: {managementState: Managed}, jobset: {managementState: Removed}}`,
			"trainer needs jobset"),
		Entry("a duplicate workload", buildRaySpec(`workloads: [{name: a}, {name: a}]`), "duplicate"),
		Entry("too many patches", buildRaySpec(`patches: [`+strings.Repeat(`{patch: x},`, 65)+`]`), "at most 64"),
		Entry("too long a patch", buildRaySpec(`patches: [{patch: `+strings.Repeat("x", 65537)+`}]`), "65536"),
		Entry("a patch from a file", buildRaySpec(`patches: [{path: /etc/hosts}]`), "path"),
		Entry("a mirror with a scheme", `images: {mirrors: [{from: quay.io, to: "https://mirror.test"}]}`, "mirrors[0].to"),
	)

	It("rejects any other name", func() {
		Expect(adminClient.Create(ctx, clusterCR.replaceText("default-dsc", "mine").parseObject())).
			To(MatchError(ContainSubstring("must be default-dsc")))
		Expect(adminClient.Create(ctx, rayCR.replaceText("default", "mine").parseObject())).To(MatchError(ContainSubstring("must be default")))
	})

	It("accepts an empty component entry, and adds no default to it", func() {
		env.applySpec(`components: {ray: {}}`)
		Expect(clusterCR.newFieldReader("{.spec.components}")()).To(Equal(`{"ray":{}}`))
		Expect(getCluster().Status.ObservedGeneration).To(BeEquivalentTo(-1))
	})

	It("keeps the namespace immutable, even if the spec is removed", func() {
		env.applySpec("")
		Expect(adminClient.Patch(ctx, clusterCR.parseObject(), parsePatch(`{spec: null}`))).To(MatchError(ContainSubstring("immutable")))
	})

	It("has CRDs small enough for a client-side apply, and explains their fields", func() {
		Expect(runKubectl("apply", "--dry-run=server", "-k", "../../config/default")).NotTo(MatchRegexp("(?i)error|invalid"))
		Expect(runKubectl("explain", "dsc.spec.components.ray.managementState")).To(ContainSubstring("pauses Dais"))
	})
})
