package deploy

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/deploy/cache"
	"github.com/dais-platform/dais/pkg/deploy/crd"
	"github.com/dais-platform/dais/pkg/deploy/health"
	"github.com/dais-platform/dais/pkg/deploy/inventory"
	"github.com/dais-platform/dais/pkg/object"
)

// objectPlan is one desired object with its live state, its inventory entry and the action that it needs.
type objectPlan struct {
	object.Object
	watchedResource
	entry inventory.Entry
	// inInventory is set if the stored inventory has the object.
	inInventory bool
	// live is nil if the object does not exist.
	live *cache.Object
	// ignoredFields lists the fields of the manifest that are delegated to another manager.
	ignoredFields [][]string
	desiredDigest string
	crdUpdate     crd.UpdatePlan

	// action is reset to ActionNone once it is executed.
	action Action
	// change is set if the action modified the object.
	change *Change
	// warning is set if the action failed in a way that does not prevent readiness.
	warning *conditions.StatusError
	// err is the cause for which the action cannot be executed, or failed.
	err error
}

// planObjects computes the action that each desired object needs. It writes nothing.
func (s *syncOperation) planObjects(ctx context.Context, desiredObjects []object.Object) {
	// Reading a kind with a conversion webhook fails until the workload that serves the webhook is ready.
	crds := object.IndexCRDsByKind(desiredObjects)
	var nativeObjects, convertedObjects []object.Object
	for _, obj := range desiredObjects {
		if crds[obj.GroupKind].HasConversionWebhook {
			convertedObjects = append(convertedObjects, obj)
		} else {
			nativeObjects = append(nativeObjects, obj)
		}
	}
	s.plans = s.planFromLiveState(ctx, nativeObjects)
	if s.options.DryRun || !slices.ContainsFunc(s.plans, (*objectPlan).isUnreadyWorkload) {
		s.plans = append(s.plans, s.planFromLiveState(ctx, convertedObjects)...)
		return
	}
	for _, obj := range convertedObjects {
		entry, inInventory := s.entries[obj.Ref]
		s.plans = append(s.plans, &objectPlan{Object: obj, entry: entry, inInventory: inInventory, action: ActionCreate})
	}
}

func (s *syncOperation) planFromLiveState(ctx context.Context, desiredObjects []object.Object) []*objectPlan {
	plans := s.resolveResources(ctx, desiredObjects)
	var outdatedPlans []*objectPlan
	for _, plan := range plans {
		plan.entry, plan.inInventory = s.entries[plan.Ref]
		switch {
		case plan.err != nil:
		case plan.resource == nil && plan.Stage == object.StageCustomResources:
			plan.action = ActionCreate // An earlier stage creates its CRD.
		case plan.resource == nil:
			plan.err = conditions.NewStatusErrorf(conditions.APIMissing, "%s needs the API %s, which is not served; install its provider",
				plan.Ref, plan.Content.GetAPIVersion()).WithRequeueAfter(mediumRequeueInterval)
		case plan.Policy == object.PolicySeed && plan.entry.UID != "":
		default:
			plan.live, plan.desiredDigest = plan.watch.GetCached(plan.Namespace, plan.Name), plan.computeDigest(s.Owner.Reference.UID)
			if !plan.isUpToDate() || s.isMutationCheckDue(plan) {
				outdatedPlans = append(outdatedPlans, plan)
			}
		}
	}
	forEachParallel(outdatedPlans, func(plan *objectPlan) { plan.err = s.planObject(ctx, plan) })
	// In a project, a user's object of the same name takes precedence.
	return slices.DeleteFunc(plans, func(plan *objectPlan) bool {
		return plan.PerProject && plan.action == ActionAdopt && plan.live.GetComponentKey() != s.cache.ComponentKey
	})
}

// planObject computes the action for an object that the cache does not show as up to date, and runs the preflight checks.
func (s *syncOperation) planObject(ctx context.Context, plan *objectPlan) (err error) {
	// A create has a precondition, so only an object's first write needs a live read.
	consistency := cache.Cached
	if !plan.inInventory {
		consistency = cache.Live
	} else if isVolume(plan.GroupKind) {
		consistency = cache.CachedNotFound // A removed label must not be reported as lost data.
	}
	if plan.live, err = plan.watch.Get(ctx, plan.Namespace, plan.Name, consistency); err != nil {
		return fmt.Errorf("reading %s: %w", plan.Ref, err)
	}
	if plan.isTerminating() {
		return newTerminatingError(plan.Ref, plan.live, conditions.Progressing)
	}
	if plan.ignoredFields, err = s.listIgnoredFields(ctx, plan); err != nil {
		return err
	}
	plan.desiredDigest = plan.computeDigest(s.Owner.Reference.UID)
	plan.action = plan.computeAction()
	if s.isMutationCheckDue(plan) {
		s.planMutationRepair(ctx, plan)
	}
	switch {
	case plan.action == ActionNone:
		return nil
	case plan.live == nil:
		return s.checkVolumeLoss(plan)
	}
	return s.runPreflightChecks(ctx, plan)
}

// computeAction compares the desired state with the last applied state and the live object.
func (p *objectPlan) computeAction() Action {
	desiredUnchanged := p.entry.DesiredDigest == p.desiredDigest
	switch {
	case p.live == nil && desiredUnchanged:
		return ActionRepair
	case p.live == nil:
		return ActionCreate
	case p.Policy == object.PolicySeed, p.Policy == object.PolicyCreateIfMissing:
		return ActionNone
	case p.live.UID != p.entry.UID && !isManagedByComponent(p.live, p.Content.GetLabels()[object.ComponentLabel]):
		return ActionAdopt
	case !desiredUnchanged:
		return ActionUpdate
	// A reordered list changes only the generation.
	case p.live.UID != p.entry.UID, p.live.ManagedFieldsDigest != p.entry.ManagedFieldsDigest, p.live.Generation != p.entry.Generation:
		return ActionRepair
	default:
		return ActionNone
	}
}

// computeDigest returns a digest of everything that the apply request contains.
func (p *objectPlan) computeDigest(ownerUID types.UID) string {
	switch {
	case len(p.ignoredFields) > 0:
		return object.ComputeDigest(p.Digest, string(ownerUID), fmt.Sprint(p.ignoredFields))
	case p.Policy == object.PolicyOwn:
		return object.ComputeDigest(p.Digest, string(ownerUID))
	default:
		return p.Digest
	}
}

func (p *objectPlan) isUpToDate() bool {
	return p.live != nil && !p.isTerminating() && p.computeAction() == ActionNone
}

func (p *objectPlan) isTerminating() bool { return p.live != nil && p.live.DeletionTimestamp != nil }

func (p *objectPlan) isTerminatingNamespace() bool {
	return p.GroupKind == object.Namespace && p.isTerminating()
}

func (p *objectPlan) isUnreadyWorkload() bool {
	return health.IsWorkload(p.GroupKind) && (p.live == nil || !p.live.Health.Healthy)
}

// isBlocking reports whether the plan's error blocks changes to the other objects. A terminating object does not,
// because a change may be what its finalizer is waiting for. Nor does a failed read of a custom
// resource, which may need the workload that an earlier stage repairs.
func (p *objectPlan) isBlocking() bool {
	return p.err != nil && !p.isTerminating() && (p.Stage != object.StageCustomResources || conditions.IsStatusError(p.err))
}

// hasForeignEdits reports whether another manager has written fields that Dais applies.
func (p *objectPlan) hasForeignEdits() bool {
	return p.action == ActionAdopt || p.live.ManagedFieldsDigest != p.entry.ManagedFieldsDigest
}
