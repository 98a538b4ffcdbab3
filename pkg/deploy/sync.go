package deploy

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/deploy/inventory"
	"github.com/dais-platform/dais/pkg/object"
)

// syncOperation is the state of one call of Sync.
type syncOperation struct {
	*Deployer
	SyncOptions
	plans   []*objectPlan
	entries inventory.Index
	result  Result
}

// Sync applies desiredObjects stage by stage, as far as it can without waiting, and prunes the other objects of the
// inventory. An object that is unchanged since its last apply costs no request.
func (d *Deployer) Sync(ctx context.Context, desiredObjects []object.Object, options SyncOptions) Result {
	operation := &syncOperation{Deployer: d, SyncOptions: options, entries: options.Owner.Inventory.ToIndex()}
	operation.planObjects(ctx, desiredObjects)
	operation.rejectRenamedSeeds()
	operation.executePlans(ctx)
	operation.result.Inventory = operation.entries.ToInventory()
	return operation.result
}

func (s *syncOperation) executePlans(ctx context.Context) {
	// A conflict or an unsafe CRD update is found before the first write, and blocks all changes other than repairs.
	s.collectErrors(s.plans)
	if slices.ContainsFunc(s.plans, (*objectPlan).isTerminatingNamespace) {
		return
	}
	s.result.Blocked = s.Mode == ModeRepairOnly || s.Mode == ModeApply && slices.ContainsFunc(s.plans, (*objectPlan).isBlocking)
	proceed := s.options.DryRun || !s.result.Blocked
	if err := s.prepareWrites(ctx, proceed); err != nil {
		s.result.addError(err)
		return
	}

	proceed = s.applyStage(ctx, object.StageCRDs, proceed)
	proceed = s.applyStage(ctx, object.StageConfig, proceed)
	proceed = s.checkCRDsEstablished(ctx) && proceed
	proceed = s.applyStage(ctx, object.StageWorkloads, proceed)
	shouldPrune := proceed // Pruning does not wait for health, because an obsolete object may be what prevents it.
	proceed = s.checkRollouts(ctx) && proceed
	proceed = s.applyStage(ctx, object.StageWebhooks, proceed)
	proceed = s.applyStage(ctx, object.StageCustomResources, proceed)
	if proceed && !s.options.DryRun {
		s.migrateStorage(ctx)
	}
	if shouldPrune && s.Mode != ModeMaintain {
		s.pruneObjects(ctx)
	}
	s.reportMutations()
	s.reportPendingObjects()
}

// collectErrors adds the errors of plans to the result, and reports whether there were any.
func (s *syncOperation) collectErrors(plans []*objectPlan) (hasErrors bool) {
	for _, plan := range plans {
		s.result.addError(plan.err)
		hasErrors = hasErrors || plan.err != nil
	}
	return hasErrors
}

// prepareWrites stores new identities in the inventory, and checks that restoring an owner reference is safe.
func (s *syncOperation) prepareWrites(ctx context.Context, allowNewObjects bool) error {
	hasNewEntries := allowNewObjects && s.addInventoryEntries()
	if s.options.DryRun {
		return nil
	}
	if hasNewEntries {
		if err := s.RecordInventory(ctx, s.entries.ToInventory()); err != nil {
			return fmt.Errorf("recording new objects in the inventory: %w", err)
		}
	}
	// The garbage collector's removal of a reference can reach the cache before the owner's deletion does.
	if slices.ContainsFunc(s.plans, func(plan *objectPlan) bool {
		return plan.err == nil && plan.Policy == object.PolicyOwn && plan.live != nil && !plan.live.IsOwnedBy(s.Owner.Reference.UID)
	}) {
		return s.cache.CheckNotDeleted(ctx, s.Owner.Reference)
	}
	return nil
}

// addInventoryEntries adds the desired objects to the inventory, and reports whether any is new.
func (s *syncOperation) addInventoryEntries() (hasNewEntries bool) {
	if len(s.entries) == 0 {
		s.entries = s.discoverEntries(s.plans, s.Owner.Namespace)
	}
	for _, plan := range s.plans {
		if plan.Policy == object.PolicyCreateIfMissing {
			continue
		}
		plan.entry = inventory.WithIdentity(s.entries[plan.Ref], plan.Object)
		if plan.Policy == object.PolicySeed && plan.live != nil {
			plan.entry.UID = plan.live.UID
		}
		s.entries[plan.Ref] = plan.entry
		hasNewEntries = hasNewEntries || !plan.inInventory
	}
	return hasNewEntries
}

// applyStage executes the plans of stage, and reports whether the next stage may proceed. If proceed is false it only
// repairs, and restores no deleted object that would call a workload, since that may be down.
func (s *syncOperation) applyStage(ctx context.Context, stage object.Stage, proceed bool) bool {
	var stagePlans []*objectPlan
	for _, plan := range s.plans {
		isSafeRepair := plan.action == ActionRepair && (plan.live != nil || stage < object.StageWebhooks)
		if plan.Stage == stage && plan.action != ActionNone && plan.err == nil && (proceed || isSafeRepair) {
			stagePlans = append(stagePlans, plan)
		}
	}
	applyObject := s.applyObject
	if s.options.DryRun {
		applyObject = s.dryRunObject
	}
	forEachParallel(stagePlans, func(plan *objectPlan) {
		// An object that was planned before its kind could be read has not been checked yet.
		if plan.err = s.checkSeedRename(plan); plan.err == nil {
			plan.err = applyObject(ctx, plan)
		}
	})
	for _, plan := range stagePlans {
		if plan.err == nil && plan.Policy != object.PolicyCreateIfMissing {
			s.entries[plan.Ref] = plan.entry
		}
		if plan.change != nil {
			s.result.Changes = append(s.result.Changes, *plan.change)
		}
		if plan.warning != nil {
			s.result.Warnings = append(s.result.Warnings, *plan.warning)
		}
	}
	hasErrors := s.collectErrors(stagePlans)
	return proceed && !hasErrors || s.options.DryRun
}

// pruneObjects deletes the inventory objects that are no longer desired.
func (s *syncOperation) pruneObjects(ctx context.Context) {
	obsoleteEntries := maps.Clone(s.entries)
	for _, plan := range s.plans {
		delete(obsoleteEntries, plan.Ref)
		for _, ref := range s.listSeedPredecessors(plan) {
			delete(obsoleteEntries, ref) // checkSeedRename needs the entry until the successor exists.
		}
	}
	if len(obsoleteEntries) == 0 {
		return
	}
	owner := s.Owner
	owner.Inventory = obsoleteEntries.ToInventory()
	deletionResult := s.deleteInReverseOrder(ctx, owner, conditions.Progressing)
	for ref := range obsoleteEntries {
		delete(s.entries, ref)
	}
	maps.Copy(s.entries, deletionResult.Inventory.ListOwned().ToIndex())
	s.result.Errors = append(s.result.Errors, deletionResult.Errors...)
	s.result.Changes = append(s.result.Changes, deletionResult.Changes...)
}

// reportPendingObjects ensures that the result has an error while a permitted action is not executed.
func (s *syncOperation) reportPendingObjects() {
	pendingPlans := slices.DeleteFunc(slices.Clone(s.plans), func(plan *objectPlan) bool { return plan.action == ActionNone })
	if len(s.result.Errors) == 0 && len(pendingPlans) > 0 && s.Mode != ModeRepairOnly {
		s.result.addError(conditions.NewStatusErrorf(conditions.Progressing,
			"%d objects are waiting for stage %d", len(pendingPlans), pendingPlans[0].Stage))
	}
}
