// Package conditions reads and writes the conditions that kstatus, Flux and `kubectl wait` evaluate.
package conditions

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The condition types of every Kind.
const (
	Ready       = "Ready"
	Reconciling = "Reconciling"
	Stalled     = "Stalled"
)

// Set records result as the Ready, Reconciling and Stalled conditions, exactly one of which is True.
func Set(conditions *[]metav1.Condition, generation int64, result Result) {
	SetReady(conditions, Ready, generation, result)
	setAbnormalCondition := func(conditionType string, isTrue bool) {
		condition := newCondition(conditionType, generation, isTrue, result)
		if !isTrue {
			condition.Message = "" // The Ready condition has the message.
		}
		meta.SetStatusCondition(conditions, condition)
	}
	setAbnormalCondition(Reconciling, !result.Ready && !result.IsStalled())
	setAbnormalCondition(Stalled, result.IsStalled())
}

// SetReady records result as one condition of type conditionType.
func SetReady(conditions *[]metav1.Condition, conditionType string, generation int64, result Result) {
	meta.SetStatusCondition(conditions, newCondition(conditionType, generation, result.Ready, result))
}

func newCondition(conditionType string, generation int64, isTrue bool, result Result) metav1.Condition {
	status := metav1.ConditionFalse
	if isTrue {
		status = metav1.ConditionTrue
	}
	return metav1.Condition{
		Type: conditionType, Status: status, ObservedGeneration: generation, Reason: string(result.Reason), Message: result.Message,
	}
}

// GetResult returns the result recorded for generation. It is not Ready if the Ready condition is missing or stale.
func GetResult(conditions []metav1.Condition, generation int64) Result {
	ready := meta.FindStatusCondition(conditions, Ready)
	if ready == nil || ready.ObservedGeneration != generation {
		return NewUnobservedResult(generation)
	}
	return toResult(ready)
}

// FindResult returns the result that SetReady recorded under conditionType, for any generation.
func FindResult(conditions []metav1.Condition, conditionType string) (result Result, found bool) {
	if condition := meta.FindStatusCondition(conditions, conditionType); condition != nil {
		return toResult(condition), true
	}
	return Result{}, false
}

func toResult(condition *metav1.Condition) Result {
	return Result{Ready: condition.Status == metav1.ConditionTrue, Reason: Reason(condition.Reason), Message: condition.Message}
}
