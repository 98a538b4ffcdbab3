package deploy

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/deploy/mutation"
	"github.com/dais-platform/dais/pkg/object"
)

const (
	maxListedMutations       = 5
	maxMutationCheckInterval = 30 * time.Second
)

// mutationSchedule spaces the dry runs that detect the removal of a mutating policy, which no watch reports. The zero
// value is ready for concurrent use.
type mutationSchedule struct {
	checks sync.Map // object.Ref to mutationCheck
}

type mutationCheck struct {
	nextTime time.Time
	interval time.Duration
}

func (s *mutationSchedule) getCheck(ref object.Ref) mutationCheck {
	value, _ := s.checks.Load(ref)
	check, _ := value.(mutationCheck)
	return check
}

// postponeCheck doubles the interval until the object's next check.
func (s *mutationSchedule) postponeCheck(ref object.Ref) {
	interval := min(max(2*s.getCheck(ref).interval, time.Second), maxMutationCheckInterval)
	s.checks.Store(ref, mutationCheck{nextTime: time.Now().Add(interval), interval: interval})
}

// isMutated reports whether admission is known to have changed an applied value. The replica count also covers objects
// whose last apply predates the record in the inventory.
func (p *objectPlan) isMutated() bool {
	return p.live != nil && p.action == ActionNone && (p.entry.MutatedFields != "" || p.isUnexpectedlyScaledToZero())
}

func (p *objectPlan) isUnexpectedlyScaledToZero() bool {
	return p.live.Health.ScaledToZero && len(p.ignoredFields) == 0 && p.Policy != object.PolicySeed &&
		object.Get[any](p.Content.Object, "spec", "replicas") != int64(0)
}

func (s *syncOperation) isMutationCheckDue(plan *objectPlan) bool {
	return plan.isMutated() && !time.Now().Before(s.mutationSchedule.getCheck(plan.Ref).nextTime)
}

// planMutationRepair plans a repair only if admission now mutates other fields, so a permanent policy causes no writes.
func (s *syncOperation) planMutationRepair(ctx context.Context, plan *objectPlan) {
	s.mutationSchedule.postponeCheck(plan.Ref)
	// If the dry run fails, the repair reports the cause.
	if response, err := s.sendApply(ctx, plan, dryRunAll); err != nil || response.mutatedFields != plan.entry.MutatedFields {
		plan.action = ActionRepair
	}
}

// reportMutations adds a warning for each mutated object, and an error for a workload that is left without pods.
func (s *syncOperation) reportMutations() {
	for _, plan := range s.plans {
		if plan.err != nil || !plan.isMutated() {
			continue
		}
		requeueAfter := max(time.Until(s.mutationSchedule.getCheck(plan.Ref).nextTime), mediumRequeueInterval)
		statusErr := conditions.NewStatusErrorf(conditions.FieldMutated,
			"admission control changes %s in %s; Dais restores the values once that policy or webhook no longer applies",
			plan.entry.MutatedFields, plan.Ref).WithRequeueAfter(requeueAfter)
		if plan.isUnexpectedlyScaledToZero() {
			statusErr.Message = plan.String() + " has no pods: " + statusErr.Message
			s.result.addError(statusErr)
		} else {
			s.result.Warnings = append(s.result.Warnings, statusErr)
		}
	}
}

// formatMutatedFields lists the paths of the first fields whose value in response differs from request. It shows no value.
func formatMutatedFields(request, response object.Fields) string {
	paths := mutation.FindChangedFields(request, response)
	if len(paths) > maxListedMutations {
		paths = slices.Concat(paths[:maxListedMutations], []string{"more fields"})
	}
	return strings.Join(paths, ", ")
}
