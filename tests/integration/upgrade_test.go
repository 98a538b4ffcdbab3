package integration_test

import (
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/dais-platform/dais/pkg/conditions"
)

var _ = Describe("An upgrade", func() {
	DescribeTable("recreates what cannot be updated", func(oldManifest, newManifest manifest, fieldTemplate, expectedValue string) {
		env.installRay(configMap, clusterRole, oldManifest)
		originalUID := oldManifest.getUID()
		env.upgradeRay("v2", configMap, clusterRole, newManifest)
		env.waitForVersion("v2")
		Expect(newManifest.newFieldReader(fieldTemplate)()).To(Equal(expectedValue))
		Expect(newManifest.getUID()).NotTo(Equal(originalUID))
		Eventually(rayCR.listEventNotes).Should(ContainElement(HavePrefix("Recreated " + newManifest.parseObject().GetKind())))
	},
		Entry("a selector", deployment, deployment.replaceText("app: KEY", "app: renamed"), "{.spec.selector.matchLabels.app}", "renamed"),
		Entry("a Job's template", job, job.replaceText("setup:1", "setup:2"), "{..containers[0].image}", "example.test/setup:2"),
		Entry("a binding's role", clusterRoleBinding, clusterRoleBinding.replaceText("ClusterRole, name: KEY-NS", "ClusterRole, name: view"),
			"{.roleRef.name}", "view"),
	)

	statefulSetWithPVCs := statefulSet + `
  volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]`
	DescribeTable("deletes nothing", func(oldManifest, newManifest manifest, reason conditions.Reason, substring string) {
		env.installRay(configMap, unusedConfigMap, oldManifest)
		originalUIDs := getUIDs(oldManifest, unusedConfigMap)
		env.upgradeRay("v2", configMap, newManifest)
		env.waitForNotReady(reason, oldManifest.parseObject().GetName(), substring)
		Expect(getUIDs(oldManifest, unusedConfigMap)).To(Equal(originalUIDs))
	},
		Entry("that stores data", persistentVolumeClaim, persistentVolumeClaim.replaceText("ReadWriteOnce", "ReadWriteMany"),
			conditions.DataAtRisk, "holds data"),
		Entry("that has volumeClaimTemplates", statefulSetWithPVCs, statefulSetWithPVCs.replaceText("app: KEY-store", "app: renamed"),
			conditions.DataAtRisk, "holds data"),
		Entry("for a manifest that is invalid", deployment, deployment.replaceText("replicas: 1", "replicas: -1"), conditions.ObjectRejected,
			"spec.replicas"),
		Entry("for an immutable change that is also invalid", deployment, deployment.replaceText("app: KEY", "app: renamed").
			replaceText("8443}]", "0}]"), conditions.ObjectRejected, "containerPort"),
		Entry("for an unknown field", deployment, deployment.replaceText("replicas: 1", "replicaz: 1"), conditions.ObjectRejected, "replicaz"),
	)

	It("deletes nothing whose replacement could not be created", func() {
		env.installRay(configMap, deployment)
		originalUID := deployment.getUID()
		env.rejectRequests(http.MethodPost, "/deployments", http.StatusForbidden)
		env.upgradeRay("v2", configMap, deployment.replaceText("app: KEY", "app: renamed"))
		env.waitForNotReady(conditions.RequestFailed, "Deployment NS/ray")
		Expect(deployment.getUID()).To(Equal(originalUID))
	})

	It("rejects a change to a value that a retained object pins, also after a removal", func() {
		pinnedConfigMap := unusedConfigMap.replaceText("metadata: {",
			"metadata: {annotations: {dais.dev/policy: Keep, pinned.dais.dev/store: disk}, ")
		env.installRay(configMap, pinnedConfigMap)
		env.applySpec(rayRemoved)
		env.waitForReady()
		env.upgradeRay("v2", configMap, pinnedConfigMap.replaceText("disk", "cloud"))
		env.applySpec(rayManaged)
		env.waitForNotReady(conditions.DataAtRisk, `"disk"`, `"cloud"`, "kubectl annotate configmap ray-extra -n NS pinned.dais.dev/store-")
		Expect(configMap.isPresent()).To(BeFalse())
		pinnedConfigMap.patchObject(`{metadata: {annotations: {pinned.dais.dev/store: null}}}`)
		env.waitForVersion("v2")
	})

	It("applies a new limit, and rolls only the pods whose config changed", func() {
		env.installRay(configMap, unusedConfigMap, deployment, statefulSet)
		originalGeneration, originalPodNames := statefulSet.newFieldReader("{.metadata.generation}")(), listPodNames("ray")
		env.upgradeRay("v2", configMap.replaceText("info", "warn"), unusedConfigMap.replaceText(`"yes"`, `"no"`), deployment, statefulSet)
		env.waitForVersion("v2")
		Expect(listPodNames("ray")).NotTo(ContainElements(originalPodNames))
		Expect(statefulSet.newFieldReader("{.metadata.generation}")()).To(Equal(originalGeneration))

		env.upgradeRay("v3", configMap, deployment.replaceText("64Mi", "128Mi"))
		env.waitForVersion("v3")
		Expect(deployment.newFieldReader("{..limits.memory}")()).To(Equal("128Mi"))
	})
})
