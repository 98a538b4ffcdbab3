package deploy

import (
	"slices"
	"strings"

	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/deploy/inventory"
	"github.com/dais-platform/dais/pkg/object"
)

// rejectRenamedSeeds blocks all changes while checkSeedRename fails for an object whose live state is known.
func (s *syncOperation) rejectRenamedSeeds() {
	for _, plan := range s.plans {
		if plan.watch != nil && plan.err == nil {
			plan.err = s.checkSeedRename(plan)
		}
	}
}

// checkSeedRename rejects the creation of a Seed object that replaces one of another name. The new object would start
// from its manifest, so the settings that the admin made in its predecessor would no longer apply.
func (s *syncOperation) checkSeedRename(plan *objectPlan) error {
	predecessors := s.listSeedPredecessors(plan)
	if len(predecessors) == 0 {
		return nil
	}
	return conditions.NewStatusErrorf(conditions.DataAtRisk,
		"%s does not exist, and would replace %s without its settings; create it with the settings that it needs, or undo the rename",
		plan.Ref, predecessors[0]).WithRequeueAfter(LongRequeueInterval)
}

// listSeedPredecessors returns, if plan creates a Seed object, the component's retained objects of the same kind and
// namespace that are no longer desired, sorted by name.
func (s *syncOperation) listSeedPredecessors(plan *objectPlan) []object.Ref {
	if plan.Policy != object.PolicySeed || plan.action != ActionCreate || plan.entry.UID != "" {
		return nil
	}
	if predecessors := s.filterPredecessors(plan, s.entries); len(predecessors) > 0 {
		return predecessors
	}
	// A removal deletes the inventory, but retains the objects.
	return s.filterPredecessors(plan, s.discoverEntries([]*objectPlan{plan}, s.Owner.Namespace))
}

func (s *syncOperation) filterPredecessors(plan *objectPlan, entries inventory.Index) []object.Ref {
	var predecessors []object.Ref
	for ref, entry := range entries {
		if ref.GroupKind != plan.GroupKind || ref.Namespace != plan.Namespace || !entry.Retained || entry.UID == "" {
			continue
		}
		if !slices.ContainsFunc(s.plans, func(other *objectPlan) bool { return other.Ref == ref }) {
			predecessors = append(predecessors, ref)
		}
	}
	slices.SortFunc(predecessors, func(a, b object.Ref) int { return strings.Compare(a.Name, b.Name) })
	return predecessors
}
