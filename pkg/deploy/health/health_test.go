package health_test

import (
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/deploy/health"
)

func computeState(t *testing.T, manifest string) health.State {
	t.Helper()
	var obj unstructured.Unstructured
	NewWithT(t).Expect(yaml.Unmarshal([]byte("{metadata: {generation: 2}, "+manifest+"}"), &obj)).To(Succeed())
	state, _ := health.Compute(&obj)
	return state
}

func TestWorkloadIsHealthyOnlyAfterCompleteRollout(t *testing.T) {
	const (
		deployment = "apiVersion: apps/v1, kind: Deployment, spec: {replicas: 3}, " +
			"status: {readyReplicas: 3, conditions: [{type: Available, status: 'True'}], "
		statefulSet = "apiVersion: apps/v1, kind: StatefulSet, spec: {replicas: 1, updateStrategy: {rollingUpdate: {partition: 0}}}, " +
			"status: {readyReplicas: 1, "
		onDeleteSet = "apiVersion: apps/v1, kind: StatefulSet, spec: {replicas: 1, updateStrategy: {type: OnDelete}}, status: {"
		job         = "apiVersion: batch/v1, kind: Job, status: {startTime: '2026-01-01T00:00:00Z', "
	)
	for manifest, expectHealthy := range map[string]bool{
		deployment + "observedGeneration: 2, replicas: 3, updatedReplicas: 3, availableReplicas: 3}":  true,
		deployment + "observedGeneration: 1, replicas: 3, updatedReplicas: 3, availableReplicas: 3}":  false,
		deployment + "observedGeneration: 2, replicas: 3, updatedReplicas: 3, availableReplicas: 1}":  false,
		deployment + "observedGeneration: 2, replicas: 3, updatedReplicas: 2, availableReplicas: 3}":  false,
		deployment + "observedGeneration: 2, replicas: 4, updatedReplicas: 3, availableReplicas: 3}":  false,
		statefulSet + "observedGeneration: 2, replicas: 1, updatedReplicas: 1, availableReplicas: 1}": true,
		statefulSet + "observedGeneration: 2, replicas: 1, availableReplicas: 1}":                     false,
		onDeleteSet + "observedGeneration: 2, replicas: 1, updatedReplicas: 1}":                       false,
		job + "active: 1}": false,
		job + "conditions: [{type: Complete, status: 'True'}]}": true,
	} {
		NewWithT(t).Expect(computeState(t, manifest).Healthy).To(Equal(expectHealthy), manifest)
	}
}

func TestCauseIsConstantAcrossKubeletStates(t *testing.T) {
	const lastState = ", lastState: {terminated: {reason: Error, exitCode: 1, message: hunter2}}"
	const pod = "apiVersion: v1, kind: Pod, spec: {initContainers: [{name: c, image: i, terminationMessagePolicy: FallbackToLogsOnError}]}, "
	for expectedReason, containerStates := range map[conditions.Reason][]string{
		conditions.ImagePullFailed: {"{waiting: {reason: ErrImagePull, message: a}}", "{waiting: {reason: ImagePullBackOff, message: b}}"},
		conditions.CrashLoop:       {"{waiting: {reason: CrashLoopBackOff, message: back-off 10s}}" + lastState, "{running: {}}" + lastState},
	} {
		causes := map[conditions.StatusError]bool{}
		for _, containerState := range containerStates {
			causes[*computeState(t, pod+"status: {initContainerStatuses: [{name: c, state: "+containerState+"}]}").Cause] = true
		}
		NewWithT(t).Expect(causes).To(SatisfyAll(HaveLen(1),
			HaveKey(SatisfyAll(HaveField("Reason", expectedReason), HaveField("Message", Not(ContainSubstring("hunter2")))))))
	}
}
