package integration_test

import (
	"net/http"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	eventsv1 "k8s.io/api/events/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/internal/operator"
)

// listInventoryUIDs returns the UIDs in the status.inventory of all of Dais's custom resources, of any kind.
func listInventoryUIDs() []string {
	GinkgoHelper()
	var uids []string
	for kind := range scheme.Scheme.AllKnownTypes() {
		if !strings.HasSuffix(kind.Group, ".dais.dev") || !strings.HasSuffix(kind.Kind, "List") {
			continue
		}
		owners := &unstructured.UnstructuredList{}
		owners.SetGroupVersionKind(kind)
		Expect(adminClient.List(ctx, owners)).To(Succeed())
		for _, owner := range owners.Items {
			for _, entry := range getNestedMaps(owner.Object, "status", "inventory") {
				uid, _ := entry["uid"].(string)
				uids = append(uids, uid)
			}
		}
	}
	return uids
}

// readObject returns the live object with the kind, namespace and name of obj.
func readObject(obj *unstructured.Unstructured) *unstructured.Unstructured {
	GinkgoHelper()
	// A later release may stop serving the version of obj.
	mapping, err := adminClient.RESTMapper().RESTMapping(obj.GroupVersionKind().GroupKind())
	Expect(err).NotTo(HaveOccurred())
	liveObject := &unstructured.Unstructured{}
	liveObject.SetGroupVersionKind(mapping.GroupVersionKind)
	Expect(adminClient.Get(ctx, client.ObjectKeyFromObject(obj), liveObject)).To(Succeed())
	return liveObject
}

// testdata/release-0.1.0/README.md describes the fixture and its limits.
var _ = Describe("An upgrade from release 0.1.0", func() {
	BeforeEach(func() {
		startDedicatedControlPlane()
		SetDefaultEventuallyTimeout(5 * time.Minute)
		DeferCleanup(SetDefaultEventuallyTimeout, defaultTimeout)
	})

	It("recreates nothing, and deletes only the policy that a more general one replaces", func() {
		const replacedPolicyName = "kserve-huggingface-gpu"
		By("restoring the stored state")
		restoredObjects := restoreRelease("testdata/release-0.1.0/objects.jsonl")
		reconcileCounters := []func() float64{newReconcileCounter("datasciencecluster")}
		for key := range getCluster().Status.Components {
			reconcileCounters = append(reconcileCounters, newReconcileCounter(key))
		}
		for _, obj := range restoredObjects {
			if obj.GetKind() == "Deployment" {
				Eventually(func() []map[string]any { return getNestedMaps(readObject(obj).Object, "status", "conditions") }).
					Should(ContainElement(HaveKeyWithValue("reason", "NewReplicaSetAvailable")), formatObjectName(obj))
			}
		}
		originalCluster, originalInventoryUIDs := clusterCR.getLiveObject(), listInventoryUIDs()
		Expect(originalInventoryUIDs).NotTo(BeEmpty())

		By("running this build")
		listRequests := env.recordRequests()
		env.stopOperator = env.runOperator(operator.Options{})
		// The restored status is already Ready, so Ready counts only after every controller has reconciled and become idle.
		for _, countReconciles := range reconcileCounters {
			Eventually(countReconciles).WithPolling(200 * time.Millisecond).Should(BeNumerically(">", 0))
		}
		env.waitForIdle()
		env.waitForReady()
		env.waitForIdle()
		Expect(isReady()).To(BeTrue())

		By("comparing the state")
		Expect(listRequests()).NotTo(ContainElement(And(HavePrefix(http.MethodDelete), Not(ContainSubstring("/"+replacedPolicyName)))))
		for _, obj := range restoredObjects {
			if obj.GetName() == replacedPolicyName {
				originalInventoryUIDs = slices.DeleteFunc(originalInventoryUIDs, func(uid string) bool { return uid == string(obj.GetUID()) })
				continue
			}
			liveObject := readObject(obj)
			Expect(liveObject.GetUID()).To(Equal(obj.GetUID()), "%s was recreated", formatObjectName(obj))
			Expect(liveObject.GetDeletionTimestamp()).To(BeNil(), "%s is being deleted", formatObjectName(obj))
		}
		Expect(listInventoryUIDs()).To(ContainElements(originalInventoryUIDs))
		var events eventsv1.EventList
		Expect(adminClient.List(ctx, &events)).To(Succeed())
		Expect(events.Items).NotTo(ContainElement(And(
			HaveField("Reason", BeElementOf("Pruned", "Recreated", "Adopted")), HaveField("Note", Not(ContainSubstring(replacedPolicyName))))))
		cluster := clusterCR.getLiveObject()
		Expect(cluster.Object["spec"]).To(Equal(originalCluster.Object["spec"]))
		Expect(cluster.GetGeneration()).To(Equal(originalCluster.GetGeneration()))
	})
})
