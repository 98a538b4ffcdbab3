package components

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/deploy"
	"github.com/dais-platform/dais/pkg/object"
	"github.com/dais-platform/dais/pkg/render"
	"github.com/dais-platform/dais/pkg/revision"
)

// ReconcileComponent makes progress toward the component's spec, and updates its status fields other than the conditions.
func (r *InstanceReconciler) ReconcileComponent(ctx context.Context, component componentsv1.Component) Outcome {
	state, status := component.GetComponentSpec().ManagementState, component.GetComponentStatus()
	if state == commonv1.Managed && component.GetDeletionTimestamp() != nil {
		state = commonv1.Removed
	}
	// A spec edit restarts a removal, so that it checks for custom resources again.
	if state != commonv1.Removed || status.ObservedGeneration != component.GetGeneration() {
		status.RemovalState = ""
	}
	if state == commonv1.Managed {
		return r.reconcileManaged(ctx, component)
	}
	// The other states work from the inventory alone.
	if len(status.Inventory) == 0 {
		recovered, err := r.RecoverInventory(ctx, component.GetComponentSpec().ApplicationsNamespace)
		if err != nil {
			return newErrorOutcome(err)
		}
		status.Inventory = recovered
	}
	if state == commonv1.Unmanaged {
		return r.reconcileUnmanaged(ctx, component)
	}
	return r.reconcileRemoved(ctx, component)
}

// reconcileManaged applies the desired revision or, while that is blocked, maintains the last one that was Ready.
func (r *InstanceReconciler) reconcileManaged(ctx context.Context, component componentsv1.Component) Outcome {
	spec, status := component.GetComponentSpec(), component.GetComponentStatus()
	outcome := newOutcome(deploy.Result{}, conditions.Available, "every object is applied and every workload has rolled out")
	rendered, err := r.renderComponent(ctx, render.Input{Spec: spec, Options: component.GetOptions()})
	syncResult := deploy.Result{Errors: []error{err}, Blocked: true}
	if err == nil {
		syncResult = r.syncObjects(ctx, component, rendered.Objects)
	}
	outcome.addResult(syncResult)
	if syncResult.Blocked {
		outcome.addResult(r.maintainLastRevision(ctx, component))
		return outcome
	}

	desired := revision.New(r.config.Source, spec, component.GetOptions())
	status.LastAttemptedRevision = desired.ID
	if len(outcome.Errors) > 0 {
		return outcome
	}
	if err := r.saveRevision(ctx, component, desired); err != nil {
		outcome.Errors = append(outcome.Errors, err)
		return outcome
	}
	status.Version, status.URL = rendered.Version, rendered.URL
	outcome.ReadyResult.RequeueAfter = r.getTimeUntilRenewal()
	return outcome
}

func (r *InstanceReconciler) renderComponent(ctx context.Context, input render.Input) (render.Result, error) {
	clusterInfo, err := r.getClusterInfo(ctx, input)
	if err != nil {
		return render.Result{}, err
	}
	return r.renderer.Render(input, clusterInfo)
}

// syncObjects applies the desired objects, and updates the inventory in the status.
func (r *InstanceReconciler) syncObjects(ctx context.Context, component componentsv1.Component, objects []object.Object) deploy.Result {
	options := r.newSyncOptions(component)
	// The DataScienceCluster orders upgrades through spec.revision. A component without that owner does not wait.
	if component.GetComponentSpec().Revision != r.config.Source.GetDigest() && metav1.GetControllerOf(component) != nil {
		options.Mode = deploy.ModeRepairOnly
	}
	result := r.deployer.Sync(ctx, objects, options)
	component.GetComponentStatus().Inventory = result.Inventory
	if options.Mode == deploy.ModeRepairOnly {
		result.Errors = append(result.Errors,
			conditions.NewStatusErrorf(conditions.Progressing, "new manifests wait until the component's dependencies are Ready"))
	}
	return result
}

// reconcileRemoved deletes the component's objects, unless custom resources still depend on them.
func (r *InstanceReconciler) reconcileRemoved(ctx context.Context, component componentsv1.Component) Outcome {
	owner, status := r.newOwner(component), component.GetComponentStatus()
	blockingResources, err := r.listBlockingResources(ctx, component)
	if err != nil {
		return newErrorOutcome(err)
	}
	status.RemovalState = commonv1.RemovalInProgress
	if len(blockingResources) > 0 {
		status.RemovalState = commonv1.RemovalBlocked
	}

	var outcome Outcome
	switch {
	case len(blockingResources) == 0 || r.options.DryRun:
		removalResult := r.deployer.Remove(ctx, owner)
		status.Inventory = removalResult.Inventory
		outcome = newOutcome(removalResult, conditions.Removed, "every object is deleted, except those that hold or define data")
	case !owner.Deleting:
		// The component is in use, so it is still repaired. A deleted owner, however, must not create objects.
		outcome = r.reconcileManaged(ctx, component)
	}
	outcome.BlockingResources = blockingResources
	return outcome
}

// listBlockingResources names the custom resources for which the removal must not start. One in progress is never blocked.
func (r *InstanceReconciler) listBlockingResources(ctx context.Context, component componentsv1.Component) ([]string, error) {
	status := component.GetComponentStatus()
	if component.GetComponentSpec().RemovalPolicy == commonv1.Force || status.RemovalState == commonv1.RemovalInProgress ||
		!r.HasOwnedObjects(ctx, component) {
		return nil, nil
	}
	return r.deployer.ListForeignCustomResources(ctx, status.Inventory)
}
