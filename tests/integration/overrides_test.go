package integration_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/dais-platform/dais/pkg/conditions"
)

var _ = Describe("An override", func() {
	It("updates only the object that it changes, and is reverted when removed", func() {
		env.installRay(listBaseManifests()...)
		env.waitForIdle()
		originalSpec, listRequests := deployment.newFieldReader("{.spec}")(), env.recordRequests()
		env.applySpec(`scheduling: {nodeSelector: {pool: infra}, tolerations: [{key: infra, operator: Exists}]}, ` +
			`images: {pullSecrets: [login]}, ` +
			buildRaySpec(`workloads: [{name: ray, replicas: 2, containers: [{name: manager, args: [--third],
			  env: [{name: MODE, value: slow}], resources: {limits: {memory: 1Gi}}}]}]`))
		env.waitForReady()
		Expect(filterObjectWrites(listRequests())).To(HaveEach(ContainSubstring("/deployments/ray")))
		const template = "{.spec.replicas} {..nodeSelector.pool} {..args[2]} {..env[0].value} {..limits.memory} {..imagePullSecrets[0].name}"
		Expect(deployment.newFieldReader(template)()).To(Equal("2 infra --third slow 1Gi login"))

		env.applySpec(rayManaged)
		env.waitForReady()
		Expect(deployment.newFieldReader("{.spec}")()).To(Equal(originalSpec))
	})

	It("in the form of a patch is preserved across an upgrade", func() {
		env.installRay(listBaseManifests()...)
		env.applySpec(buildRaySpec(`patches: [{target: {kind: ConfigMap}, patch: '[{op: add, path: /data/mine, value: v}]'}]`))
		env.waitForReady()
		env.upgradeRay("v2", configMap.replaceText("info", "warn"))
		env.waitForVersion("v2")
		Expect(configMap.newFieldReader("{.data}")()).To(MatchJSON(`{"level": "warn", "mine": "v"}`))
	})

	DescribeTable("stalls if invalid, reports the path and modifies no object", func(componentEntry string, substrings ...string) {
		env.installRay(listBaseManifests()...)
		env.waitForIdle()
		listRequests := env.recordRequests()
		env.applySpec(buildRaySpec(componentEntry))
		env.waitForNotReady(conditions.InvalidSpec, substrings...)
		Expect(filterObjectWrites(listRequests())).To(BeEmpty())
	},
		Entry("an unknown container", `workloads: [{name: ray, containers: [{name: nope}]}]`, "workloads[name=ray].containers[name=nope]",
			"available: manager"),
		Entry("a patch that matches nothing", `patches: [{target: {kind: ConfigMap, name: nope}, patch: "{}"}]`, "patches[0]",
			"ConfigMap ray-settings"),
		Entry("nested YAML aliases", `patches: [{target: {kind: ConfigMap}, patch: "{a: &a [x, x], b: &b [*a, *a], c: [*b, *b]}"}]`,
			"patches[0]", "aliases"),
	)

	It("never exposes secret values in status or Events", func() {
		env.installRay(listBaseManifests(secret)...)
		env.applySpec(`proxy: {httpsProxy: "http://user:swordfish@proxy.test:3128"}, ` + rayManaged)
		env.waitForReady()
		Expect(marshalYAML(deployment.getLiveObject())).To(SatisfyAll(ContainSubstring("dais-ray-proxy"), Not(ContainSubstring("swordfish"))))

		env.applySpec(buildRaySpec(`patches: [{target: {kind: Secret}, patch: "{data: {token: [swordfish]}}"}]`))
		env.waitForNotReady(conditions.ObjectRejected, "Secret NS/ray")
		env.waitForIdle()
		Expect(fmt.Sprint(rayCR.newFieldReader("{.status}")(), clusterCR.newFieldReader("{.status}")(), rayCR.listEventNotes(),
			clusterCR.listEventNotes())).NotTo(ContainSubstring("swordfish"))
	})
})
