package installation

import (
	"context"
	"errors"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/dais-platform/dais/pkg/conditions"
)

const (
	pollInterval = 100 * time.Millisecond
	// progressReportDelay is how long a message of SeverityProgressing must persist before it is reported.
	progressReportDelay = 10 * time.Second
)

// PollUntilDone calls attempt for as long as it returns a conditions.StatusError. It passes the message of each such error to
// reportProgress once, if the error persists or needs intervention.
func PollUntilDone(ctx context.Context, reportProgress func(string), attempt func(context.Context) error) error {
	var lastErr conditions.StatusError
	var lastChangeTime time.Time
	startTime, reportedMessage := time.Now(), ""
	err := wait.PollUntilContextCancel(ctx, pollInterval, true, func(ctx context.Context) (bool, error) {
		err := attempt(ctx)
		statusErr, isPending := errors.AsType[conditions.StatusError](err)
		// An interrupted attempt may report less progress than the previous one.
		if !isPending || ctx.Err() != nil {
			return err == nil, err
		}
		if statusErr.Message != lastErr.Message {
			lastErr, lastChangeTime = statusErr, time.Now()
		}
		isReportable := statusErr.Reason.GetSeverity() > conditions.SeverityProgressing || time.Since(lastChangeTime) > progressReportDelay
		if isReportable && statusErr.Message != reportedMessage {
			reportedMessage = statusErr.Message
			reportProgress(reportedMessage)
		}
		return false, nil
	})
	if err != nil && ctx.Err() != nil && lastErr.Message != "" {
		return fmt.Errorf("timed out after %s: %w", time.Since(startTime).Round(time.Second), lastErr)
	}
	return err
}
