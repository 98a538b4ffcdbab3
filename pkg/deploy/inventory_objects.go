package deploy

import (
	"cmp"
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/dais-platform/dais/pkg/deploy/cache"
	"github.com/dais-platform/dais/pkg/deploy/inventory"
	"github.com/dais-platform/dais/pkg/object"
)

// inventoryObject is an inventory entry with its live state. Orphaning and removal use only these, so they need no
// manifests, and also cover kinds that the manifests no longer contain.
type inventoryObject struct {
	inventory.Entry
	watchedResource
	ref object.Ref
	// live is nil if the object does not exist, or no longer belongs to the component.
	live *cache.Object
	// action is the action that was executed.
	action    Action
	takenOver bool
	err       error
}

func (o *inventoryObject) newChange() Change {
	return Change{Ref: o.ref, APIVersion: o.resource.GroupVersion().String(), Action: o.action, TakenOver: o.takenOver}
}

// addOutcomes adds the changes and errors of objects to the result.
func (r *Result) addOutcomes(objects []*inventoryObject) {
	for _, obj := range objects {
		if obj.action != ActionNone {
			r.Changes = append(r.Changes, obj.newChange())
		}
		r.addError(obj.err)
	}
}

// getInventoryObjects reads the live state of each entry.
func (d *Deployer) getInventoryObjects(ctx context.Context, entries inventory.Inventory) []*inventoryObject {
	objects := make([]*inventoryObject, len(entries))
	for i, entry := range entries {
		objects[i] = &inventoryObject{Entry: entry, ref: inventory.GetRef(entry)}
	}
	forEachParallel(objects, func(obj *inventoryObject) {
		if err := obj.readLiveState(ctx, d.cache); err != nil {
			obj.err = fmt.Errorf("reading %s: %w", obj.ref, err)
		}
	})
	return objects
}

func (o *inventoryObject) readLiveState(ctx context.Context, subscriber *cache.Subscriber) (err error) {
	groupVersion := inventory.GetGroupVersionKind(o.Entry).GroupVersion()
	if o.resource, err = subscriber.ResolveResourceInAnyVersion(ctx, groupVersion, o.Kind); o.resource == nil {
		return err
	}
	if o.watch, err = subscriber.Watch(ctx, newWatchQuery(o.resource, o.ref.GroupKind)); err != nil {
		return err
	}
	live, err := o.watch.Get(ctx, o.Namespace, o.Name, cache.CachedNotFound)
	if live != nil && (live.UID == o.UID || isManagedByComponent(live, subscriber.ComponentKey)) {
		o.live = live
	}
	return err
}

// isManagedByComponent requires both the label and Dais's field manager, because a copy of an object also has the label.
func isManagedByComponent(live *cache.Object, componentKey string) bool {
	return live.GetComponentKey() == componentKey && live.ManagedFieldsDigest != ""
}

// RecoverInventory rebuilds a lost inventory from the component's live objects, among the kinds of knownObjects.
// namespace is as in Owner.
func (d *Deployer) RecoverInventory(ctx context.Context, knownObjects []object.Object, namespace string) (inventory.Inventory, error) {
	plans := d.resolveResources(ctx, knownObjects)
	for _, plan := range plans {
		if plan.err != nil {
			return nil, plan.err
		}
	}
	return d.discoverEntries(plans, namespace).ToInventory(), nil
}

// discoverEntries returns an entry for each of the component's objects in the watches of plans.
func (d *Deployer) discoverEntries(plans []*objectPlan, namespace string) inventory.Index {
	entries, searchedWatches := inventory.Index{}, sets.New[*cache.Watch](nil)
	for _, plan := range plans {
		if searchedWatches.Has(plan.watch) {
			continue
		}
		searchedWatches.Insert(plan.watch)
		for _, live := range plan.watch.List() {
			// A restore into another namespace copies labels and managed fields. Objects applied by 0.1.0 have no annotation.
			isCopy := live.Namespace != "" && live.Namespace != cmp.Or(live.Annotations[namespaceAnnotation], namespace)
			if isCopy || !isManagedByComponent(live, d.cache.ComponentKey) {
				continue
			}
			entry := inventory.WithIdentity(inventory.Entry{UID: live.UID}, plan.Object)
			entry.Namespace, entry.Name = live.Namespace, live.Name
			entry.Retained = object.IsRetainedKind(plan.GroupKind) || live.Annotations[object.PolicyAnnotation] != ""
			entries[inventory.GetRef(entry)] = entry
		}
	}
	return entries
}
