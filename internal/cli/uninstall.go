package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/dais-platform/dais/internal/components"
	"github.com/dais-platform/dais/internal/installation"
	"github.com/dais-platform/dais/internal/uninstall"
	"github.com/dais-platform/dais/pkg/deploy"
	"github.com/dais-platform/dais/pkg/deploy/cache"
)

type uninstallCommand struct {
	*cobra.Command
	connection                                  *connectionFlags
	manifestsDirectory                          string
	skipConfirmation, dryRun, force, deleteData bool
	timeout                                     time.Duration
}

func newUninstallCommand() *cobra.Command {
	u := &uninstallCommand{Command: &cobra.Command{
		Use:   "uninstall",
		Short: "Remove the platform and the operator",
		Long: `Remove the platform and the operator, whether or not the operator is running. It lists the deleted and the retained
objects, and prompts for confirmation.

Objects that hold or define data are retained, unless --delete-data is set. Namespaces and Unmanaged components are always retained.

With --dry-run, the exit code is 2 if custom resources would block the uninstall.`,
		Args: cobra.NoArgs,
	}}
	flags := u.Flags()
	flags.BoolVarP(&u.skipConfirmation, "yes", "y", false, "do not prompt for confirmation")
	flags.BoolVar(&u.dryRun, "dry-run", false, "only list the objects that would be deleted and retained")
	flags.BoolVar(&u.force, "force", false, "continue even if custom resources would be left without their controller")
	flags.BoolVar(&u.deleteData, "delete-data", false,
		"also delete the components' PersistentVolumeClaims, CRDs and all objects of those CRDs")
	flags.DurationVar(&u.timeout, "timeout", 10*time.Minute, "the maximum duration of the removal")
	addManifestsFlag(u.Command, &u.manifestsDirectory)
	u.connection = addConnectionFlags(u.Command)
	u.RunE = func(command *cobra.Command, _ []string) error { return u.runUninstall(command.Context()) }
	return u.Command
}

func (u *uninstallCommand) runUninstall(ctx context.Context) error {
	definitions, err := components.Load(u.manifestsDirectory, nil)
	if err != nil {
		return err
	}
	config, kubeClient, err := u.connection.newClient()
	if err != nil {
		return err
	}
	clusterCache, err := cache.New(ctx, config)
	if err != nil {
		return err
	}
	options := uninstall.Options{Client: kubeClient, Cache: clusterCache, Definitions: definitions, DeleteData: u.deleteData}
	plan, err := uninstall.NewPlan(ctx, options)
	if err != nil {
		return err
	}
	deletionCount := u.printPlan(plan)
	u.printOLMInstructions(plan.OLMOwner)
	isBlocked := !u.force && u.printBlockers(plan)
	switch {
	case deletionCount == 0:
		printStderr(u.Command, "there is nothing to delete")
		return nil
	case u.dryRun && isBlocked:
		return errNotReady
	case u.dryRun:
		return nil
	case isBlocked:
		return errors.New("nothing was deleted, because custom resources need their controllers; delete them, or pass --force to leave them")
	case !u.skipConfirmation && !u.confirmDeletion(deletionCount, config.Host):
		return errors.New("nothing was deleted; enter yes, or pass --yes")
	}

	ctx, cancel := context.WithTimeout(ctx, u.timeout)
	defer cancel()
	if err := plan.Execute(ctx, func(message string) { printStderr(u.Command, "%s", message) }); err != nil {
		return fmt.Errorf("%w; run this command again to continue", err)
	}
	printStderr(u.Command, "done")
	return nil
}

// printPlan lists the deleted and the retained objects.
func (u *uninstallCommand) printPlan(plan *uninstall.Plan) (deletionCount int) {
	writer := u.OutOrStdout()
	styler := newTextStyler(writer)
	printSection := func(title string, changes []deploy.Change) {
		if len(changes) > 0 {
			fmt.Fprintln(writer, styler.applyStyle(styleBold, title))
		}
		for _, change := range changes {
			fmt.Fprint(writer, formatActionLine(styler, change.Action, change.String()))
			if change.Action == deploy.ActionDelete {
				deletionCount++
			}
		}
	}
	for _, component := range plan.Components {
		title := component.Key
		if component.Unmanaged {
			title += " (Unmanaged)"
		}
		printSection(title, component.Changes)
	}
	printSection("platform", plan.PlatformChanges)
	printSection("operator", plan.OperatorChanges)
	return deletionCount
}

func (u *uninstallCommand) printOLMInstructions(owner *installation.OLMOwner) {
	switch {
	case owner == nil:
	case owner.IsV1():
		printStderr(u.Command, "OLM manages the operator, which is retained; afterwards delete the %s", owner)
	default:
		printStderr(u.Command, "OLM manages the operator, which is retained; afterwards delete its Subscription and the %s", owner)
	}
}

// printBlockers lists the custom resources that would lose their controller.
func (u *uninstallCommand) printBlockers(plan *uninstall.Plan) (isBlocked bool) {
	writer := u.OutOrStdout()
	styler := newTextStyler(writer)
	for _, component := range plan.Components {
		if len(component.BlockingResources) > 0 {
			isBlocked = true
			line := fmt.Sprintf("! %s is in use by %s", component.Key, strings.Join(component.BlockingResources, ", "))
			fmt.Fprintln(writer, styler.applyStyle(styleRed, line))
		}
	}
	if isBlocked {
		fmt.Fprintln(writer, "The uninstall is blocked: delete these custom resources, or pass --force to leave them without a controller.")
	}
	return isBlocked
}

func (u *uninstallCommand) confirmDeletion(deletionCount int, serverURL string) bool {
	if u.deleteData {
		printStderr(u.Command, "This also deletes every object of these CRDs, in all namespaces, and the data on these PersistentVolumeClaims.")
	}
	u.PrintErrf("Delete these %d objects from %s? [y/N] ", deletionCount, serverURL)
	scanner := bufio.NewScanner(u.InOrStdin())
	return scanner.Scan() && slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(scanner.Text())))
}
