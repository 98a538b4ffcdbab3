package uninstall

import (
	"context"
	"errors"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	componentcontroller "github.com/dais-platform/dais/controllers/components"
	"github.com/dais-platform/dais/controllers/datasciencecluster"
	"github.com/dais-platform/dais/internal/installation"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/reconciler"
)

// Execute performs the plan. It first starts the deletion of Dais's custom resources, after which the operator no longer acts on
// them. Whatever NewPlan reads is deleted after the objects that it describes, so a new plan resumes an interrupted one.
// reportProgress may be called concurrently.
func (p *Plan) Execute(ctx context.Context, reportProgress func(string)) error {
	for _, component := range p.Components {
		for _, change := range component.unmanagedData {
			if err := p.markUnmanaged(ctx, change); err != nil {
				return err
			}
		}
	}
	if p.dsc != nil {
		if err := p.startDeletion(ctx, p.dsc); err != nil {
			return fmt.Errorf("deleting the DataScienceCluster: %w", err)
		}
	}
	for _, component := range p.Components {
		if component.stored == nil {
			continue
		}
		deleteObject := p.startDeletion
		if component.Unmanaged {
			deleteObject = p.orphanDependents
		}
		if err := deleteObject(ctx, component.stored); err != nil {
			return fmt.Errorf("deleting the component object of %s: %w", component.Key, err)
		}
	}
	if err := p.removeComponents(ctx, reportProgress); err != nil {
		return err
	}
	if p.dsc != nil {
		if err := p.finishDeletion(ctx, p.dsc); err != nil {
			return fmt.Errorf("removing the finalizers of the DataScienceCluster: %w", err)
		}
	}
	return p.deleteObjects(ctx, slices.Concat(p.PlatformChanges, p.OperatorChanges), reportProgress)
}

// startDeletion deletes one of Dais's custom resources. A finalizer keeps it readable, and its dependents in place, until
// finishDeletion. An object that is already being deleted accepts no new finalizer, and is kept by the operator's.
func (p *Plan) startDeletion(ctx context.Context, obj client.Object) error {
	err := p.patchFinalizers(ctx, obj, func() bool {
		return obj.GetDeletionTimestamp() == nil && controllerutil.AddFinalizer(obj, reconciler.UninstallFinalizer)
	})
	if err != nil || obj.GetDeletionTimestamp() != nil {
		return err
	}
	return client.IgnoreNotFound(p.options.Client.Delete(ctx, obj, client.PropagationPolicy(metav1.DeletePropagationBackground)))
}

// orphanDependents deletes a component object, and has the garbage collector remove its owner references.
func (p *Plan) orphanDependents(ctx context.Context, obj client.Object) error {
	return client.IgnoreNotFound(p.options.Client.Delete(ctx, obj, client.PropagationPolicy(metav1.DeletePropagationOrphan)))
}

func (p *Plan) finishDeletion(ctx context.Context, obj client.Object) error {
	return p.patchFinalizers(ctx, obj, func() bool {
		hadFinalizer := controllerutil.RemoveFinalizer(obj, reconciler.Finalizer)
		return controllerutil.RemoveFinalizer(obj, reconciler.UninstallFinalizer) || hadFinalizer
	})
}

// removeComponents has the DataScienceCluster controller's planning order the removals, as for a spec with no components.
func (p *Plan) removeComponents(ctx context.Context, reportProgress func(string)) error {
	components := datasciencecluster.ComponentsByKey{}
	for _, definition := range p.options.Definitions {
		components[definition.Key] = definition.New()
	}
	errs := make([]error, len(p.Components))
	reconcileComponent := func(definition datasciencecluster.ComponentDefinition, component componentsv1.Component) conditions.Result {
		result := conditions.NewReadyResult(conditions.Removed, "")
		if component.GetComponentSpec().ManagementState != commonv1.Removed {
			return result // Its dependents are removed first.
		}
		i := slices.IndexFunc(p.Components, func(plan *ComponentPlan) bool { return plan.Key == definition.Key })
		if err := p.removeComponent(ctx, p.Components[i], reportProgress); err != nil {
			errs[i], result = fmt.Errorf("%s: %w", definition.Key, err), conditions.NewNotReadyResult(err)
		}
		return result
	}
	datasciencecluster.SimulateReconcile(&platformv1.DataScienceCluster{}, p.options.Definitions, components, reconcileComponent)
	return errors.Join(errs...)
}

func (p *Plan) removeComponent(ctx context.Context, component *ComponentPlan, reportProgress func(string)) error {
	if component.stored != nil {
		checkOrphaned := func(ctx context.Context) error { return p.checkOrphaned(ctx, component.stored) }
		if err := installation.PollUntilDone(ctx, reportProgress, checkOrphaned); err != nil {
			return err
		}
	}
	if !component.Unmanaged && (component.stored != nil || len(component.dataDeletions) > 0) {
		reportProgress("removing " + component.Key)
		if err := p.deleteComponentObjects(ctx, component, reportProgress); err != nil {
			return err
		}
	}
	if component.stored == nil {
		return nil
	}
	return p.finishDeletion(ctx, component.stored)
}

// deleteComponentObjects deletes CRDs first, because their objects' finalizers need the controller, and other data last,
// because a PersistentVolumeClaim is protected while pods use it.
func (p *Plan) deleteComponentObjects(ctx context.Context, component *ComponentPlan, reportProgress func(string)) error {
	instance := componentcontroller.NewInstanceReconciler(component.config, componentcontroller.InstanceOptions{})
	removed := component.newRemovedComponent()
	if err := p.deleteCRDs(ctx, component.dataDeletions, instance.HasOwnedObjects(ctx, removed), reportProgress); err != nil {
		return err
	}
	err := installation.PollUntilDone(ctx, reportProgress, func(ctx context.Context) error {
		if result := instance.ReconcileComponent(ctx, removed).GetResult(); !result.Ready {
			return result.StatusError
		}
		return nil
	})
	if err != nil {
		return err
	}
	return p.deleteObjects(ctx, component.dataDeletions, reportProgress)
}

func (p *Plan) checkOrphaned(ctx context.Context, obj client.Object) error {
	if err := p.options.Client.Get(ctx, client.ObjectKeyFromObject(obj), obj); err != nil {
		return client.IgnoreNotFound(err)
	}
	if controllerutil.ContainsFinalizer(obj, metav1.FinalizerOrphanDependents) {
		return conditions.NewStatusErrorf(conditions.Removing, "waiting for the garbage collector to orphan the component's objects")
	}
	return nil
}

// patchFinalizers reads obj, and writes it if mutate reports a change.
func (p *Plan) patchFinalizers(ctx context.Context, obj client.Object, mutate func() (changed bool)) error {
	return client.IgnoreNotFound(retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := p.options.Client.Get(ctx, client.ObjectKeyFromObject(obj), obj); err != nil {
			return err
		}
		original := obj.DeepCopyObject().(client.Object)
		if changed := mutate(); !changed {
			return nil
		}
		return p.options.Client.Patch(ctx, obj, client.MergeFromWithOptions(original, client.MergeFromWithOptimisticLock{}))
	}))
}
