package cli

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/internal/status"
	"github.com/dais-platform/dais/pkg/conditions"
)

// statusPollInterval is the interval of --watch and --wait. They poll because an expiring Lease causes no watch event.
const statusPollInterval = 500 * time.Millisecond

type statusCommand struct {
	*cobra.Command
	output                  *outputFlag
	shouldWatch, shouldWait bool
	timeout                 time.Duration
}

func newStatusCommand() *cobra.Command {
	s := &statusCommand{Command: &cobra.Command{
		Use:   "status",
		Short: "Show the status of the platform, its components and the operator",
		Long: `Show the status of the platform, its components and the operator, with the cause and the resolution of each error.

The exit code is 0 if the platform is Ready, and 2 if it is not.`,
		Example: "  dais status\n  kubectl apply -f dsc.yaml && dais status --watch --wait",
		Args:    cobra.NoArgs,
	}}
	s.output = addOutputFlag(s.Command, formatText, formatJSON, formatYAML)
	s.Flags().BoolVarP(&s.shouldWatch, "watch", "w", false, "print each status change")
	s.Flags().BoolVar(&s.shouldWait, "wait", false, "wait until the platform is Ready or Stalled")
	s.Flags().DurationVar(&s.timeout, "timeout", 10*time.Minute, "the timeout of --wait")
	connection := addConnectionFlags(s.Command)
	s.RunE = func(command *cobra.Command, _ []string) error {
		_, kubeClient, err := connection.newClient()
		if err != nil {
			return err
		}
		return s.printStatus(command.Context(), kubeClient)
	}
	return s.Command
}

func (s *statusCommand) printStatus(ctx context.Context, kubeClient client.Client) error {
	report, err := status.GetReport(ctx, kubeClient)
	if err != nil {
		return err
	}
	if s.shouldWatch || s.shouldWait {
		report, err = s.pollStatus(ctx, kubeClient, report)
		if err != nil {
			return err
		}
	}
	if !s.shouldWatch || s.output.format == formatText {
		renderText := func(styler textStyler) string { return formatStatusTree(styler, report) }
		if err := s.output.printResult(s.OutOrStdout(), report, renderText); err != nil {
			return err
		}
	}
	if !report.Ready {
		return errNotReady
	}
	return nil
}

// pollStatus polls the status, starting from report, and returns the last report. With --wait it returns when the platform is
// Ready or Stalled, or after the timeout. Otherwise it returns only on an error.
func (s *statusCommand) pollStatus(ctx context.Context, kubeClient client.Client, report status.Report) (status.Report, error) {
	if s.shouldWait {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, s.timeout)
		defer cancel()
	}
	var previousReport status.Report
	var lastErrorMessage string
	initialRenewTime := report.Operator.RenewTime
	err := wait.PollUntilContextCancel(ctx, statusPollInterval, true, func(ctx context.Context) (bool, error) {
		if previousReport.Phase != "" { // The first iteration uses the caller's report.
			latestReport, err := status.GetReport(ctx, kubeClient)
			if err != nil || ctx.Err() != nil {
				if ctx.Err() == nil && lastErrorMessage != err.Error() { // The API server may be restarting.
					lastErrorMessage = err.Error()
					printStderr(s.Command, "%s; retrying", lastErrorMessage)
				}
				return false, nil
			}
			report, lastErrorMessage = latestReport, ""
		}
		err := s.printChanges(previousReport, report)
		previousReport = report
		// The Lease of an operator that has crashed stays valid until it expires, but is not renewed.
		awaitsRenewal := report.Operator.State == status.OperatorRunning && report.Operator.RenewTime.Equal(initialRenewTime)
		return s.shouldWait && !awaitsRenewal && (report.Ready || report.Phase == conditions.Stalled), err
	})
	if errors.Is(err, context.DeadlineExceeded) {
		if !report.Ready {
			printStderr(s.Command, "timed out: the platform is not Ready after %s", s.timeout)
		}
		return report, nil
	}
	return report, err
}

func (s *statusCommand) printChanges(previous, current status.Report) error {
	previous.Operator.RenewTime = current.Operator.RenewTime // A renewal is not a change.
	if !s.shouldWatch || reflect.DeepEqual(previous, current) {
		return nil
	}
	if s.output.format == formatYAML {
		if _, err := fmt.Fprintln(s.OutOrStdout(), "---"); err != nil {
			return err
		}
	}
	return s.output.printResult(s.OutOrStdout(), current, func(styler textStyler) string {
		return formatStatusChanges(styler, previous, current)
	})
}
