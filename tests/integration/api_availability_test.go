package integration_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	"github.com/dais-platform/dais/pkg/conditions"
)

var _ = Describe("As API availability changes, Dais", func() {
	monitorCRD := widgetCRD.withComponentKey("other")
	monitor := shippedWidget.withComponentKey("other")

	It("follows an optional API that is added, removed and added again", func() {
		env.writeManifests("ray", "variants: [{path: monitoring, when: [{api: widgets.other.NS.test}]}]", configMap)
		env.writeFile("ray", "monitoring/kustomization.yaml",
			"{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, resources: [monitor.yaml]}")
		env.writeFile("ray", "monitoring/monitor.yaml", marshalYAML(monitor.parseObject()))
		env.startOperator()
		env.applySpec(rayManaged)
		env.waitForReady()
		env.waitForIdle()
		watchEvents := clusterCR.watchObjects(&platformv1.DataScienceClusterList{})
		for range 2 {
			monitorCRD.createObject()
			Eventually(monitor.isPresent).Should(BeTrue())
			env.waitForIdle()
			monitorCRD.deleteObject()
			waitForDeletion(monitorCRD)
			Eventually(rayCR.newFieldReader("{.status.inventory[*].kind}")).Should(Equal("ConfigMap"))
		}
		env.waitForIdle()
		Consistently(watchEvents).WithPolling(time.Millisecond).ShouldNot(Receive(HaveField("Object.Status.Phase", Not(Equal("Ready")))))
	})

	It("waits for a required API, also after it is removed again", func() {
		env.writeManifests("ray", "", configMap, monitor)
		env.permissions.Allow(monitorCRD.parseObject().GetName(), "get", "list", "watch", "create", "patch", "delete")
		env.startOperator()
		env.applySpec(rayManaged)
		for range 2 {
			env.waitForNotReady(conditions.APIMissing, "other.NS.test/v1")
			monitorCRD.createObject()
			env.waitForReady()
			monitorCRD.deleteObject()
			waitForDeletion(monitorCRD)
		}
	})

	It("is not blocked by its own webhook when the backend is down", func() {
		selfMatchingWebhook := webhook.replaceText("apiGroups: [KEY.NS.test]", `apiGroups: ["", apps]`).
			replaceText("[CREATE], resources: [gadgets]}]",
				"[CREATE, UPDATE], resources: [pods, deployments]}]\n  objectSelector: {matchLabels: {app: KEY}}")
		env.installRay(listBaseManifests(selfMatchingWebhook)...)
		// No Service here has endpoints, so the webhook is always down.
		createPod := func() string { return runKubectl("run", "x", "--image=x", "--labels=app=ray", "--dry-run=server") }
		Eventually(createPod).Should(ContainSubstring("failed calling webhook"))
		originalPodNames := listPodNames("ray")
		deployment.deleteObject()
		Eventually(listPodNames).WithArguments("ray").Should(SatisfyAll(HaveLen(1), Not(Equal(originalPodNames))))
		env.waitForReady()
		env.applySpec(rayRemoved)
		env.waitForReady()
	})

	It("tolerates an unavailable APIService, and never treats its API as absent", func() {
		env.installRay(configMap)
		unavailableAPIService := manifest(`
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.other.NS.test}
spec: {group: other.NS.test, version: v1, groupPriorityMinimum: 1, versionPriority: 1,
  insecureSkipTLSVerify: true, service: {namespace: NS, name: gone}}`)
		Expect(adminClient.Create(ctx, unavailableAPIService.parseObject())).To(Succeed())
		DeferCleanup(func() { unavailableAPIService.deleteObject() })
		Eventually(unavailableAPIService.newFieldReader("{.status.conditions[0].status}")).Should(Equal("False"))
		env.upgradeRay("v2", listBaseManifests()...)
		env.waitForVersion("v2")
		env.upgradeRay("v3", configMap, monitor)
		env.waitForNotReady(conditions.RequestFailed, "discovering /apis/other.NS.test/v1")
		Expect(deployment.isPresent()).To(BeTrue())
	})
})
