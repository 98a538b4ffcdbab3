package deploy

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/object"
)

const (
	// acceptDataLossAnnotation, on a live CRD, holds the digest of the breaking changes that the admin accepts.
	acceptDataLossAnnotation = "dais.dev/accept-data-loss"
	maxBreakingChangesLength = 600
)

// runPreflightChecks returns an error if the live object must not be updated.
func (s *syncOperation) runPreflightChecks(ctx context.Context, plan *objectPlan) error {
	if err := cmp.Or(s.checkOwnership(plan), checkPinnedValues(plan)); err != nil {
		return err
	}
	switch plan.GroupKind {
	case object.CRD:
		return s.checkCRDUpdate(ctx, plan)
	case object.PersistentVolumeClaim:
		return s.preserveVolumeSize(ctx, plan)
	default:
		return nil
	}
}

// checkOwnership rejects an object of another component or installer. An object with this component's label and a desired
// name was restored from a backup, and is adopted.
func (s *syncOperation) checkOwnership(plan *objectPlan) error {
	switch componentKey := plan.live.GetComponentKey(); {
	case plan.action != ActionAdopt, componentKey == s.cache.ComponentKey, componentKey == "" && s.AdoptExisting:
		return nil
	case componentKey != "":
		return conditions.NewStatusErrorf(conditions.Conflict, "%s belongs to the component %s; remove it from one of the two components",
			plan.Ref, componentKey).WithRequeueAfter(LongRequeueInterval)
	default:
		return conditions.NewStatusErrorf(conditions.Conflict, "%s exists and was installed by %s; %s",
			plan.Ref, describeInstaller(plan.live), s.options.ConflictResolution).WithRequeueAfter(LongRequeueInterval)
	}
}

// checkPinnedValues rejects a change to a pinned annotation, which records a setting that stored data depends on.
func checkPinnedValues(plan *objectPlan) error {
	desiredAnnotations := plan.Content.GetAnnotations()
	for _, name := range slices.Sorted(maps.Keys(plan.live.Annotations)) {
		if liveValue := plan.live.Annotations[name]; strings.HasPrefix(name, object.PinPrefix) && desiredAnnotations[name] != liveValue {
			return conditions.NewStatusErrorf(conditions.DataAtRisk,
				"%s pins %s to %q, and changing it to %q would hide existing data; undo the change, or move the data and run: %s %s-",
				plan.Ref, strings.TrimPrefix(name, object.PinPrefix), liveValue, desiredAnnotations[name],
				formatKubectlCommand("annotate", plan.Ref), name)
		}
	}
	return nil
}

// checkCRDUpdate rejects an update by which a stored custom resource would lose a value.
func (s *syncOperation) checkCRDUpdate(ctx context.Context, plan *objectPlan) (err error) {
	if plan.crdUpdate, err = s.crdPlanner.PlanUpdate(ctx, s.cache.Cache, plan.live, plan.Object); err != nil {
		return err
	}
	token := plan.crdUpdate.ComputeBreakingChangesDigest()
	if len(plan.crdUpdate.BreakingChanges) == 0 || plan.live.Annotations[acceptDataLossAnnotation] == token {
		return nil
	}
	// Dais can apply its own objects again, but not the retained ones, which the admin may have edited.
	ownedEntries := s.Owner.Inventory.ListOwned().ToIndex()
	isOwned := func(ref object.Ref) bool { return ownedEntries[ref].Name != "" }
	losses, err := plan.crdUpdate.FindDataLosses(ctx, s.cache.Dynamic, isOwned, maxListedPerCRD)
	if err != nil || len(losses) == 0 {
		return err
	}
	var descriptions []string
	for _, loss := range losses {
		descriptions = append(descriptions, fmt.Sprintf("%s (%s)", loss.Ref, strings.Join(loss.Changes, ", ")))
	}
	return conditions.NewStatusErrorf(conditions.DataAtRisk,
		"%s is not updated, because objects would lose data, such as %s; "+
			"run a compatible release, change or delete them, or accept the loss with: %s %s=%s --overwrite",
		plan.Ref, conditions.TruncateMessage(strings.Join(descriptions, ", "), maxBreakingChangesLength),
		formatKubectlCommand("annotate", plan.Ref), acceptDataLossAnnotation, token).WithRequeueAfter(LongRequeueInterval)
}
