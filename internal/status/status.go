// Package status summarizes the status that the operator has recorded, and detects whether that status may be stale.
package status

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	"github.com/dais-platform/dais/internal/installation"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/reconciler"
)

// Report is the status of the platform.
type Report struct {
	// Ready is true only if the current generation is Ready and the operator's state is OperatorRunning or OperatorUnknown.
	Ready bool `json:"ready"`
	// Phase is the DataScienceCluster's phase, PhaseAbsent or PhaseUnknown.
	Phase   string `json:"phase"`
	Version string `json:"version,omitempty"`
	// Messages apply to the whole platform, not to one component.
	Messages   []string    `json:"notes,omitempty"`
	Operator   Operator    `json:"operator"`
	Components []Component `json:"components"`
}

// The values of Report.Phase in addition to the DataScienceCluster's phases.
const (
	// PhaseAbsent means that no DataScienceCluster exists.
	PhaseAbsent = "Absent"
	// PhaseUnknown means that the operator is down or has not confirmed the recorded phase, which may be stale.
	PhaseUnknown = "Unknown"
)

// Component is the status of one component.
type Component struct {
	Key string `json:"key"`
	platformv1.ComponentSummary
	Ready  bool              `json:"ready"`
	Reason conditions.Reason `json:"reason"`
	// Messages explain why Ready is false. Each names the object, the cause and the resolution.
	Messages []string `json:"problems,omitempty"`
}

// GetReport reads the DataScienceCluster and the operator's state.
func GetReport(ctx context.Context, kubeClient client.Client) (Report, error) {
	var (
		waitGroup sync.WaitGroup
		state     installationState
	)
	waitGroup.Go(func() { state = getInstallationState(ctx, kubeClient) })
	// The Lease is read first, because it confirms only the statuses that were written before it.
	lease, leaseErr := installation.GetLeaseStatus(ctx, kubeClient)
	dsc, err := installation.FindCluster(ctx, kubeClient)
	waitGroup.Wait()
	switch {
	case err != nil:
		return Report{}, fmt.Errorf("reading DataScienceCluster %s: %w", platformv1.InstanceName, err)
	case apierrors.IsForbidden(leaseErr): // A user who may read only the DataScienceCluster still gets a report.
		return buildReport(dsc, newOperatorf(OperatorUnknown, "%s", leaseErr)), nil
	case leaseErr != nil:
		return Report{}, leaseErr
	case dsc != nil && dsc.DeletionTimestamp != nil && lease.Held == nil && state.deployment == nil && state.err == nil:
		return buildReport(dsc, newOperatorf(OperatorDown, "it was deleted before the platform; run `dais uninstall` to finish")), nil
	}
	return buildReport(dsc, getOperatorStatus(ctx, kubeClient, lease, state)), nil
}

// buildReport summarizes dsc, which is nil if no DataScienceCluster exists.
func buildReport(dsc *platformv1.DataScienceCluster, operator Operator) Report {
	report := Report{Phase: PhaseAbsent, Operator: operator, Components: []Component{}}
	if dsc == nil {
		report.Messages = []string{"there is no DataScienceCluster; apply one named " + platformv1.InstanceName}
		return report
	}
	result, isDeleting := conditions.GetResult(dsc.Status.Conditions, dsc.Generation), dsc.DeletionTimestamp != nil
	report.Ready, report.Phase, report.Version = result.Ready && !isDeleting, conditions.ComputePhase(result, isDeleting), dsc.Status.Version

	hasUnreadyComponent := false
	for _, kind := range componentsv1.Kinds {
		componentResult, hasCondition := conditions.FindResult(dsc.Status.Conditions, kind.GetConditionType())
		if !hasCondition {
			continue
		}
		component := Component{
			Key: kind.Key, ComponentSummary: dsc.Status.Components[kind.Key], Ready: componentResult.Ready, Reason: componentResult.Reason,
		}
		if !component.Ready {
			component.Messages, hasUnreadyComponent = strings.Split(componentResult.Message, "\n"), true
		}
		report.Components = append(report.Components, component)
	}
	switch {
	case slices.Contains(dsc.Finalizers, reconciler.UninstallFinalizer):
		report.Messages = []string{"`dais uninstall` has started; if it was interrupted, run it again"}
	case dsc.Status.ObservedGeneration != dsc.Generation:
		report.Messages = []string{fmt.Sprintf("the operator has not observed generation %d", dsc.Generation)}
	case len(report.Components) == 0, !result.Ready && !hasUnreadyComponent:
		report.Messages = strings.Split(result.Message, "\n")
	}
	isFinalPhase := report.Ready || report.Phase == conditions.Stalled
	if operator.State == OperatorDown || operator.State == OperatorUnconfirmed && isFinalPhase {
		report.Ready, report.Phase = false, PhaseUnknown
	}
	return report
}
