package operatorcondition

import (
	"fmt"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ConditionUpgradeable is the condition type that OLM reads. OLM treats a missing condition as True.
const ConditionUpgradeable = "Upgradeable"

// The reasons of the Upgradeable condition.
const (
	ReasonIdle    = "Idle"
	ReasonBusy    = "Busy"
	ReasonOverdue = "Overdue"
)

// UpgradeBlockTimeout limits how long operations block an upgrade. A removal that waits for a pod on an unreachable node is
// indistinguishable from one that makes progress, and would otherwise block the upgrade indefinitely.
const UpgradeBlockTimeout = 15 * time.Minute

// upgradeState is the controller's state. It is stored in the OperatorCondition, so that a restart does not reset the timeout.
type upgradeState struct {
	// condition is the Upgradeable condition. While it is False, its LastTransitionTime is the start of the timeout.
	condition metav1.Condition
	// timedOutOperations lists the operations that exceeded UpgradeBlockTimeout and are still in progress.
	timedOutOperations string
}

func (s upgradeState) isBlocked() bool { return s.condition.Status == metav1.ConditionFalse }

// getDeadline returns the time at which a blocked upgrade is allowed again.
func (s upgradeState) getDeadline() time.Time {
	return s.condition.LastTransitionTime.Add(UpgradeBlockTimeout)
}

// computeUpgradeState returns the state that follows current, given the operations that are in progress at now.
func computeUpgradeState(current upgradeState, operations []string, now time.Time) upgradeState {
	var desired upgradeState
	condition := metav1.Condition{
		Type: ConditionUpgradeable, Status: metav1.ConditionTrue, LastTransitionTime: current.condition.LastTransitionTime,
	}
	operationList := strings.Join(operations, ", ")
	switch {
	case len(operations) == 0:
		condition.Reason, condition.Message = ReasonIdle, "no migration or removal is in progress"
	case current.isBlocked() && !now.Before(current.getDeadline()), !current.isBlocked() && current.timedOutOperations == operationList:
		desired.timedOutOperations = operationList
		condition.Reason = ReasonOverdue
		condition.Message = fmt.Sprintf("%s, but an upgrade is blocked for at most %.0f minutes", operationList, UpgradeBlockTimeout.Minutes())
	default:
		condition.Status, condition.Reason, condition.Message = metav1.ConditionFalse, ReasonBusy, operationList
	}
	if condition.Status != current.condition.Status {
		condition.LastTransitionTime = metav1.NewTime(now)
	}
	desired.condition = condition
	return desired
}
