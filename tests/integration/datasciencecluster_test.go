package integration_test

import (
	"fmt"
	"strings"

	"github.com/fluxcd/cli-utils/pkg/kstatus/status"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/tests/cluster/controlplane"
)

// tryApplySpec applies the cluster CR with this spec, validated strictly, as kubectl does.
func (env *testEnvironment) tryApplySpec(spec string) error {
	obj := clusterCR.replaceText("}}", "}, spec: {applicationsNamespace: NS, "+spec+"}}").parseObject()
	return adminClient.Apply(ctx, client.ApplyConfigurationFromUnstructured(obj), client.ForceOwnership)
}

func (env *testEnvironment) applySpec(spec string) {
	GinkgoHelper()
	Expect(env.tryApplySpec(spec)).To(Succeed())
}

// getCluster reads the cluster CR, and checks the invariants of its status.
func getCluster() *platformv1.DataScienceCluster {
	GinkgoHelper()
	var cluster platformv1.DataScienceCluster
	if obj := clusterCR.getLiveObject(); obj != nil {
		Expect(runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &cluster)).To(Succeed())
		checkInvariants(obj, &cluster)
	}
	return &cluster
}

func checkInvariants(obj *unstructured.Unstructured, cluster *platformv1.DataScienceCluster) {
	GinkgoHelper()
	result, expectedStatus := conditions.GetResult(cluster.Status.Conditions, cluster.Generation), status.InProgressStatus
	switch {
	case cluster.DeletionTimestamp != nil:
		expectedStatus = status.TerminatingStatus
	case result.Ready:
		expectedStatus = status.CurrentStatus
	case result.IsStalled():
		expectedStatus = status.FailedStatus
	}
	Expect(status.Compute(obj)).To(HaveField("Status", expectedStatus), "kstatus computes a different status")
	for _, condition := range cluster.Status.Conditions {
		Expect(condition.ObservedGeneration).To(Equal(cluster.Status.ObservedGeneration))
		if result.Ready && strings.HasSuffix(condition.Type, conditions.Ready) {
			Expect(condition.Status).To(BeEquivalentTo("True"), "Ready is True while %s is not", condition.Type)
		}
	}
}

// newConditionReader returns a function that formats a condition of the cluster CR as "True Available: message",
// or returns "" if the condition has not observed the current generation.
func newConditionReader(conditionType string) func() string {
	return func() string {
		GinkgoHelper()
		cluster := getCluster()
		condition := meta.FindStatusCondition(cluster.Status.Conditions, conditionType)
		if condition == nil || condition.ObservedGeneration != cluster.Generation {
			return ""
		}
		return fmt.Sprintf("%s %s: %s", condition.Status, condition.Reason, condition.Message)
	}
}

func isReady() bool { return strings.HasPrefix(newConditionReader(conditions.Ready)(), "True") }

func (env *testEnvironment) waitForReady() {
	GinkgoHelper()
	Eventually(newConditionReader(conditions.Ready)).Should(HavePrefix("True"))
}

// waitForVersion waits for an upgrade, which the spec's generation does not show.
func (env *testEnvironment) waitForVersion(version string) {
	GinkgoHelper()
	Eventually(func() string { return getCluster().Status.Components["ray"].Version }).Should(Equal(version))
	env.waitForReady()
}

// waitForNotReady waits until Ready is False for the reason, with a message that has all substrings.
func (env *testEnvironment) waitForNotReady(reason conditions.Reason, substrings ...string) {
	GinkgoHelper()
	matchers := []OmegaMatcher{HavePrefix("False %s:", reason)}
	for _, substring := range substrings {
		matchers = append(matchers, ContainSubstring(env.expandPlaceholders(substring, "ray")))
	}
	Eventually(newConditionReader(conditions.Ready)).Should(SatisfyAll(matchers...))
}

// setPodState sets the simulated state of the pods whose first container's image contains imageSubstring.
func setPodState(imageSubstring string, state controlplane.PodBehaviour) {
	controlPlane.Kubelet.SetBehaviour(func(pod *corev1.Pod) controlplane.PodBehaviour {
		if strings.Contains(pod.Spec.Containers[0].Image, imageSubstring) {
			return state
		}
		return controlplane.Running
	})
}

func restorePods() { controlPlane.Kubelet.SetBehaviour(nil) }
