package health

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/object"
)

// These patterns match the parts of Kubernetes' messages that name one pod, and so differ on each attempt.
var (
	podIdentityPattern = regexp.MustCompile(` \(pod: .*\)$`)
	rejectedPodPattern = regexp.MustCompile(`^.*"[^"]*" is forbidden: `)
)

// computePodHealth diagnoses a pod. The kubelet cycles through several states for one fault and counts its attempts, so
// the cause uses only the fields that stay constant.
func computePodHealth(pod *unstructured.Unstructured) State {
	if pod.GetDeletionTimestamp() != nil || findCondition(pod, "Ready", "True") != nil {
		return State{Healthy: true}
	}
	if unscheduled := findCondition(pod, "PodScheduled", "False"); unscheduled != nil {
		return State{Cause: newCause(conditions.Unschedulable,
			"a pod cannot be scheduled (%s); free or add a node, or change its placement or requests", unscheduled["message"])}
	}
	var state State
	for _, fieldPrefix := range []string{"initContainer", "container"} {
		specs := object.GetItems(pod.Object, "spec", fieldPrefix+"s")
		for _, status := range object.GetItems(pod.Object, "status", fieldPrefix+"Statuses") {
			i := slices.IndexFunc(specs, func(spec object.Fields) bool { return spec["name"] == status["name"] })
			if i < 0 || object.Get[bool](status, "ready") {
				continue
			}
			if cause := diagnoseContainer(specs[i], status); cause != nil {
				return State{Cause: cause}
			}
			if fieldPrefix == "container" && object.Get[object.Fields](status, "state", "running") != nil {
				state.UnreadyContainer = object.Get[string](status, "name")
			}
		}
	}
	return state
}

func diagnoseContainer(spec, status object.Fields) *conditions.StatusError {
	waiting := object.Get[object.Fields](status, "state", "waiting")
	switch waiting["reason"] {
	case "ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull":
		return newCause(conditions.ImagePullFailed,
			"container %s cannot pull the image %s; check its name, the registry mirrors and the pull secrets", spec["name"], spec["image"])
	case "CreateContainerConfigError":
		return newCause(conditions.WorkloadFailed, "container %s cannot start (%s); create the missing configuration",
			spec["name"], podIdentityPattern.ReplaceAllString(object.Get[string](waiting, "message"), ""))
	}
	terminated := object.Get[object.Fields](status, "lastState", "terminated")
	if terminated == nil && waiting["reason"] != "CrashLoopBackOff" {
		return nil
	}
	details := ""
	if terminated != nil {
		details = fmt.Sprintf(" (%s, exit code %d)", object.Get[string](terminated, "reason"), object.Get[int64](terminated, "exitCode"))
	}
	// With FallbackToLogsOnError the message is the end of the log, which may contain secrets.
	message := object.Get[string](terminated, "message")
	if message != "" && spec["terminationMessagePolicy"] == "File" && terminated["reason"] == "Error" {
		details += ": " + strings.TrimSpace(message)
	}
	return newCause(conditions.CrashLoop, "container %s keeps crashing%s; read its log with kubectl logs --previous", spec["name"], details)
}

// DiagnosePodCreation returns the cause for a workload controller's FailedCreate message, which has no structured form.
func DiagnosePodCreation(message string) *conditions.StatusError {
	message = rejectedPodPattern.ReplaceAllString(message, "")
	if strings.Contains(message, "quota") {
		return newCause(conditions.QuotaExceeded, "its pods are rejected (%s); raise the quota or change the workload's resources", message)
	}
	return newCause(conditions.PodsRejected, "its pods are rejected (%s); change that policy or the workload's settings", message)
}
