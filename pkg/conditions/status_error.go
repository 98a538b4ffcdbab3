package conditions

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/dais-platform/dais/pkg/apierror"
)

// These limits keep a message readable, and far below the 32 KiB that a condition allows.
const (
	maxMessageCount  = 5
	maxMessageLength = 1500
)

// StatusError is one cause for which an object is not Ready. Its message names the object, the cause and the
// resolution. It must not vary between reconciles, because each new message is a status write.
type StatusError struct {
	Reason  Reason
	Message string
	// RequeueAfter is set if no watch event would report that the cause is gone.
	RequeueAfter time.Duration
	// Retry is set if a request failed, so that the reconcile is repeated with backoff.
	Retry bool
}

// NewStatusErrorf returns a StatusError with a formatted message.
func NewStatusErrorf(reason Reason, format string, args ...any) StatusError {
	return StatusError{Reason: reason, Message: fmt.Sprintf(format, args...)}
}

func (e StatusError) Error() string { return e.Message }

// WithRequeueAfter returns a copy of e that requests another reconcile after delay.
func (e StatusError) WithRequeueAfter(delay time.Duration) StatusError {
	e.RequeueAfter = delay
	return e
}

// IsStatusError reports whether err wraps a StatusError. Any other error is a failed request.
func IsStatusError(err error) bool { return errors.As(err, &StatusError{}) }

// FromError returns the StatusError that err wraps, or else describes err as a failed request.
func FromError(err error) StatusError {
	if statusErr, ok := errors.AsType[StatusError](err); ok {
		return statusErr
	}
	if apierror.IsOwnerKindUnknown(err) {
		const pollInterval = 2 * time.Second
		return NewStatusErrorf(Progressing, "waiting up to 30s for the API server to discover Dais's new CRDs").WithRequeueAfter(pollInterval)
	}
	statusErr := NewStatusErrorf(RequestFailed, "%s; the request is retried", err)
	if apierror.IsAuthorizationDenied(err) {
		statusErr = NewStatusErrorf(PermissionDenied, "%s; grant this permission to the operator's ServiceAccount", err)
	}
	statusErr.Retry = true
	return statusErr
}

// SummarizeErrors merges errs, which must not be empty, into one error with the most severe reason and the shortest
// RequeueAfter. Messages of SeverityProgressing are omitted if there is a more severe one.
func SummarizeErrors(errs []error) StatusError {
	statusErrs := make([]StatusError, len(errs))
	for i, err := range errs {
		statusErrs[i] = FromError(err)
	}
	slices.SortStableFunc(statusErrs, func(a, b StatusError) int { return cmp.Compare(b.Reason.GetSeverity(), a.Reason.GetSeverity()) })

	summary := StatusError{Reason: statusErrs[0].Reason}
	var messages []string
	seenMessages := sets.New[string]()
	for _, statusErr := range statusErrs {
		summary.Retry = summary.Retry || statusErr.Retry
		summary.RequeueAfter = GetEarlierRequeue(summary.RequeueAfter, statusErr.RequeueAfter)
		isRelevant := statusErr.Reason.GetSeverity() > SeverityProgressing || summary.Reason.GetSeverity() == SeverityProgressing
		if isRelevant && !seenMessages.Has(statusErr.Message) {
			seenMessages.Insert(statusErr.Message)
			messages = append(messages, TruncateMessage(statusErr.Message, maxMessageLength))
		}
	}
	if omittedCount := len(messages) - maxMessageCount; omittedCount > 0 {
		messages = append(messages[:maxMessageCount], fmt.Sprintf("and %d more", omittedCount))
	}
	summary.Message = strings.Join(messages, "\n")
	return summary
}

// GetEarlierRequeue returns the shorter of two requeue delays, of which one that is not positive requests no requeue.
func GetEarlierRequeue(a, b time.Duration) time.Duration {
	if a <= 0 || b <= 0 {
		return max(a, b, 0)
	}
	return min(a, b)
}

// TruncateMessage shortens message to at most maxLength bytes of valid UTF-8.
func TruncateMessage(message string, maxLength int) string {
	const ellipsis = "..."
	if len(message) <= maxLength {
		return message
	}
	return strings.ToValidUTF8(message[:maxLength-len(ellipsis)], "") + ellipsis
}
