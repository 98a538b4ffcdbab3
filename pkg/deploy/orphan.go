package deploy

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/deploy/cache"
	"github.com/dais-platform/dais/pkg/object"
)

// OrphanObjects removes the owner's reference from every object, so that the garbage collector deletes none with the owner.
func (d *Deployer) OrphanObjects(ctx context.Context, owner Owner) Result {
	objects := d.getInventoryObjects(ctx, owner.Inventory.ListOwned())
	forEachParallel(objects, func(obj *inventoryObject) {
		if obj.live == nil || !obj.live.IsOwnedBy(owner.Reference.UID) {
			return
		}
		if !d.options.DryRun {
			obj.err = obj.removeOwnerReference(ctx, d.cache, owner.Reference.UID)
		}
		if obj.err == nil {
			obj.action = ActionOrphan
		}
	})
	result := Result{Inventory: owner.Inventory}
	result.addOutcomes(objects)
	return result
}

func (o *inventoryObject) removeOwnerReference(ctx context.Context, subscriber *cache.Subscriber, ownerUID types.UID) error {
	otherOwners := slices.DeleteFunc(slices.Clone(o.live.OwnerReferences), func(owner metav1.OwnerReference) bool {
		return owner.UID == ownerUID
	})
	patch, err := json.Marshal(object.Fields{
		"metadata": object.Fields{"resourceVersion": o.live.ResourceVersion, "ownerReferences": otherOwners},
	})
	if err != nil {
		return err
	}
	response, err := o.getMetadataClient(subscriber, o.Namespace).Patch(ctx, o.Name, types.MergePatchType, patch, patchOptions)
	switch {
	case apierrors.IsConflict(err), apierrors.IsNotFound(err):
		return conditions.NewStatusErrorf(conditions.Progressing, "%s changed while it was being orphaned", o.ref).
			WithRequeueAfter(shortRequeueInterval)
	case err != nil:
		return fmt.Errorf("removing the owner reference of %s: %w", o.ref, err)
	}
	o.watch.RecordWrite(cache.NewCachedObject(response))
	return nil
}
