package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/tests/cluster/controlplane"
)

var _ = Describe("Dependencies", func() {
	startWithDependency := func(version string) {
		workload := deployment.replaceText("KEY:1", "KEY:"+version)
		env.writeManifests("jobset", "version: v"+version, configMap, workload, widgetCRD)
		env.writeManifests("ray", "{version: v"+version+", dependsOn: [jobset]}", configMap, workload)
		env.startOperator()
	}

	It("installs an omitted dependency, reports its dependents, and removes it last", func() {
		startWithDependency("1")
		listRequests := env.recordRequests()
		env.applySpec(rayManaged)
		env.waitForReady()
		expectRequestOrder(filterWrites(listRequests()), "deployments/jobset", "/rays")
		Expect(getCluster().Status.Components["jobset"].RequiredBy).To(ConsistOf("ray"))

		env.applySpec(rayUnmanaged)
		env.waitForReady()
		Expect(deployment.withComponentKey("jobset").isPresent()).To(BeTrue(), "setting ray to Unmanaged deleted its dependency")

		listRequests = env.recordRequests()
		env.applySpec("")
		env.waitForReady()
		Expect(getCluster().Status.Components).To(BeEmpty())
		expectRequestOrder(filterWrites(listRequests()), "deployments/ray", "configmaps/ray-settings", "deployments/jobset")
	})

	It("upgrades the dependent only after the dependency, and repairs it while it waits", func() {
		startWithDependency("1")
		env.applySpec(rayManaged)
		env.waitForReady()
		setPodState("jobset:2", controlplane.ImagePullBackOff)
		env.stopOperator()
		startWithDependency("2")
		env.waitForNotReady(conditions.ImagePullFailed, "jobset:2")
		configMap.deleteObject()
		Eventually(configMap.isPresent).Should(BeTrue())
		Expect(deployment.newFieldReader("{..containers[0].image}")()).To(Equal("example.test/ray:1"))
		restorePods()
		env.waitForVersion("v2")
	})

	It("waits, and reports both resolutions, if another installer owns the dependency's CRDs", func() {
		widgetCRD.withComponentKey("jobset").createObject()
		startWithDependency("1")
		env.applySpec(rayManaged)
		Eventually(newConditionReader("RayReady")).Should(SatisfyAll(
			HavePrefix("False DependencyNotReady"), ContainSubstring("Unmanaged"), ContainSubstring("adoptExisting")))
		env.applySpec(`components: {ray: {managementState: Managed}, jobset: {managementState: Unmanaged}}`)
		env.waitForReady()
		Expect(deployment.withComponentKey("jobset").isPresent()).To(BeFalse())
	})

	It("rejects the removal of a dependency that a Managed component needs", func() {
		startWithDependency("1")
		env.applySpec(rayManaged)
		env.waitForReady()
		env.applySpec(`components: {ray: {managementState: Managed}, jobset: {managementState: Removed}}`)
		env.waitForNotReady(conditions.InvalidSpec, "ray needs it", "omit it")
		Consistently(deployment.withComponentKey("jobset").isPresent).Should(BeTrue())

		By("removing both in order when the cluster CR is deleted")
		listRequests := env.recordRequests()
		clusterCR.deleteObject()
		waitForDeletion(clusterCR, deployment, deployment.withComponentKey("jobset"))
		expectRequestOrder(filterWrites(listRequests()), "deployments/ray", "deployments/jobset")
	})

	It("applies new platform settings to a dependency that is retained for an Unmanaged component", func() {
		startWithDependency("1")
		env.applySpec(rayManaged)
		env.waitForReady()
		env.applySpec(rayUnmanaged + `, images: {mirrors: [{from: example.test, to: mirror.test}]}`)
		env.waitForReady()
		Expect(deployment.withComponentKey("jobset").newFieldReader("{..containers[0].image}")()).To(Equal("mirror.test/jobset:1"))
		Expect(deployment.newFieldReader("{..containers[0].image}")()).To(Equal("example.test/ray:1"))
	})

	It("retains a dependency while its dependent's component.yaml has a syntax error", func() {
		startWithDependency("1")
		env.applySpec(rayManaged)
		env.waitForReady()
		dependencyUID := deployment.withComponentKey("jobset").getUID()
		env.writeFile("ray", "component.yaml", "dependsOn: [jobset")
		env.startOperator()
		env.waitForNotReady(conditions.InvalidManifests, "component.yaml")
		env.waitForIdle()
		Expect(newConditionReader("JobSetReady")()).To(SatisfyAll(HavePrefix("True"), ContainSubstring("invalid manifests of ray")))
		Expect(deployment.withComponentKey("jobset").getUID()).To(Equal(dependencyUID))

		listRequests := env.recordRequests()
		clusterCR.deleteObject()
		waitForDeletion(clusterCR)
		expectRequestOrder(filterWrites(listRequests()), "deployments/ray", "deployments/jobset")
	})
})
