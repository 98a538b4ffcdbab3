// Package cli implements the commands of the dais binary. Results are written to stdout, and warnings and progress to stderr.
package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/dais-platform/dais"
)

// The exit codes.
const (
	exitOK = iota
	exitFailed
	exitNotReady
)

// errNotReady is returned by a command that succeeded and reported that the platform is not Ready, or that a change is blocked.
var errNotReady = errors.New("not ready")

// Run executes the command in os.Args and returns the exit code.
func Run() int {
	err := newRootCommand().Execute()
	switch {
	case err == nil:
		return exitOK
	case errors.Is(err, errNotReady):
		return exitNotReady
	default:
		fmt.Fprintln(os.Stderr, "error:", err)
		return exitFailed
	}
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "dais",
		Short: "Install and manage a machine-learning platform on Kubernetes",
		Long: `Install and manage a machine-learning platform on Kubernetes.

Exit codes: 0 on success, 1 if the command failed, 2 if the platform is not Ready (status) or a change would be blocked
(plan, uninstall --dry-run).`,
		Version:       dais.GetVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	if filepath.Base(os.Args[0]) == "kubectl-dais" {
		root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl dais"}
	}
	root.AddCommand(newImagesCommand(), newImportCommand(), newInstallCommand(), newManagerCommand(), newPlanCommand(),
		newRenderCommand(), newStatusCommand(), newUninstallCommand(), newVersionCommand())
	return root
}

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version of this binary",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(command.OutOrStdout(), dais.GetVersion())
			return err
		},
	}
}
