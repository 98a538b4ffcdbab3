package framework

import (
	"context"
	"iter"
	"slices"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// GetPodLogs returns the log of the container of pod that options selects.
func GetPodLogs(ctx context.Context, pod *corev1.Pod, options corev1.PodLogOptions) (string, error) {
	log, err := Clientset.CoreV1().Pods(pod.Namespace).GetLogs(pod.Name, &options).DoRaw(ctx)
	return string(log), err
}

// iterateLogs yields the name and text of every container log in namespaces, including the log from before the last restart.
func iterateLogs(ctx context.Context, namespaces []string) iter.Seq2[string, string] {
	return func(yield func(name, text string) bool) {
		for _, namespace := range namespaces {
			var pods corev1.PodList
			Expect(AdminClient.List(ctx, &pods, client.InNamespace(namespace))).To(Succeed())
			for _, pod := range pods.Items {
				for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
					if !yield(namespace+"."+pod.Name+"."+container.Name, getContainerLog(ctx, &pod, container)) {
						return
					}
				}
			}
		}
	}
}

// getContainerLog returns the log of container, or the API server's error text if the container is waiting or was deleted.
func getContainerLog(ctx context.Context, pod *corev1.Pod, container corev1.ContainerStatus) string {
	readLog := func(previous bool) string {
		text, err := GetPodLogs(ctx, pod, corev1.PodLogOptions{Container: container.Name, Previous: previous})
		if err != nil {
			return err.Error() + "\n"
		}
		return text
	}
	if container.RestartCount > 0 {
		return readLog(true) + readLog(false)
	}
	return readLog(false)
}
