package deploy

import (
	"context"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/dais-platform/dais/pkg/apierror"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/deploy/crd"
	"github.com/dais-platform/dais/pkg/deploy/inventory"
	"github.com/dais-platform/dais/pkg/object"
)

// Remove deletes the objects of the owner's inventory, except retained ones. It is complete when the result has no errors.
func (d *Deployer) Remove(ctx context.Context, owner Owner) Result {
	return d.deleteInReverseOrder(ctx, owner, conditions.Removing)
}

// HasOwnedObjects reports whether Remove would delete an object that is not yet terminating, or cannot determine that.
func (d *Deployer) HasOwnedObjects(ctx context.Context, owner Owner) bool {
	return slices.ContainsFunc(d.getInventoryObjects(ctx, owner.Inventory.ListOwned()), func(obj *inventoryObject) bool {
		return obj.err != nil || obj.shouldDelete(owner) && obj.live.DeletionTimestamp == nil
	})
}

// deleteInReverseOrder deletes a stage only after the later stages are deleted: a custom resource's finalizer needs its
// controller, which needs its role. pendingReason is the reason for a deletion in progress.
func (d *Deployer) deleteInReverseOrder(ctx context.Context, owner Owner, pendingReason conditions.Reason) Result {
	var result Result
	remainingEntries := owner.Inventory.ToIndex()
	conversionsDisabled := false
	for _, stage := range slices.Backward(object.Stages) {
		// Retained objects are read only to list them in a dry run.
		objects := d.getInventoryObjects(ctx, owner.Inventory.Filter(func(entry inventory.Entry) bool {
			return object.Stage(entry.Stage) == stage && (!entry.Retained || d.options.DryRun)
		}))
		slices.Reverse(objects)
		// From the workloads on, an object may be part of a conversion webhook's backend.
		hasDeletions := slices.ContainsFunc(objects, func(obj *inventoryObject) bool { return obj.shouldDelete(owner) })
		if stage <= object.StageWorkloads && hasDeletions && !conversionsDisabled {
			conversionsDisabled = true
			result.addOutcomes(d.disableConversions(ctx, owner))
			if len(result.Errors) > 0 {
				break
			}
		}
		forEachParallel(objects, func(obj *inventoryObject) {
			switch {
			case obj.err != nil || obj.live == nil:
			case !d.options.DryRun && obj.shouldDelete(owner):
				obj.err = d.deleteObject(ctx, owner, obj, pendingReason)
			case obj.shouldDelete(owner):
				obj.action = ActionDelete
			case d.options.DryRun:
				obj.action, obj.takenOver = ActionRetain, isTakenOver(obj.live, owner.Reference)
			}
		})
		result.addOutcomes(objects)
		for _, obj := range objects {
			if obj.err == nil {
				delete(remainingEntries, obj.ref)
			}
		}
		if len(result.Errors) > 0 {
			break
		}
	}
	result.Inventory = remainingEntries.ToInventory()
	return result
}

// disableConversions detaches the inventory's CRDs, which outlive a removal, from their conversion webhooks.
func (d *Deployer) disableConversions(ctx context.Context, owner Owner) []*inventoryObject {
	crds := d.getInventoryObjects(ctx, owner.Inventory.Filter(func(entry inventory.Entry) bool {
		return inventory.GetRef(entry).GroupKind == object.CRD
	}))
	for _, obj := range crds {
		if obj.live == nil || !obj.live.HasConversionWebhook || isTakenOver(obj.live, owner.Reference) {
			continue
		}
		if d.options.DryRun {
			obj.action = ActionUpdate
		} else if err := crd.DisableConversion(ctx, d.cache.Cache, obj.Name); err != nil {
			obj.err = fmt.Errorf("disabling the conversion webhook of %s: %w", obj.ref, err)
		}
	}
	return crds
}

// shouldDelete also checks the kind, because the inventory is in a status that can be edited.
func (o *inventoryObject) shouldDelete(owner Owner) bool {
	return o.live != nil && !o.Retained && !object.IsRetainedKind(o.ref.GroupKind) && !isTakenOver(o.live, owner.Reference) &&
		(!owner.Deleting || o.live.IsOwnedBy(owner.Reference.UID))
}

// deleteObject returns nil once the object no longer exists.
func (d *Deployer) deleteObject(ctx context.Context, owner Owner, obj *inventoryObject, pendingReason conditions.Reason) error {
	if obj.live.DeletionTimestamp != nil {
		return newTerminatingError(obj.ref, obj.live, pendingReason)
	}
	options := newDeleteOptions(obj.live.UID, metav1.DeletePropagationBackground)
	if owner.Deleting {
		options.Preconditions.ResourceVersion = &obj.live.ResourceVersion // It may have been orphaned since the last read.
	}
	hasPods := object.Stage(obj.Stage) == object.StageWorkloads
	if hasPods {
		options.PropagationPolicy = new(metav1.DeletePropagationForeground)
	}
	err := obj.getMetadataClient(d.cache, obj.Namespace).Delete(ctx, obj.Name, options)
	switch {
	case err == nil:
		obj.action = ActionDelete
	case apierrors.IsConflict(err):
		return conditions.NewStatusErrorf(pendingReason, "%s changed while it was being deleted", obj.ref).WithRequeueAfter(shortRequeueInterval)
	case apierror.FindAdmissionDenier(err) != "":
		return newAdmissionDeniedError(obj.ref, err)
	case !apierrors.IsNotFound(err):
		return fmt.Errorf("deleting %s: %w", obj.ref, err)
	}
	completed := err != nil || !hasPods && len(obj.live.Finalizers) == 0
	obj.watch.RecordDeletion(obj.live, completed)
	if completed {
		return nil
	}
	return newTerminatingError(obj.ref, obj.live, pendingReason)
}

func newDeleteOptions(uid types.UID, propagation metav1.DeletionPropagation) metav1.DeleteOptions {
	return metav1.DeleteOptions{Preconditions: &metav1.Preconditions{UID: &uid}, PropagationPolicy: &propagation}
}
