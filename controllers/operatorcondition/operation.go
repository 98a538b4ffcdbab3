package operatorcondition

import (
	"slices"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	"github.com/dais-platform/dais/pkg/conditions"
)

// describeOperation describes the removal or storage migration that component has in progress, or returns "". An operation
// that has failed, or that waits for custom resources or a finalizer, does not count, because the upgrade may be the fix.
func describeOperation(key string, component componentsv1.Component) string {
	status := component.GetComponentStatus()
	// The observed generation is ignored, because a spec change does not end a migration.
	result, hasCondition := conditions.FindResult(status.Conditions, conditions.Ready)
	switch {
	case !hasCondition || result.Ready || result.Reason.GetSeverity() != conditions.SeverityProgressing:
		return ""
	case status.RemovalState == commonv1.RemovalInProgress:
		return key + " is " + string(conditions.Removing)
	case slices.ContainsFunc(status.Inventory, isMigrating):
		return key + " is " + string(conditions.Migrating)
	default:
		return ""
	}
}

func isMigrating(entry commonv1.InventoryEntry) bool { return entry.MigrationState != "" }
