package controlplane

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
)

// PodBehaviour selects the status that the simulated kubelet reports for a pod.
type PodBehaviour string

const (
	// Running is ready immediately. A pod whose restartPolicy is not Always, such as a Job's, succeeds immediately.
	Running PodBehaviour = "Running"
	// Pending is scheduled, with containers that are still being created.
	Pending PodBehaviour = "Pending"
	// NotReady has running containers that fail their readiness probes.
	NotReady PodBehaviour = "NotReady"
	// ImagePullBackOff cannot pull its images.
	ImagePullBackOff PodBehaviour = "ImagePullBackOff"
	// CrashLoopBackOff has containers that repeatedly exit with an error.
	CrashLoopBackOff PodBehaviour = "CrashLoopBackOff"
	// Unschedulable fits on no node.
	Unschedulable PodBehaviour = "Unschedulable"
)

// computePodStatus returns the status that a real scheduler and kubelet would report for pod. Every timestamp is the
// pod's creationTimestamp, so the result is deterministic.
func computePodStatus(pod *corev1.Pod, behaviour PodBehaviour) corev1.PodStatus {
	status := corev1.PodStatus{Phase: corev1.PodPending, QOSClass: pod.Status.QOSClass}
	if behaviour == Unschedulable {
		scheduledCondition := newPodCondition(pod, corev1.PodScheduled, false)
		scheduledCondition.Reason = corev1.PodReasonUnschedulable
		scheduledCondition.Message = "0/1 nodes are available: 1 Insufficient memory."
		status.Conditions = []corev1.PodCondition{scheduledCondition}
		return status
	}

	isCompleted := behaviour == Running && pod.Spec.RestartPolicy != corev1.RestartPolicyAlways
	switch {
	case isCompleted:
		status.Phase = corev1.PodSucceeded
	case behaviour == Running, behaviour == NotReady, behaviour == CrashLoopBackOff:
		status.Phase = corev1.PodRunning
	}
	isReady := behaviour == Running && !isCompleted
	status.Conditions = []corev1.PodCondition{
		newPodCondition(pod, corev1.PodScheduled, true),
		newPodCondition(pod, corev1.PodInitialized, true),
		newPodCondition(pod, corev1.ContainersReady, isReady),
		newPodCondition(pod, corev1.PodReady, isReady),
	}
	for _, container := range pod.Spec.Containers {
		containerStatus := corev1.ContainerStatus{Name: container.Name, Image: container.Image, Ready: isReady}
		switch {
		case isCompleted:
			containerStatus.State.Terminated = &corev1.ContainerStateTerminated{Reason: "Completed"}
		case isReady, behaviour == NotReady:
			containerStatus.State.Running = &corev1.ContainerStateRunning{StartedAt: pod.CreationTimestamp}
		case behaviour == ImagePullBackOff:
			containerStatus.State = newWaitingState(string(behaviour), fmt.Sprintf("Back-off pulling image %q", container.Image))
		case behaviour == CrashLoopBackOff:
			message := fmt.Sprintf("back-off 40s restarting failed container=%s pod=%s_%s(%s)", container.Name, pod.Name, pod.Namespace, pod.UID)
			containerStatus.State = newWaitingState(string(behaviour), message)
			containerStatus.LastTerminationState.Terminated = &corev1.ContainerStateTerminated{Reason: "Error", ExitCode: 1}
			containerStatus.RestartCount = 3
		default:
			containerStatus.State = newWaitingState("ContainerCreating", "")
		}
		status.ContainerStatuses = append(status.ContainerStatuses, containerStatus)
	}
	return status
}

func newPodCondition(pod *corev1.Pod, conditionType corev1.PodConditionType, isTrue bool) corev1.PodCondition {
	status := corev1.ConditionFalse
	if isTrue {
		status = corev1.ConditionTrue
	}
	return corev1.PodCondition{Type: conditionType, Status: status, LastTransitionTime: pod.CreationTimestamp}
}

func newWaitingState(reason, message string) corev1.ContainerState {
	return corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: message}}
}
