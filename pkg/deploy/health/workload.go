// Package health computes whether a workload has rolled out, and diagnoses why its pods are not ready.
package health

import (
	"fmt"

	kstatus "github.com/fluxcd/cli-utils/pkg/kstatus/status"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/object"
)

// State is the health of a workload or a pod. The zero value is a workload whose status has not been observed.
type State struct {
	Healthy bool
	// Cause is nil if the object is healthy, or is progressing with no known fault.
	Cause *conditions.StatusError
	// PodSelector selects a workload's pods.
	PodSelector labels.Selector
	// MissingReplicas is set if a workload has fewer pods than desired, and only its Events give the cause.
	MissingReplicas bool
	// ScaledToZero is set if a workload's spec requests no pods.
	ScaledToZero bool
	// DeadlineExceeded is set if a Deployment has made no progress within its progress deadline.
	DeadlineExceeded bool
	// UnreadyContainer names a container of a pod that is running, but fails its readiness or startup probe.
	UnreadyContainer string
}

// IsWorkload reports whether objects of kind have a rollout that readiness depends on.
func IsWorkload(kind schema.GroupKind) bool {
	return object.GetPodTemplatePath(kind) != nil && kind != object.CronJob
}

// Compute returns the state of a workload or a pod, and false for any other kind.
func Compute(obj *unstructured.Unstructured) (State, bool) {
	switch kind := obj.GroupVersionKind().GroupKind(); {
	case kind == object.Pod:
		return computePodHealth(obj), true
	case IsWorkload(kind):
		return computeWorkloadHealth(obj, kind), true
	default:
		return State{}, false
	}
}

func computeWorkloadHealth(workload *unstructured.Unstructured, kind schema.GroupKind) State {
	getStatusCount := func(field string) int64 { return object.Get[int64](workload.Object, "status", field) }
	state := State{PodSelector: getPodSelector(workload), ScaledToZero: object.Get[any](workload.Object, "spec", "replicas") == int64(0)}
	if kind != object.Job && getStatusCount("observedGeneration") != workload.GetGeneration() {
		return state
	}
	result, err := kstatus.Compute(workload)
	state.Healthy = err == nil && result.Status == kstatus.CurrentStatus

	switch kind {
	case object.Deployment:
		state.DeadlineExceeded = err == nil && result.Status == kstatus.FailedStatus
		if failure := findCondition(workload, "ReplicaFailure", "True"); failure != nil {
			state.Cause = DiagnosePodCreation(object.Get[string](failure, "message"))
		} else if object.Get[bool](workload.Object, "spec", "paused") {
			state.Cause = newCause(conditions.WorkloadFailed, "its rollout is paused; run kubectl rollout resume")
		}
	case object.StatefulSet:
		// kstatus reports a StatefulSet with the OnDelete strategy as current even if no pod is ready.
		desiredReplicas := object.Get[int64](workload.Object, "spec", "replicas")
		state.Healthy = state.Healthy && getStatusCount("availableReplicas") >= desiredReplicas
		state.MissingReplicas = getStatusCount("replicas") < desiredReplicas
	case object.DaemonSet:
		state.MissingReplicas = getStatusCount("currentNumberScheduled") < getStatusCount("desiredNumberScheduled")
	case object.Job:
		// kstatus reports a Job as current once it has started.
		state.Healthy = findCondition(workload, "Complete", "True") != nil
		state.MissingReplicas = getStatusCount("active") == 0
		if failure := findCondition(workload, "Failed", "True"); failure != nil {
			state.Cause = newCause(conditions.WorkloadFailed,
				"it failed (%s); read its pods' logs, then delete it to run it again", failure["reason"])
		}
	}
	return state
}

// DiagnoseDeadline returns the cause for a workload that exceeded its progress deadline. unreadyContainer may be empty.
func DiagnoseDeadline(unreadyContainer string) *conditions.StatusError {
	if unreadyContainer == "" {
		return newCause(conditions.WorkloadFailed, "ProgressDeadlineExceeded: its pods did not become ready; run kubectl describe on them")
	}
	return newCause(conditions.WorkloadFailed,
		"ProgressDeadlineExceeded: container %s is running, but does not pass its readiness probe; read its log and its pod's Events",
		unreadyContainer)
}

// NewRolloutError returns the error for an unhealthy workload. cause may be nil.
func NewRolloutError(workload object.Ref, cause *conditions.StatusError) conditions.StatusError {
	if cause == nil {
		return conditions.NewStatusErrorf(conditions.Progressing,
			"%s has not rolled out: not all of its pods are up to date and ready; if this persists, run kubectl describe on it and its pods",
			workload)
	}
	rolloutErr := *cause
	rolloutErr.Message = fmt.Sprintf("%s has not rolled out: %s", workload, cause.Message)
	return rolloutErr
}

func newCause(reason conditions.Reason, format string, args ...any) *conditions.StatusError {
	return new(conditions.NewStatusErrorf(reason, format, args...))
}

func findCondition(obj *unstructured.Unstructured, conditionType, status string) object.Fields {
	for _, condition := range object.GetItems(obj.Object, "status", "conditions") {
		if condition["type"] == conditionType && condition["status"] == status {
			return condition
		}
	}
	return nil
}

func getPodSelector(workload *unstructured.Unstructured) labels.Selector {
	var labelSelector metav1.LabelSelector
	fields := object.Get[object.Fields](workload.Object, "spec", "selector")
	if runtime.DefaultUnstructuredConverter.FromUnstructured(fields, &labelSelector) == nil {
		if selector, err := metav1.LabelSelectorAsSelector(&labelSelector); err == nil {
			return selector
		}
	}
	return labels.Nothing()
}
