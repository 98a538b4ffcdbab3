package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/tests/cluster/controlplane"
)

// A step produces one row of a table. The operator is idle before and after it.
type step struct {
	name, title string
	measure     measureFunc
	isSlow      bool
}

type (
	// A measureFunc performs an operation and returns its sample.
	measureFunc func(context.Context, *trial) (sample, error)
	// A timedOperation performs an operation and returns only its duration.
	timedOperation func(context.Context, *trial) (time.Duration, error)
)

// Steps that apply to any operator.
var (
	installStep      = step{name: "install", title: "Install to Ready", measure: newMeasureFunc(timeInstall)}
	baselineStep     = step{name: installStep.name, title: installStep.title, measure: measureBaseline}
	steadyStateStep  = step{name: "steady-state", title: "Steady state for 60 s", measure: newMeasureFunc(timeSteadyState), isSlow: true}
	repairEditStep   = newRepairStep("repair-edit", "Repair an edited object", editRules)
	repairDeleteStep = newRepairStep("repair-delete", "Repair a deleted object", deleteObject)
	outageStep       = step{name: "outage", title: "Report an outage on the cluster CR", measure: measureOutage}
	restartStep      = step{name: "restart", title: "Restart with no changes", measure: measureRestart}
	removeStep       = step{name: "remove", title: "Remove all components", measure: newMeasureFunc(timeRemoval)}
)

// newMeasureFunc combines the duration of operation with the operator's resource usage.
func newMeasureFunc(operation timedOperation) measureFunc {
	return func(ctx context.Context, t *trial) (sample, error) {
		duration, err := operation(ctx, t)
		if err != nil {
			return sample{}, err
		}
		return t.collectSample(ctx, duration)
	}
}

// timeInstall excludes the operator's startup from the duration but not from the resource usage, because one operator
// may do at startup what another does on demand.
func timeInstall(ctx context.Context, t *trial) (time.Duration, error) {
	if _, err := t.restartOperator(); err != nil {
		return 0, err
	}
	if _, err := t.waitUntilIdle(ctx); err != nil {
		return 0, err
	}
	clusterCR := t.operator.buildClusterCR(stateManaged)
	timeToReady, err := t.timeUntilMatch(ctx, clusterCR, isReady, func() error { return t.client.Create(ctx, clusterCR) })
	if err != nil {
		return 0, err
	}
	readyTime := time.Now()
	if err := controlplane.WaitForCRDsServed(ctx, t.client.RESTMapper(), t.expectedObjects...); err != nil {
		return 0, err
	}
	duration := timeToReady + time.Since(readyTime)
	// Verify that every expected object exists, because skipping objects would shorten the duration.
	_, err = t.listOwnedObjects(ctx)
	return duration, err
}

func measureBaseline(ctx context.Context, t *trial) (sample, error) {
	result, err := t.recordAdminRequests(func() (sample, error) {
		startTime := time.Now()
		err := controlplane.ApplyObjects(ctx, t.controlPlane.Config, t.expectedObjects...)
		return sample{duration: time.Since(startTime)}, err
	})
	// The only read requests are the benchmark's discovery polling.
	result.requests = slices.DeleteFunc(result.requests, func(request controlplane.Request) bool { return !request.IsWrite() })
	return result, err
}

// timeSteadyState waits for one minute, less the idlePeriod that collectSample adds.
func timeSteadyState(ctx context.Context, _ *trial) (time.Duration, error) {
	select {
	case <-time.After(time.Minute - idlePeriod):
		return time.Minute, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}

// newRepairStep calls injectDrift on a ClusterRole, because every subject has one and no other controller reacts to it.
func newRepairStep(name, title string, injectDrift func(context.Context, client.Client, client.Object) error) step {
	return step{name: name, title: title, measure: newMeasureFunc(func(ctx context.Context, t *trial) (time.Duration, error) {
		role, err := t.findExpectedObject("ClusterRole", "rules")
		if err != nil {
			return 0, err
		}
		expectedRules := role.Object["rules"]
		isRepaired := func(liveRole *unstructured.Unstructured) bool {
			return equality.Semantic.DeepEqual(liveRole.Object["rules"], expectedRules)
		}
		return t.timeUntilMatch(ctx, role, isRepaired, func() error { return injectDrift(ctx, t.client, role) })
	})}
}

func editRules(ctx context.Context, kubeClient client.Client, role client.Object) error {
	patch := `{"rules": [{"apiGroups": [""], "resources": ["edited"], "verbs": ["get"]}]}`
	return kubeClient.Patch(ctx, role, client.RawPatch(types.MergePatchType, []byte(patch)))
}

func deleteObject(ctx context.Context, kubeClient client.Client, object client.Object) error {
	return kubeClient.Delete(ctx, object)
}

// measureOutage crashes a Deployment's pods. The duration starts when the Deployment reports Available=False.
func measureOutage(ctx context.Context, t *trial) (sample, error) {
	deployment, err := t.findExpectedObject("Deployment", "spec")
	if err != nil {
		return sample{}, err
	}
	crashPods := func() error {
		t.controlPlane.Kubelet.SetBehaviour(func(pod *corev1.Pod) controlplane.PodBehaviour {
			if strings.HasPrefix(pod.Name, deployment.GetName()+"-"+pod.Labels["pod-template-hash"]) {
				return controlplane.CrashLoopBackOff
			}
			return controlplane.Running
		})
		return nil
	}
	restorePods := func() error {
		t.controlPlane.Kubelet.SetBehaviour(nil)
		return nil
	}
	duration, err := t.timeUntilMatch(ctx, t.operator.clusterCR, hasCondition("Ready", "status", "False"), func() error {
		_, err := t.timeUntilMatch(ctx, deployment, hasCondition("Available", "status", "False"), crashPods)
		return err
	})
	if err != nil {
		return sample{}, err
	}
	result, err := t.collectSample(ctx, duration)
	if err != nil {
		return sample{}, err
	}

	if _, err := t.timeUntilMatch(ctx, t.operator.clusterCR, isReady, restorePods); err != nil {
		return sample{}, err
	}
	_, err = t.collectSample(ctx, 0) // Discards the resource usage of the recovery.
	return result, err
}

// measureRestart measures the time from the start of the new process to its last request.
func measureRestart(ctx context.Context, t *trial) (sample, error) {
	startTime, err := t.restartOperator()
	if err != nil {
		return sample{}, err
	}
	result, err := t.collectSample(ctx, 0)
	if err != nil {
		return sample{}, err
	}
	for _, request := range result.requests {
		result.duration = max(result.duration, request.Time.Sub(startTime))
	}
	clusterCR := t.operator.clusterCR.DeepCopy()
	if err := t.client.Get(ctx, client.ObjectKeyFromObject(clusterCR), clusterCR); err != nil {
		return sample{}, err
	}
	if len(result.requests) == 0 || !isReady(clusterCR) {
		return sample{}, fmt.Errorf("the restarted operator became idle after %d requests, before reconciling %s %q to Ready",
			len(result.requests), clusterCR.GetKind(), clusterCR.GetName())
	}
	return result, nil
}

// timeRemoval waits for the deletion of the objects that have an owner reference. Others, such as CRDs, are retained.
func timeRemoval(ctx context.Context, t *trial) (time.Duration, error) {
	ownedObjects, err := t.listOwnedObjects(ctx)
	if err != nil {
		return 0, err
	}
	if err := t.patchClusterCR(ctx, t.operator.buildClusterCR(stateRemoved).Object); err != nil {
		return 0, err
	}
	startTime := time.Now()
	for _, object := range ownedObjects {
		err := wait.PollUntilContextCancel(ctx, 20*time.Millisecond, true, func(ctx context.Context) (bool, error) {
			err := t.client.Get(ctx, client.ObjectKeyFromObject(object), object)
			return apierrors.IsNotFound(err), client.IgnoreNotFound(err)
		})
		if err != nil {
			return 0, fmt.Errorf("waiting for the deletion of %s %q: %w", object.Kind, object.Name, err)
		}
	}
	return time.Since(startTime), nil
}
