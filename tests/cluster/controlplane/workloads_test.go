package controlplane_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func newPodTemplate(name string) corev1.PodTemplateSpec {
	return corev1.PodTemplateSpec{
		Labels: map[string]string{"app": name},
		Spec:   corev1.PodSpec{Containers: []corev1.Container{{Name: name, Image: name}}},
	}
}

func newSelector(name string) *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: newPodTemplate(name).Labels}
}

func haveStatusCount(expectedCount int, fieldNames ...string) OmegaMatcher {
	var matchers []OmegaMatcher
	for _, fieldName := range fieldNames {
		matchers = append(matchers, HaveField("Status."+fieldName, BeEquivalentTo(expectedCount)))
	}
	return And(matchers...)
}

func haveTrueCondition(conditionType appsv1.DeploymentConditionType, reason string) OmegaMatcher {
	return HaveField("Status.Conditions", ContainElement(And(
		HaveField("Type", conditionType), HaveField("Status", corev1.ConditionTrue), HaveField("Reason", reason),
	)))
}

// These are the status fields from which kstatus computes that a workload is Current.
var _ = DescribeTable("A workload has a complete status after its creation and after a rolling update",
	func(ctx SpecContext, workload client.Object, beRolledOut OmegaMatcher) {
		adminClient, err := client.New(controlPlane.Config, client.Options{})
		Expect(err).NotTo(HaveOccurred())
		workloadNamespace := &corev1.Namespace{GenerateName: "workload-"}
		Expect(adminClient.Create(ctx, workloadNamespace)).To(Succeed())
		workload.SetNamespace(workloadNamespace.Name)
		getWorkload := func() (client.Object, error) {
			liveWorkload := workload.DeepCopyObject().(client.Object)
			return liveWorkload, adminClient.Get(ctx, client.ObjectKeyFromObject(workload), liveWorkload)
		}

		Expect(adminClient.Create(ctx, workload)).To(Succeed())
		Eventually(getWorkload).Should(And(haveStatusCount(1, "ObservedGeneration"), beRolledOut))

		patch := []byte(`{"spec": {"template": {"metadata": {"annotations": {"example.com/revision": "2"}}}}}`)
		Expect(adminClient.Patch(ctx, workload, client.RawPatch(types.MergePatchType, patch))).To(Succeed())
		Eventually(getWorkload).Should(And(haveStatusCount(2, "ObservedGeneration"), beRolledOut))
	},
	Entry("Deployment",
		&appsv1.Deployment{Name: "api", Spec: appsv1.DeploymentSpec{Selector: newSelector("api"), Template: newPodTemplate("api")}},
		And(
			haveStatusCount(1, "Replicas", "UpdatedReplicas", "ReadyReplicas", "AvailableReplicas"),
			haveTrueCondition(appsv1.DeploymentAvailable, "MinimumReplicasAvailable"),
			haveTrueCondition(appsv1.DeploymentProgressing, "NewReplicaSetAvailable"),
		)),
	Entry("StatefulSet",
		&appsv1.StatefulSet{Name: "db", Spec: appsv1.StatefulSetSpec{Selector: newSelector("db"), Template: newPodTemplate("db")}},
		And(
			haveStatusCount(1, "Replicas", "CurrentReplicas", "UpdatedReplicas", "ReadyReplicas", "AvailableReplicas"),
			HaveField("Status", Satisfy(func(status appsv1.StatefulSetStatus) bool {
				return status.CurrentRevision != "" && status.CurrentRevision == status.UpdateRevision
			})),
		)),
	Entry("DaemonSet",
		&appsv1.DaemonSet{Name: "agent", Spec: appsv1.DaemonSetSpec{Selector: newSelector("agent"), Template: newPodTemplate("agent")}},
		haveStatusCount(1, "DesiredNumberScheduled", "CurrentNumberScheduled", "UpdatedNumberScheduled", "NumberReady", "NumberAvailable")),
)
