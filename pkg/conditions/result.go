package conditions

// Result is the outcome of reconciling one object.
type Result struct {
	Ready bool
	// StatusError holds the reason and the message, also when Ready is true.
	StatusError
}

// NewReadyResult returns the result for an object whose state matches its spec.
func NewReadyResult(reason Reason, message string) Result {
	return Result{Ready: true, Reason: reason, Message: message}
}

// NewNotReadyResult returns the result that summarizes errs, which must not be empty.
func NewNotReadyResult(errs ...error) Result {
	return Result{StatusError: SummarizeErrors(errs)}
}

// NewUnobservedResult returns the result for an object whose controller has not yet reconciled generation.
func NewUnobservedResult(generation int64) Result {
	return NewNotReadyResult(NewStatusErrorf(Progressing, "waiting for generation %d to be observed", generation))
}

// WithErrors returns r if errs is empty, and the result that summarizes errs otherwise.
func (r Result) WithErrors(errs []error) Result {
	if len(errs) > 0 {
		return NewNotReadyResult(errs...)
	}
	return r
}

// IsStalled reports whether the object cannot become Ready without manual intervention.
func (r Result) IsStalled() bool { return !r.Ready && r.Reason.GetSeverity() == SeverityTerminal }

// ComputePhase returns the value of status.phase.
func ComputePhase(result Result, deleting bool) string {
	switch {
	case deleting:
		return "Deleting"
	case result.Ready:
		return "Ready"
	case result.IsStalled():
		return "Stalled"
	default:
		return "Progressing"
	}
}
