package integration_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/pkg/conditions"
)

const rayForceRemoved = `components: {ray: {managementState: Removed, removalPolicy: Force}}`

var _ = Describe("Removal", func() {
	retainedSecret := secret.replaceText("metadata: {", "metadata: {annotations: {dais.dev/policy: Keep}, ")
	retainedManifests := []manifest{widgetCRD, persistentVolumeClaim, retainedSecret, namespace, userWidget}
	newClusterDeleter := func(policy metav1.DeletionPropagation) func() {
		return func() {
			env.applySpec(buildRaySpec("removalPolicy: Force"))
			env.waitForReady()
			clusterCR.deleteObject(client.PropagationPolicy(policy))
			waitForDeletion(clusterCR)
		}
	}

	DescribeTable("retains data, and reuses it on reinstallation", func(removeComponent func(), expectOrphans bool) {
		env.installRay(listBaseManifests(widgetCRD, persistentVolumeClaim, retainedSecret)...)
		userWidget.createObject()
		retainedUIDs, ownedUIDs := getUIDs(retainedManifests...), getUIDs(listBaseManifests()...)
		removeComponent()
		if expectOrphans {
			env.waitForIdle()
			Expect(getUIDs(listBaseManifests()...)).To(Equal(ownedUIDs))
		} else {
			waitForDeletion(listBaseManifests(rayCR)...)
		}
		Expect(getUIDs(retainedManifests...)).To(Equal(retainedUIDs))

		env.applySpec(rayManaged)
		env.waitForReady()
		Expect(getUIDs(retainedManifests...)).To(Equal(retainedUIDs))
		Expect(rayCR.newFieldReader("{.metadata.ownerReferences[0].uid}")()).To(Equal(clusterCR.getUID()))
	},
		Entry("when the component is Removed", func() { env.applySpec(rayForceRemoved) }, false),
		Entry("when the cluster CR is deleted in the background", newClusterDeleter(metav1.DeletePropagationBackground), false),
		Entry("when the cluster CR is deleted in the foreground", newClusterDeleter(metav1.DeletePropagationForeground), false),
		Entry("when the cluster CR is deleted with orphaning", newClusterDeleter(metav1.DeletePropagationOrphan), true),
	)

	It("retains data that a release no longer ships", func() {
		env.installRay(listBaseManifests(widgetCRD, persistentVolumeClaim, retainedSecret)...)
		userWidget.createObject()
		retainedUIDs := getUIDs(retainedManifests...)
		env.upgradeRay("v2", listBaseManifests()...)
		env.waitForVersion("v2")
		Expect(getUIDs(retainedManifests...)).To(Equal(retainedUIDs))
	})

	It("completes an orphaning deletion from the operator's downtime, and deletes nothing", func() {
		env.installRay(listBaseManifests(widgetCRD)...)
		userWidget.createObject()
		env.stopOperator()
		clusterCR.deleteObject(client.PropagationPolicy(metav1.DeletePropagationOrphan))
		Eventually(rayCR.newFieldReader("{.metadata.ownerReferences}")).Should(BeEmpty())
		listRequests := env.recordRequests()
		env.startOperator()
		waitForDeletion(clusterCR)
		env.waitForIdle()
		Expect(filterObjectWrites(listRequests())).To(BeEmpty())
		Expect(rayCR.isPresent()).To(BeTrue())
	})

	It("retains the objects that the deletion of a component object orphaned", func() {
		env.installRay(listBaseManifests()...)
		env.stopOperator()
		ownedUIDs := getUIDs(listBaseManifests()...)
		rayCR.deleteObject(client.PropagationPolicy(metav1.DeletePropagationOrphan))
		Eventually(rayCR.newFieldReader("{.metadata.finalizers[*]}")).ShouldNot(ContainSubstring("orphan"))
		env.applySpec(rayRemoved)
		env.startOperator()
		waitForDeletion(rayCR)
		Expect(getUIDs(listBaseManifests()...)).To(Equal(ownedUIDs))
	})

	It("is blocked while custom resources exist, keeps repairing, and is cancelled by Managed", func() {
		env.installRay(listBaseManifests(widgetCRD, shippedWidget)...)
		env.applySpec(buildRaySpec(`workloads: [{name: ray, replicas: 2}]`))
		env.waitForReady()
		userWidget.createObject()
		podNames := listPodNames("ray")
		env.applySpec("")
		env.waitForNotReady(conditions.RemovalBlocked, "Widget NS/mine", "removalPolicy: Force")
		Expect(newConditionReader("RayReady")()).NotTo(ContainSubstring("stock"))
		service.deleteObject()
		Eventually(service.isPresent).Should(BeTrue())
		Expect(listPodNames("ray")).To(Equal(podNames), "removing the component entry reverted its overrides")

		ownerUID := rayCR.getUID()
		env.applySpec(rayManaged)
		env.waitForReady()
		Expect(rayCR.getUID()).To(Equal(ownerUID))

		env.applySpec(rayRemoved)
		env.waitForNotReady(conditions.RemovalBlocked)
		userWidget.deleteObject()
		env.waitForReady()
		Expect(getUIDs(listBaseManifests(rayCR, shippedWidget)...)).To(HaveEach(BeEmpty()))
		Expect(listPodNames("ray")).To(BeEmpty())
		Expect(newConditionReader("RayReady")()).To(BeEmpty())
	})

	It("is blocked while listing custom resources fails", func() {
		env.installRay(listBaseManifests(widgetCRD)...)
		env.rejectRequests(http.MethodGet, "/widgets", http.StatusInternalServerError)
		env.applySpec(rayRemoved)
		env.waitForNotReady(conditions.RequestFailed, "listing widgets")
		Expect(getUIDs(listBaseManifests()...)).NotTo(ContainElement(BeEmpty()))
		env.injectFault(nil)
		env.waitForReady()
	})

	It("blocks the deletion of the cluster CR until it is forced", func() {
		env.installRay(listBaseManifests(widgetCRD)...)
		for i := range 6 {
			userWidget.replaceText("mine", fmt.Sprint("mine", i)).createObject()
		}
		clusterCR.deleteObject()
		env.waitForNotReady(conditions.RemovalBlocked, "Widget NS/mine0", "more widgets")
		Expect(getCluster().Status.Phase).To(Equal("Deleting"))
		env.applySpec(buildRaySpec("removalPolicy: Force"))
		waitForDeletion(listBaseManifests(clusterCR, rayCR)...)
	})

	It("retains only the documented objects", func() {
		env.installRay(listBaseManifests(widgetCRD, persistentVolumeClaim, retainedSecret, webhook, statefulSet, daemonSet, job,
			disruptionBudget, shippedWidget)...)
		clusterCR.deleteObject()
		waitForDeletion(clusterCR)
		kinds := "all,cm,secret,sa,pvc,pdb,controllerrevisions," +
			"crd,clusterrole,clusterrolebinding,validatingwebhookconfigurations,dais,widgets.ray." + env.namespace + ".test"
		Eventually(func() []string {
			return slices.DeleteFunc(strings.Fields(runKubectl("get", kinds, "-n", env.namespace, "-o", "name")), func(name string) bool {
				isUnrelated := strings.Contains(name, ".k8s.io/") &&
					!strings.HasSuffix(name, "-"+env.namespace) && !strings.Contains(name, "."+env.namespace+".")
				return isUnrelated || name == "serviceaccount/default"
			})
		}).Should(ConsistOf("secret/ray", "persistentvolumeclaim/ray-data", HaveSuffix("/"+widgetCRD.parseObject().GetName())))
	})

	It("deletes in reverse order, and reports a finalizer that it does not remove", func() {
		env.installRay(listBaseManifests(widgetCRD, webhook, shippedWidget)...)
		shippedWidget.patchObject(`{metadata: {finalizers: [example.test/cleanup]}}`)
		env.waitForIdle()
		listRequests := env.recordRequests()
		env.applySpec(rayRemoved)
		env.waitForNotReady(conditions.FinalizerPending, "Widget NS/stock", "example.test/cleanup")
		Expect(getUIDs(listBaseManifests(webhook, shippedWidget)...)).NotTo(ContainElement(BeEmpty()))
		shippedWidget.patchObject(`{metadata: {finalizers: null}}`)
		env.waitForReady()
		expectRequestOrder(filterObjectWrites(listRequests()), "widgets/stock", "webhookconfigurations/", "deployments/", "clusterroles/")
	})

	It("creates a seed once, and neither repairs it nor waits for it", func() {
		seed := shippedWidget.replaceText("metadata: {", "metadata: {annotations: {dais.dev/policy: Seed}, ")
		env.installRay(configMap, widgetCRD, seed)
		seed.patchObject(`{spec: {size: 99}}`)
		env.upgradeRay("v2", configMap, widgetCRD, seed.replaceText("size: 1", "size: 2"))
		env.waitForVersion("v2")
		env.applySpec(rayRemoved)
		env.waitForReady()
		env.applySpec(rayManaged)
		env.waitForReady()
		Expect(seed.newFieldReader("{.spec.size}")()).To(Equal("99"))
		seed.deleteObject()
		Consistently(seed.isPresent).Should(BeFalse())
	})
})
