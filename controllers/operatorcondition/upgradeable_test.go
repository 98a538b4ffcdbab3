package operatorcondition

import (
	"testing"
	"time"
)

func TestUpgradeBlockTimesOut(t *testing.T) {
	oneOperation, twoOperations := []string{"ray is Removing"}, []string{"kueue is Migrating", "ray is Removing"}
	var state upgradeState
	now := time.Unix(0, 0)
	for _, step := range []struct {
		name           string
		elapsed        time.Duration
		operations     []string
		expectedReason string
	}{
		{"no operation is in progress", 0, nil, ReasonIdle},
		{"idle time does not count toward the timeout", 2 * UpgradeBlockTimeout, oneOperation, ReasonBusy},
		{"a second operation starts before the timeout", UpgradeBlockTimeout - time.Second, twoOperations, ReasonBusy},
		{"the second operation does not extend the timeout", time.Second, oneOperation, ReasonOverdue},
		{"a timed-out operation does not block again", 2 * UpgradeBlockTimeout, oneOperation, ReasonOverdue},
		{"a new operation blocks again", 0, twoOperations, ReasonBusy},
		{"completion unblocks the upgrade", time.Second, nil, ReasonIdle},
	} {
		now = now.Add(step.elapsed)
		state = computeUpgradeState(state, step.operations, now)
		if state.condition.Reason != step.expectedReason || state.isBlocked() != (step.expectedReason == ReasonBusy) {
			t.Fatalf("%s: state is %+v, expected reason %s", step.name, state, step.expectedReason)
		}
		if recomputedState := computeUpgradeState(state, step.operations, now); recomputedState != state {
			t.Fatalf("%s: a second reconcile changes %+v to %+v", step.name, state, recomputedState)
		}
	}
}
