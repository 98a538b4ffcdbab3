package e2e_test

import (
	"context"
	"path"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	"github.com/dais-platform/dais/tests/e2e/framework"
	"github.com/dais-platform/dais/tests/e2e/images"
)

var _ = framework.DescribePlatform(Label("platform"), func() {
	It("completes an installation after the leader is killed during it", func(ctx context.Context) {
		framework.EnsurePlatform(ctx)
		expectedInventory := getInventoryAppliedState(ctx)
		framework.DeletePlatform(ctx)
		framework.EditOperator(ctx, func(spec *appsv1.DeploymentSpec) {
			spec.Replicas = new(int32(2))
			spec.Template.Spec.ShareProcessNamespace = new(true) // Lets an ephemeral container signal the operator.
		})

		By("starting an installation whose pods are unschedulable")
		framework.CreatePlatform(ctx, commonv1.Platform{
			Scheduling: commonv1.Scheduling{NodeSelector: map[string]commonv1.LabelValue{framework.ReservedNodeKey: "true"}},
		})
		Eventually(ctx, listComponentDeployments).ShouldNot(BeEmpty())

		By("killing the leader")
		killedLeader := getLeaderIdentity(ctx)
		killOperatorProcess(ctx, killedLeader)
		Expect(meta.IsStatusConditionTrue(framework.GetPlatform(ctx).Status.Conditions, "Ready")).To(BeFalse())

		By("making the pods schedulable")
		framework.LabelNode(ctx)
		framework.WaitForPlatformReady(ctx)
		Expect(getLeaderIdentity(ctx)).NotTo(Equal(killedLeader))
		Expect(getInventoryAppliedState(ctx)).To(BeComparableTo(expectedInventory))
	})
})

// getLeaderIdentity returns the holder identity of the operator's Lease, in the form <pod name>_<process UUID>.
func getLeaderIdentity(ctx context.Context) string {
	var leases coordinationv1.LeaseList
	Expect(framework.AdminClient.List(ctx, &leases, client.InNamespace(framework.OperatorNamespace))).To(Succeed())
	Expect(leases.Items).To(HaveLen(1))
	return *leases.Items[0].Spec.HolderIdentity
}

// killOperatorProcess sends SIGKILL from an ephemeral container. Deleting the pod would let the operator release its Lease.
func killOperatorProcess(ctx context.Context, identity string) {
	podName, _, _ := strings.Cut(identity, "_")
	key, pod := client.ObjectKey{Namespace: framework.OperatorNamespace, Name: podName}, &corev1.Pod{}
	Expect(framework.AdminClient.Get(ctx, key, pod)).To(Succeed())

	// The sender needs the operator's UID: the one that the cluster assigned, or else the image's default.
	securityContext := framework.NewRestrictedSecurityContext()
	if securityContext.RunAsUser = pod.Spec.Containers[0].SecurityContext.RunAsUser; securityContext.RunAsUser == nil {
		securityContext.RunAsUser = new(int64(images.OperatorUID))
	}
	pod.Spec.EphemeralContainers = []corev1.EphemeralContainer{{
		Name: "kill", Image: images.GetReference(images.Shell),
		Command: []string{"sh", "-c", "kill -KILL $(pidof dais)"}, SecurityContext: securityContext,
	}}
	Expect(framework.AdminClient.SubResource("ephemeralcontainers").Update(ctx, pod)).To(Succeed())

	// Check the restart count, because the kubelet may garbage-collect the container before it reports the exit code.
	restartCount := pod.Status.ContainerStatuses[0].RestartCount
	Eventually(ctx, func() ([]corev1.ContainerStatus, error) {
		err := framework.AdminClient.Get(ctx, key, pod)
		return pod.Status.ContainerStatuses, err
	}).Should(ConsistOf(HaveField("RestartCount", BeNumerically(">", restartCount))))
}

// getInventoryAppliedState maps each inventory entry of the selected components to whether it has been applied. It excludes
// per-project objects.
func getInventoryAppliedState(ctx context.Context) map[string]bool {
	isAppliedByPath := map[string]bool{}
	for _, kind := range componentsv1.Kinds {
		if !framework.IsSelected(kind.Key) {
			continue
		}
		component := kind.New()
		Expect(framework.AdminClient.Get(ctx, client.ObjectKey{Name: componentsv1.InstanceName}, component)).To(Succeed())
		for _, entry := range component.GetComponentStatus().Inventory {
			if entry.Namespace == "" || entry.Namespace == commonv1.DefaultApplicationsNamespace {
				isAppliedByPath[path.Join(kind.Key, entry.Kind, entry.Name)] = entry.UID != ""
			}
		}
	}
	return isAppliedByPath
}
