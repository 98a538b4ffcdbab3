package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais"
	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	"github.com/dais-platform/dais/internal/components"
	"github.com/dais-platform/dais/internal/installation"
	"github.com/dais-platform/dais/internal/plan"
	"github.com/dais-platform/dais/pkg/deploy/cache"
	"github.com/dais-platform/dais/pkg/render"
)

func newPlanCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "plan [-f FILE]",
		Short: "Show the changes that this version of Dais would make for a DataScienceCluster",
		Long: `Show what this version of Dais would create, update, recreate, restart, delete or retain, and what would block it.

The file is merged as by kubectl apply. Without a file, the cluster's DataScienceCluster is used, so a newer binary
previews an upgrade. Nothing is written, and no Secret value is shown.

The exit code is 2 if a conflict, a blocked removal or an unsafe change would stop a component.`,
		Example: "  dais plan -f dsc.yaml\n  ./newer/dais plan",
		Args:    cobra.NoArgs,
	}
	input, output := addInputFlags(command), addOutputFlag(command, formatText, formatJSON, formatYAML)
	connection := addConnectionFlags(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		ctx := command.Context()
		config, kubeClient, err := connection.newClient()
		if err != nil {
			return err
		}
		stored, err := installation.FindCluster(ctx, kubeClient)
		if err != nil {
			return fmt.Errorf("reading the DataScienceCluster: %w", err)
		}
		dsc, err := readProposedCluster(command, kubeClient, input, stored)
		if err != nil {
			return err
		}
		planner, err := newPlanner(command, kubeClient, stored, input.manifestsDirectory)
		if err != nil {
			return err
		}
		if planner.Cache, err = cache.New(ctx, config); err != nil {
			return err
		}
		result, planErr := planner.ComputePlan(ctx, dsc)
		printErr := output.printResult(command.OutOrStdout(), result, func(styler textStyler) string { return formatPlan(styler, result) })
		if planErr == nil && printErr == nil && result.IsBlocked() {
			return errNotReady
		}
		return errors.Join(planErr, printErr)
	}
	return command
}

// readProposedCluster returns the DataScienceCluster as the API server would store it after `kubectl apply`.
func readProposedCluster(
	command *cobra.Command, reader client.Reader, input *inputFlags, stored *platformv1.DataScienceCluster,
) (*platformv1.DataScienceCluster, error) {
	if len(input.files) == 0 {
		if stored == nil {
			return nil, errors.New("the cluster has no DataScienceCluster; name a file with -f")
		}
		return stored, nil
	}
	manifest, err := input.readManifest(command)
	if err != nil {
		return nil, err
	}
	if manifest.Object, err = plan.MergeWithLiveSpec(command.Context(), reader, manifest.Object); err != nil {
		return nil, fmt.Errorf("merging %s with the cluster's DataScienceCluster: %w", manifest.Source, err)
	}
	dsc, err := validateManifest(command.Context(), manifest, stored)
	if err != nil {
		return nil, err
	}
	dsc.UID, dsc.DeletionTimestamp = "", nil
	if stored != nil {
		dsc.ObjectMeta = stored.ObjectMeta
	}
	return dsc, nil
}

// newPlanner returns a planner that renders with the environment variables of the cluster's operator.
func newPlanner(
	command *cobra.Command, reader client.Reader, stored *platformv1.DataScienceCluster, manifestsDirectory string,
) (planner plan.Planner, err error) {
	ctx := command.Context()
	deployment, err := installation.FindDeployment(ctx, reader)
	var operatorEnv map[string]string
	if deployment != nil {
		operatorEnv, err = deployment.GetEnvironment(ctx, reader)
	}
	if err != nil {
		return planner, err
	}
	planner.DefaultProxy = render.ProxyFromEnvironment(func(name string) string { return operatorEnv[name] })
	getRelatedImage := func(name string) string { return cmp.Or(os.Getenv(name), operatorEnv[name]) }
	if stored != nil && stored.Status.Version != "" && stored.Status.Version != dais.GetVersion() {
		printStderr(command, "the cluster runs Dais %s, and this is the plan of %s", stored.Status.Version, dais.GetVersion())
		getRelatedImage = os.Getenv // The operator's variables name the images of the other version.
	}
	if planner.Definitions, err = components.Load(manifestsDirectory, getRelatedImage); err != nil {
		return planner, err
	}
	planner.StoredComponents, err = installation.FindComponents(ctx, reader)
	return planner, err
}
