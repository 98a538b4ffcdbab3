package integration_test

import (
	"net/http"
	"regexp"
	"strings"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/dais-platform/dais/pkg/conditions"
)

// runCommandFromStatus runs the kubectl command in the message of the Ready condition.
func runCommandFromStatus() {
	GinkgoHelper()
	command := regexp.MustCompile(`kubectl (.*)`).FindStringSubmatch(newConditionReader(conditions.Ready)())[1]
	Expect(runKubectl(strings.Fields(command)...)).To(ContainSubstring("annotated"))
}

var _ = Describe("Data protection", func() {
	It("does not replace a deleted PersistentVolumeClaim until the admin accepts the loss", func() {
		env.installRay(configMap, persistentVolumeClaim)
		persistentVolumeClaim.deleteObject()
		env.waitForNotReady(conditions.DataAtRisk, "PersistentVolumeClaim NS/ray-data was deleted")
		env.startOperator()
		configMap.deleteObject()
		Eventually(configMap.isPresent).Should(BeTrue())
		Expect(persistentVolumeClaim.isPresent()).To(BeFalse())
		runCommandFromStatus()
		env.waitForReady()
		Expect(persistentVolumeClaim.isPresent()).To(BeTrue())
	})

	It("keeps the size of a PersistentVolumeClaim that was expanded manually", func() {
		manifest(`{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: NS}, provisioner: example.test/none,
		  allowVolumeExpansion: true}`).createObject()
		expandable := persistentVolumeClaim.replaceText("spec: {", "spec: {storageClassName: NS, ")
		env.installRay(expandable)
		Expect(adminClient.Status().Patch(ctx, expandable.parseObject(), parsePatch(`{status: {phase: Bound}}`))).To(Succeed())
		expandable.patchObject(`{spec: {resources: {requests: {storage: 5Gi}}}}`)
		getSizeAndLabel := expandable.newFieldReader("{.spec.resources.requests.storage} {.metadata.labels.tier}")

		env.upgradeRay("v2", expandable.replaceText("tier: a", "tier: b"))
		env.waitForVersion("v2")
		Expect(getSizeAndLabel()).To(Equal("5Gi b"))
		env.upgradeRay("v3", expandable.replaceText("1Gi", "8Gi"))
		env.waitForVersion("v3")
		Expect(getSizeAndLabel()).To(Equal("8Gi a"))
	})

	It("never counts a rejected repair as applied", func() {
		env.installRay(listBaseManifests()...)
		// The port makes the repair invalid, so Dais takes over the edited fields. The apply that follows is then rejected.
		var applyCount atomic.Int32
		env.injectFault(func(request *http.Request, transport http.RoundTripper) (*http.Response, error) {
			isApply := strings.HasSuffix(request.URL.Path, "/services/ray") && request.URL.Query().Has("force")
			if isApply && applyCount.Add(1) > 1 {
				return newErrorResponse(request, http.StatusInternalServerError), nil
			}
			return transport.RoundTrip(request)
		})
		env.waitForIdle()
		service.patchObject(`[{op: replace, path: /spec/ports/0/port, value: 444}]`)
		env.waitForNotReady(conditions.RequestFailed, "Service NS/ray")
		Expect(service.newFieldReader("{.metadata.managedFields}")()).To(ContainSubstring("dais.dev/pending-apply"))
		env.injectFault(nil)
		env.startOperator()
		Eventually(service.newFieldReader("{.spec.ports[*].port}")).Should(Equal("443"))
		Expect(service.newFieldReader("{.metadata.managedFields}")()).NotTo(ContainSubstring("dais.dev/pending-apply"))
	})

	It("does not prune a copy of its objects in another namespace", func() {
		env.installRay(configMap)
		copyNamespace, copiedConfigMap := namespace.replaceText("NS", "NS-copy"), configMap.replaceText("labels:", "namespace: NS-copy, labels:")
		copyNamespace.createObject()
		restored := configMap.getLiveObject()
		restored.SetNamespace(env.namespace + "-copy")
		restored.SetUID("")
		restored.SetResourceVersion("")
		restored.SetOwnerReferences(nil)
		Expect(adminClient.Create(ctx, restored)).To(Succeed())
		Expect(copiedConfigMap.newFieldReader("{.metadata.managedFields[*].manager}")()).To(ContainSubstring("dais"))

		env.stopOperator()
		Expect(adminClient.Status().Patch(ctx, rayCR.parseObject(), parsePatch(`{status: {inventory: null}}`))).To(Succeed())
		env.upgradeRay("v2", configMap)
		env.waitForVersion("v2")
		env.applySpec(rayRemoved)
		waitForDeletion(configMap, rayCR)
		Expect(copiedConfigMap.isPresent()).To(BeTrue())
	})

	It("retains what Helm adopted while the component was Unmanaged", func() {
		env.installRay(configMap, serviceAccount, deployment)
		env.applySpec(rayUnmanaged)
		env.waitForReady()
		for _, m := range []manifest{configMap, deployment} {
			m.patchObject(`{metadata: {annotations: {meta.helm.sh/release-name: mine}}}`)
		}
		serviceAccount.patchObject(`{metadata: {labels: {tier: edited}}}`)
		env.waitForIdle()
		env.applySpec("")
		waitForDeletion(rayCR, serviceAccount)
		Expect(getUIDs(configMap, deployment)).NotTo(ContainElement(BeEmpty()))
	})
})
