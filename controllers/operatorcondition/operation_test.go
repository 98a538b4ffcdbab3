package operatorcondition

import (
	"testing"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	"github.com/dais-platform/dais/pkg/conditions"
)

func TestDescribeOperation(t *testing.T) {
	setMigrating := func(component componentsv1.Component) {
		component.GetComponentStatus().Inventory = []commonv1.InventoryEntry{{}, {MigrationState: commonv1.MigrationRunning}}
	}
	setRemoved := func(component componentsv1.Component) {
		component.GetComponentStatus().RemovalState = commonv1.RemovalInProgress
	}
	for _, testCase := range []struct {
		name     string
		reason   conditions.Reason
		mutate   func(componentsv1.Component)
		expected string
	}{
		{"migration", conditions.Migrating, setMigrating, "ray is Migrating"},
		{"removal", conditions.Removing, setRemoved, "ray is Removing"},
		{"rollout", conditions.Progressing, func(componentsv1.Component) {}, ""},
		{"removal blocked by custom resources", conditions.RemovalBlocked, setRemoved, ""},
		{"removal blocked by a finalizer", conditions.FinalizerPending, setRemoved, ""},
		{"migration with a crashing pod", conditions.CrashLoop, setMigrating, ""},
		{"migration with a failed request", conditions.RequestFailed, setMigrating, ""},
		{"migration with an invalid spec", conditions.InvalidSpec, setMigrating, ""},
	} {
		t.Run(testCase.name, func(t *testing.T) {
			component := &componentsv1.Ray{}
			component.GetComponentSpec().ManagementState = commonv1.Managed
			testCase.mutate(component)
			result := conditions.NewNotReadyResult(conditions.StatusError{Reason: testCase.reason})
			conditions.Set(&component.GetComponentStatus().Conditions, 1, result)
			if actual := describeOperation("ray", component); actual != testCase.expected {
				t.Errorf("describeOperation() = %q, expected %q", actual, testCase.expected)
			}
		})
	}
}
