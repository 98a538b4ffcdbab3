package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/pkg/conditions"
)

var _ = Describe("Object ownership", func() {
	DescribeTable("writes nothing of a component if another installer owns one of its objects", func(metadata, manager, installer string) {
		service.replaceText("labels: {tier: a}", metadata).createObject(client.FieldOwner(manager))
		env.writeManifests("ray", "", listBaseManifests(widgetCRD)...)
		env.startOperator()
		listRequests := env.recordRequests()
		env.applySpec(rayManaged)
		env.waitForNotReady(conditions.Conflict, "Service NS/ray", installer, "Unmanaged", "adoptExisting")
		env.applySpec(rayRemoved)
		env.waitForReady()
		Expect(filterObjectWrites(listRequests())).To(BeEmpty())
	},
		Entry("Helm's", "annotations: {meta.helm.sh/release-name: mine}", "helm", "Helm, as the release mine"),
		Entry("OLM's", "labels: {olm.owner: ray.v1}", "catalog", "OLM, for ray.v1"),
		Entry("kubectl's", "labels: {}", "kubectl-create", "kubectl-create"),
	)

	It("clears a conflict automatically when the conflicting object is deleted", func() {
		service.createObject()
		env.writeManifests("ray", "", listBaseManifests()...)
		env.startOperator()
		env.applySpec(rayManaged)
		env.waitForNotReady(conditions.Conflict)
		service.deleteObject()
		env.waitForReady()
	})

	It("does not overwrite an object that replaced its own", func() {
		env.installRay(configMap)
		env.stopOperator()
		configMap.deleteObject()
		configMap.replaceText("info", "theirs").createObject()
		env.startOperator()
		env.waitForNotReady(conditions.Conflict, "ConfigMap NS/ray-settings")
		Expect(configMap.newFieldReader("{.data.level}")()).To(Equal("theirs"))
	})

	It("adopts a client-side-applied Deployment in place, without its stale fields", func() {
		standaloneDeployment := deployment.replaceText("envFrom: [{configMapRef: {name: KEY-settings}}]", "")
		unusedConfigMap.createObject()
		staleDeployment := standaloneDeployment.replaceText("tier: a", "stale: x").
			replaceText("replicas: 1", "replicas: 1\n  revisionHistoryLimit: 3")
		env.writeFile("theirs", "deployment.yaml", marshalYAML(staleDeployment.parseObject()))
		Expect(runKubectl("apply", "-f", env.manifestsDirectory+"/theirs/deployment.yaml")).To(ContainSubstring("created"))
		standaloneDeployment.patchObject(`{metadata: {annotations: {note: kept}}}`)
		Eventually(standaloneDeployment.newFieldReader("{.status.availableReplicas}")).Should(Equal("1"))
		originalUID, podNames := standaloneDeployment.getUID(), listPodNames("ray")

		env.writeManifests("ray", "", standaloneDeployment)
		env.startOperator()
		env.applySpec(buildRaySpec("adoptExisting: true"))
		env.waitForReady()
		Expect(standaloneDeployment.newFieldReader("{.metadata.uid} {.spec.revisionHistoryLimit} {.metadata.annotations.note}")()).
			To(Equal(originalUID + " 10 kept"))
		Expect(standaloneDeployment.getLiveObject().GetLabels()).To(Equal(map[string]string{"tier": "a", "dais.dev/component": "ray"}))
		Expect(standaloneDeployment.getLiveObject().GetAnnotations()).NotTo(HaveKey(ContainSubstring("last-applied")))
		Expect(listPodNames("ray")).To(Equal(podNames))
	})

	It("rejects an object that another component ships", func() {
		env.writeManifests("jobset", "", configMap.withComponentKey("ray"))
		env.installRay(configMap)
		env.applySpec(`components: {ray: {managementState: Managed}, jobset: {managementState: Managed, adoptExisting: true}}`)
		env.waitForNotReady(conditions.Conflict, "belongs to the component ray")
	})
})
