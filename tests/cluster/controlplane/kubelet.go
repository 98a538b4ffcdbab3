package controlplane

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

// Kubelet simulates the scheduler, the kubelet and a volume provisioner by writing the status of pods and
// PersistentVolumeClaims. The status of every workload is written by the real kube-controller-manager.
//
// Pods get no IP address and no node. Therefore nothing can connect to them, the API server removes a deleted pod
// immediately, and a running pod can still become Unschedulable.
type Kubelet struct {
	client            kubernetes.Interface
	behaviourSelector atomic.Pointer[func(*corev1.Pod) PodBehaviour]
	podController     *controller[*corev1.Pod]
	stopControllers   func()
}

// SetBehaviour makes selectBehaviour determine the status of every current and future pod that has not terminated.
// If it is nil, all pods are Running. It is called from another goroutine and must not modify the pod.
func (k *Kubelet) SetBehaviour(selectBehaviour func(*corev1.Pod) PodBehaviour) {
	k.behaviourSelector.Store(&selectBehaviour)
	k.podController.enqueueAll()
}

func startKubelet(ctx context.Context, config *rest.Config) (*Kubelet, error) {
	client, err := kubernetes.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	// The DaemonSet controller creates no pod unless a node exists.
	node := &corev1.Node{Name: "simulated", Labels: map[string]string{corev1.LabelOSStable: "linux"}}
	if _, err := client.CoreV1().Nodes().Create(ctx, node, metav1.CreateOptions{}); err != nil {
		return nil, fmt.Errorf("creating Node %q: %w", node.Name, err)
	}

	k := &Kubelet{client: client}
	k.podController, err = newController(coreinformers.NewPodInformer(client, metav1.NamespaceAll, 0, nil), k.syncPod)
	if err != nil {
		return nil, err
	}
	pvcController, err := newController(coreinformers.NewPersistentVolumeClaimInformer(client, metav1.NamespaceAll, 0, nil), k.syncPVC)
	if err != nil {
		return nil, err
	}
	k.SetBehaviour(nil)

	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var workers sync.WaitGroup
	workers.Go(func() { k.podController.runWorker(ctx) })
	workers.Go(func() { pvcController.runWorker(ctx) })
	k.stopControllers = func() {
		cancel()
		workers.Wait()
	}
	return k, nil
}

func (k *Kubelet) syncPod(ctx context.Context, pod *corev1.Pod) error {
	podClient := k.client.CoreV1().Pods(pod.Namespace)
	if pod.DeletionTimestamp != nil {
		// Only a pod that sets spec.nodeName gets a grace period.
		return podClient.Delete(ctx, pod.Name, metav1.DeleteOptions{
			GracePeriodSeconds: new(int64(0)),
			Preconditions:      metav1.NewUIDPreconditions(string(pod.UID)),
		})
	}
	if pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed {
		return nil
	}
	behaviour := Running
	if selectBehaviour := *k.behaviourSelector.Load(); selectBehaviour != nil {
		behaviour = selectBehaviour(pod)
	}
	status := computePodStatus(pod, behaviour)
	if equality.Semantic.DeepEqual(status, pod.Status) {
		return nil
	}
	pod = pod.DeepCopy()
	pod.Status = status
	_, err := podClient.UpdateStatus(ctx, pod, metav1.UpdateOptions{})
	return err
}

func (k *Kubelet) syncPVC(ctx context.Context, pvc *corev1.PersistentVolumeClaim) error {
	if pvc.Status.Phase == corev1.ClaimBound {
		return nil
	}
	pvc = pvc.DeepCopy()
	pvc.Status = corev1.PersistentVolumeClaimStatus{
		Phase:       corev1.ClaimBound,
		AccessModes: pvc.Spec.AccessModes,
		Capacity:    pvc.Spec.Resources.Requests,
	}
	_, err := k.client.CoreV1().PersistentVolumeClaims(pvc.Namespace).UpdateStatus(ctx, pvc, metav1.UpdateOptions{})
	return err
}
