package components

import (
	"slices"
	"strings"

	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/deploy"
)

const (
	maxWarningCount       = 10
	maxResourceListLength = 1000
)

// Outcome is the result of one reconcile of a component.
type Outcome struct {
	// ReadyResult applies if Errors and BlockingResources are empty.
	ReadyResult conditions.Result
	Changes     []deploy.Change
	// Errors holds a conditions.StatusError for each cause that is not a failed request.
	Errors []error
	// Warnings need attention, but do not prevent readiness.
	Warnings []conditions.StatusError
	// BlockingResources names a sample of the custom resources that block a removal.
	BlockingResources []string
}

func newOutcome(result deploy.Result, readyReason conditions.Reason, readyMessage string) Outcome {
	outcome := Outcome{ReadyResult: conditions.NewReadyResult(readyReason, readyMessage)}
	outcome.addResult(result)
	return outcome
}

func newErrorOutcome(err error) Outcome { return Outcome{Errors: []error{err}} }

func (o *Outcome) addResult(result deploy.Result) {
	o.Changes, o.Errors = append(o.Changes, result.Changes...), append(o.Errors, result.Errors...)
	for _, warning := range result.Warnings {
		isDuplicate := slices.ContainsFunc(o.Warnings, func(other conditions.StatusError) bool { return other.Message == warning.Message })
		if !isDuplicate && len(o.Warnings) < maxWarningCount {
			o.Warnings = append(o.Warnings, warning)
		}
	}
}

// GetResult returns the result to record in the component's conditions.
func (o Outcome) GetResult() conditions.Result {
	errs := o.Errors
	if len(o.BlockingResources) > 0 {
		errs = slices.Concat([]error{conditions.NewStatusErrorf(conditions.RemovalBlocked,
			"removal is blocked by custom resources (%s); delete them, or set removalPolicy: Force to leave them without a controller",
			conditions.TruncateMessage(strings.Join(o.BlockingResources, ", "), maxResourceListLength)).
			WithRequeueAfter(deploy.LongRequeueInterval)}, errs)
	}
	result := o.ReadyResult.WithErrors(errs)
	for _, warning := range o.Warnings {
		result.RequeueAfter = conditions.GetEarlierRequeue(result.RequeueAfter, warning.RequeueAfter)
	}
	return result
}
