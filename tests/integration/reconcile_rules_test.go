package integration_test

import (
	"net/http"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/tests/cluster/controlplane"
)

var _ = Describe("The reconcile rules", func() {
	It("applies each object once, in stages, and after recording it", func() {
		listRequests := env.recordRequests()
		manifests := listBaseManifests(widgetCRD, webhook, shippedWidget)
		env.installRay(manifests...)
		env.waitForIdle()
		Expect(filterObjectWrites(listRequests())).To(HaveLen(len(manifests) + 1)) // And the namespace.
		expectRequestOrder(filterWrites(listRequests()), "rays/default/status", "customresourcedefinitions/", "serviceaccounts/",
			"deployments/", "webhookconfigurations/", "widgets/stock")
	})

	It("defers webhooks and shipped custom resources until the workload is healthy", func() {
		setPodState("ray", controlplane.CrashLoopBackOff)
		env.writeManifests("ray", "", listBaseManifests(widgetCRD, webhook, shippedWidget)...)
		env.startOperator()
		env.applySpec(rayManaged)
		env.waitForNotReady(conditions.CrashLoop)
		env.waitForIdle()
		Expect(getUIDs(webhook, shippedWidget)).To(HaveEach(BeEmpty()))
		restorePods()
		env.waitForReady()
		Expect(getUIDs(webhook, shippedWidget)).NotTo(ContainElement(BeEmpty()))
	})

	It("sends no request in a second reconcile, and does not reconcile in steady state", func() {
		env.installRay(listBaseManifests(widgetCRD)...)
		env.waitForIdle()
		listRequests, countReconciles := env.recordRequests(), newReconcileCounter("ray")
		Consistently(countReconciles).Should(BeZero())
		configMap.patchObject(`{metadata: {annotations: {poke: "1"}}}`)
		Eventually(countReconciles).Should(BeNumerically(">", 0))
		Consistently(listRequests).Should(BeEmpty())
	})

	It("writes nothing and restarts no pod after a restart", func() {
		env.installRay(listBaseManifests(widgetCRD, webhook, secret, statefulSet, persistentVolumeClaim)...)
		env.waitForIdle()
		env.stopOperator()
		listRequests, countReconciles, podNames := env.recordRequests(), newReconcileCounter("ray"), listPodNames("ray")
		env.startOperator()
		Eventually(countReconciles).Should(BeNumerically(">", 0))
		env.waitForIdle()
		Expect(filterWrites(listRequests())).To(BeEmpty())
		Expect(listPodNames("ray")).To(Equal(podNames))
	})

	It("is not triggered by an update of its own status", func() {
		env.installRay(configMap)
		env.waitForIdle()
		countRayReconciles, countClusterReconciles := newReconcileCounter("ray"), newReconcileCounter("datasciencecluster")
		Expect(adminClient.Status().Patch(ctx, clusterCR.parseObject(), parsePatch(`{status: {version: other}}`))).To(Succeed())
		Consistently(countClusterReconciles).Should(BeZero())
		Expect(adminClient.Status().Patch(ctx, rayCR.parseObject(), parsePatch(`{status: {url: other}}`))).To(Succeed())
		Eventually(countClusterReconciles).Should(BeNumerically(">", 0), "a component's status update did not trigger the cluster controller")
		Consistently(countRayReconciles).Should(BeZero())
	})

	It("waits for work in progress with no error, no polling and no repeated Event", func() {
		setPodState("ray", controlplane.Pending)
		errorCount := sumMetric("controller_runtime_reconcile_errors_total", "ray")
		env.writeManifests("ray", "", listBaseManifests()...)
		env.startOperator()
		env.applySpec(rayManaged)
		env.waitForNotReady(conditions.Progressing, "Deployment NS/ray")
		env.waitForIdle()
		Consistently(newReconcileCounter("ray")).Should(BeZero())
		Expect(sumMetric("controller_runtime_reconcile_errors_total", "ray")).To(Equal(errorCount))
		Expect(rayCR.listEventNotes()).To(HaveLen(1))
	})

	It("retries a failed request with backoff", func() {
		env.installRay(configMap)
		env.waitForIdle()
		attemptTimes := make(chan time.Time, 1000)
		env.injectFault(func(request *http.Request, transport http.RoundTripper) (*http.Response, error) {
			if !strings.Contains(request.URL.Path, "/configmaps/") {
				return transport.RoundTrip(request)
			}
			attemptTimes <- time.Now()
			return newErrorResponse(request, http.StatusInternalServerError), nil
		})
		configMap.patchObject(`{data: {level: debug}}`)
		env.waitForNotReady(conditions.RequestFailed, "ConfigMap NS/ray-settings", "injected")
		Eventually(attemptTimes).Should(HaveLen(7))
		env.injectFault(nil)
		// Six delays that double from 20 ms total more than one second.
		Expect(time.Since(<-attemptTimes)).To(BeNumerically(">", time.Second))
		env.waitForReady()
	})

	It("does not retry an invalid spec", func() {
		env.installRay(listBaseManifests()...)
		errorCount := sumMetric("controller_runtime_reconcile_errors_total", "ray")
		env.applySpec(buildRaySpec(`workloads: [{name: nobody}]`))
		env.waitForNotReady(conditions.InvalidSpec)
		Expect(newConditionReader(conditions.Stalled)()).To(HavePrefix("True InvalidSpec"))
		env.waitForIdle()
		Consistently(newReconcileCounter("ray")).Should(BeZero())
		Expect(sumMetric("controller_runtime_reconcile_errors_total", "ray")).To(Equal(errorCount))
	})

	It("converges to the same state after missing every event", func() {
		env.installRay(listBaseManifests()...)
		env.stopOperator()
		env.applySpec(rayRemoved)
		env.applySpec(buildRaySpec(`workloads: [{name: ray, replicas: 2}]`))
		service.deleteObject()
		env.startOperator()
		env.waitForReady()
		Expect(listPodNames("ray")).To(HaveLen(2))
		Expect(service.isPresent()).To(BeTrue())
	})

	It("removes its finalizers even when the manifests no longer render", func() {
		env.installRay(listBaseManifests()...)
		env.stopOperator()
		env.writeFile("ray", "objects.yaml", "{not yaml")
		env.startOperator()
		env.waitForNotReady(conditions.InvalidManifests, "objects.yaml")
		Expect(getUIDs(listBaseManifests()...)).NotTo(ContainElement(BeEmpty()), "objects were pruned after a failed render")
		clusterCR.deleteObject()
		waitForDeletion(listBaseManifests(clusterCR, rayCR)...)
	})
})
