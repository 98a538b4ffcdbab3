package status

import (
	"context"
	"errors"
	"fmt"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/internal/installation"
	"github.com/dais-platform/dais/internal/operator"
	"github.com/dais-platform/dais/pkg/conditions"
)

// Operator is the status of the operator process.
type Operator struct {
	// State is OperatorRunning, OperatorUnconfirmed, OperatorDown or OperatorUnknown.
	State   string `json:"state"`
	Message string `json:"message,omitempty"`
	// RenewTime is the last renewal of the Lease if State is OperatorRunning. It is not output, because it changes every few seconds.
	RenewTime time.Time `json:"-"`
}

// The values of Operator.State.
const (
	OperatorRunning     = "Running"
	OperatorUnconfirmed = "Unconfirmed"
	OperatorDown        = "Down"
	OperatorUnknown     = "Unknown"
)

// installationState is the operator's Deployment and its permission.
type installationState struct {
	// deployment is nil if none exists, or if err is set.
	deployment *installation.Deployment
	err        error
	// isUnauthorized is set if the operator's ServiceAccount is known to lack the permission to write the status.
	isUnauthorized bool
}

func getInstallationState(ctx context.Context, kubeClient client.Client) (state installationState) {
	if state.deployment, state.err = installation.FindDeployment(ctx, kubeClient); state.deployment != nil {
		// The operator cannot notice a revoked permission until its next request. For a user who may not create the review,
		// that request's failure revokes the confirmation.
		isAllowed, err := state.deployment.CanWriteStatus(ctx, kubeClient)
		state.isUnauthorized = err == nil && !isAllowed
	}
	return state
}

// getOperatorStatus derives the operator's state from its Lease or, if the Lease has no holder, from its Deployment.
func getOperatorStatus(ctx context.Context, reader client.Reader, lease installation.LeaseStatus, state installationState) Operator {
	deployment := state.deployment
	switch {
	case state.isUnauthorized:
		return newOperatorf(OperatorUnconfirmed, "its ServiceAccount %s/%s may not write the status; restore its ClusterRole and "+
			"ClusterRoleBinding, which `dais install` does without OLM", deployment.GetNamespace(), deployment.GetServiceAccountName())
	case lease.Held != nil:
		return getLeaderStatus(lease.Held.Labels[operator.StatusConfirmedLabel], lease.Held.Spec.RenewTime.Time)
	case state.err != nil:
		return newOperatorf(OperatorUnknown, "%s", state.err)
	case deployment == nil && lease.Exists:
		return newOperatorf(OperatorDown, "its Deployment does not exist; run `dais install` to recreate it")
	case deployment == nil:
		return newOperatorf(OperatorUnknown, "it has no Deployment and no Lease; unless it runs outside the cluster, run `dais install`")
	}
	err := deployment.CheckRollout(ctx, reader)
	if statusErr, ok := errors.AsType[conditions.StatusError](err); ok {
		return newOperatorf(OperatorDown, "%s", statusErr.Message)
	}
	hint := fmt.Sprintf("see: kubectl get deployment %s -n %s", deployment.GetName(), deployment.GetNamespace())
	switch {
	case !deployment.UsesLeaderElection():
		return newOperatorf(OperatorUnknown, "it runs without --leader-elect, so it has no Lease")
	case lease.Exists:
		return newOperatorf(OperatorDown, "its Lease has no holder; %s", hint)
	default:
		return newOperatorf(OperatorUnconfirmed, "it has not acquired a Lease; %s", hint)
	}
}

// getLeaderStatus returns the state of an operator that holds the Lease, given the value of operator.StatusConfirmedLabel.
func getLeaderStatus(confirmation string, renewTime time.Time) Operator {
	switch confirmation {
	case "true":
		return Operator{State: OperatorRunning, RenewTime: renewTime}
	case "":
		return newOperatorf(OperatorUnknown, "its version does not confirm the status")
	default:
		return newOperatorf(OperatorUnconfirmed, "it has not reconciled every component since it started, or cannot write the status")
	}
}

func newOperatorf(state, format string, args ...any) Operator {
	return Operator{State: state, Message: fmt.Sprintf(format, args...)}
}
