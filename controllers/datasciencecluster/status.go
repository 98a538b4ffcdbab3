package datasciencecluster

import (
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	"github.com/dais-platform/dais/pkg/conditions"
)

// aggregateStatus writes each component's summary and condition to the status of dsc, and returns their combined result.
func aggregateStatus(dsc *platformv1.DataScienceCluster, plans []*componentPlan, operatorVersion string) conditions.Result {
	status := &dsc.Status
	status.Components = map[string]platformv1.ComponentSummary{}
	conditionTypes := sets.New(conditions.Ready, conditions.Reconciling, conditions.Stalled)
	var errs []error
	for _, plan := range plans {
		summary := platformv1.ComponentSummary{ManagementState: plan.GetManagementState()}
		if plan.current != nil {
			componentStatus := plan.current.GetComponentStatus()
			summary.Version, summary.URL, summary.Warnings = componentStatus.Version, componentStatus.URL, componentStatus.Warnings
		}
		result := plan.result
		if plan.Omitted && len(plan.RequiredBy) > 0 {
			summary.RequiredBy = plan.RequiredBy
			result.Message = fmt.Sprintf("installed for %s: %s", formatKeys(plan.RequiredBy), result.Message)
		}
		status.Components[plan.Key] = summary
		conditions.SetReady(&status.Conditions, plan.GetConditionType(), dsc.Generation, result)
		conditionTypes.Insert(plan.GetConditionType())

		if result.Ready && dsc.DeletionTimestamp != nil {
			result = newNotReadyResultf(conditions.Removing, "it is not deleted yet")
		}
		if !result.Ready {
			result.Message = plan.Key + ": " + result.Message
			errs = append(errs, result.StatusError)
		}
	}
	status.Conditions = slices.DeleteFunc(status.Conditions, func(c metav1.Condition) bool { return !conditionTypes.Has(c.Type) })

	if len(errs) > 0 {
		return conditions.NewNotReadyResult(errs...)
	}
	status.Version = operatorVersion
	if len(plans) == 0 {
		return conditions.NewReadyResult(conditions.Available, "no component is enabled; set one to Managed under spec.components")
	}
	return conditions.NewReadyResult(conditions.Available, "every component is Ready")
}
