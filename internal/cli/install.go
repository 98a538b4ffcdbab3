package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/yaml"

	"github.com/dais-platform/dais/internal/install"
	"github.com/dais-platform/dais/internal/installation"
	"github.com/dais-platform/dais/pkg/object"
)

func newInstallCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "install --image IMAGE",
		Short: "Install or upgrade the operator, without OLM",
		Long: `Install or upgrade the operator in the namespace dais-system, from the manifests embedded in this binary.

The image must have the same version as this binary. An upgrade keeps the installed replicas, added flags and --manifests
with its volumes, unless a flag of this command sets them.`,
		Example: "  dais install --image registry.example.com/team/dais:v$(dais version)",
		Args:    cobra.NoArgs,
	}
	flags := command.Flags()
	image := flags.String("image", "", "the operator's image")
	dryRun := flags.Bool("dry-run", false, "print the objects instead of applying them")
	shouldWait := flags.Bool("wait", true, "wait until the operator's pod is ready")
	timeout := flags.Duration("timeout", 5*time.Minute, "the timeout of --wait")
	settingsFlags := addSettingsFlags(command)
	utilruntime.Must(command.MarkFlagRequired("image"))
	connection := addConnectionFlags(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		objects, err := installation.BuildOperatorObjects(*image)
		if err != nil {
			return err
		}
		settings, err := settingsFlags.parseSettings(command)
		if err != nil {
			return err
		}
		if *dryRun {
			if err := install.ConfigureDeployment(objects, nil, settings); err != nil {
				return err
			}
			return printObjects(command.OutOrStdout(), &outputFlag{format: formatYAML}, objects)
		}
		_, kubeClient, err := connection.newClient()
		if err != nil {
			return err
		}
		printApplied := func(ref object.Ref) { fmt.Fprintln(command.OutOrStdout(), ref, "applied") }
		err = install.ApplyOperator(command.Context(), kubeClient, objects, settings, printApplied)
		if err != nil || !*shouldWait {
			return err
		}
		ctx, cancel := context.WithTimeout(command.Context(), *timeout)
		defer cancel()
		printProgress := func(message string) { printStderr(command, "%s", message) }
		if err := install.WaitForRollout(ctx, kubeClient, printProgress); err != nil {
			return err
		}
		printStderr(command, "the operator is ready; apply a DataScienceCluster, then run: dais status --watch --wait")
		return nil
	}
	return command
}

// settingsFlags holds the flags that set install.Settings.
type settingsFlags struct {
	replicaCount                        int32
	manifestsDirectory, manifestsVolume string
}

func addSettingsFlags(command *cobra.Command) *settingsFlags {
	s, flags := &settingsFlags{}, command.Flags()
	flags.Int32Var(&s.replicaCount, "replicas", 0, "the number of operator pods (default: the installed number, or 1)")
	flags.StringVar(&s.manifestsDirectory, "manifests", "", "the operator's --manifests, a path in its container; empty removes it")
	flags.StringVar(&s.manifestsVolume, "manifests-volume", "",
		"the volume source to mount at --manifests, in YAML, such as 'persistentVolumeClaim: {claimName: manifests}'")
	return s
}

func (s *settingsFlags) parseSettings(command *cobra.Command) (settings install.Settings, err error) {
	if command.Flags().Changed("replicas") {
		if s.replicaCount < 1 {
			return settings, fmt.Errorf("--replicas must be at least 1, not %d", s.replicaCount)
		}
		settings.Replicas = &s.replicaCount
	}
	if command.Flags().Changed("manifests") {
		settings.ManifestsDirectory = &s.manifestsDirectory
	}
	if s.manifestsVolume != "" {
		settings.ManifestsVolume = &corev1.VolumeSource{}
		if err := yaml.UnmarshalStrict([]byte(s.manifestsVolume), settings.ManifestsVolume); err != nil {
			return settings, fmt.Errorf("parsing --manifests-volume %q: %w", s.manifestsVolume, err)
		}
	}
	return settings, nil
}
