package cli

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	"github.com/dais-platform/dais/controllers/datasciencecluster"
	"github.com/dais-platform/dais/internal/components"
	"github.com/dais-platform/dais/pkg/render"
)

// formatMapping is the output format that `oc image mirror -f` reads.
const formatMapping = "mapping"

// imageUsage is a container image and the components that can run it.
type imageUsage struct {
	Image string `json:"image"`
	// Mirror is the reference that is pulled instead of Image, if spec.images.mirrors matches it.
	Mirror     string   `json:"mirror,omitempty"`
	Components []string `json:"components"`
}

func newImagesCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "images [-f FILE]",
		Short: "List every image that the components can run",
		Long: `List every image that the components can run, for mirroring. The operator's image is not included.

With -f, list only the images that the file's Managed components run, after their options, workloads and patches.
-o mapping then prints IMAGE=MIRROR for each image that spec.images.mirrors matches.`,
		Example: "  dais images\n  dais images -f dsc.yaml -o mapping > mapping.txt",
		Args:    cobra.NoArgs,
	}
	input, output := addInputFlags(command), addOutputFlag(command, formatText, formatMapping, formatJSON, formatYAML)
	command.RunE = func(command *cobra.Command, _ []string) error {
		if output.format == formatMapping && len(input.files) == 0 {
			return errors.New("-o mapping requires -f, with a file that sets spec.images.mirrors")
		}
		definitions, err := components.Load(input.manifestsDirectory, os.Getenv)
		if err != nil {
			return err
		}
		var inputsByKey map[string]render.Input
		if len(input.files) > 0 {
			dsc, err := input.readDataScienceCluster(command, nil)
			if err != nil {
				return err
			}
			definitions, inputsByKey = selectManagedComponents(dsc, definitions)
		}
		images, err := listImages(definitions, inputsByKey)
		if err != nil {
			return err
		}
		return output.printResult(command.OutOrStdout(), images, func(textStyler) string {
			var text strings.Builder
			for _, usage := range images {
				switch {
				case output.format == formatText:
					fmt.Fprintln(&text, usage.Image)
				case usage.Mirror == "":
					printStderr(command, "no entry of spec.images.mirrors matches %s", usage.Image)
				default:
					fmt.Fprintf(&text, "%s=%s\n", usage.Image, usage.Mirror)
				}
			}
			return text.String()
		})
	}
	return command
}

// selectManagedComponents returns the definitions that dsc makes Managed, and their configuration.
func selectManagedComponents(
	dsc *platformv1.DataScienceCluster, definitions []components.Component,
) (managedDefinitions []components.Component, inputsByKey map[string]render.Input) {
	inputsByKey = map[string]render.Input{}
	for _, desired := range datasciencecluster.ComputeDesiredComponents(dsc.Spec, definitions) {
		if desired.GetManagementState() == commonv1.Managed {
			managedDefinitions = append(managedDefinitions, desired.ComponentDefinition)
			spec := desired.Object.GetComponentSpec()
			spec.Proxy = dsc.Spec.Proxy // The component's copy is redacted.
			inputsByKey[desired.Key] = render.Input{Spec: spec, Options: desired.Object.GetOptions()}
		}
	}
	return managedDefinitions, inputsByKey
}

// listImages returns the images of definitions, sorted by reference. For a definition with no input, it covers every option.
func listImages(definitions []components.Component, inputsByKey map[string]render.Input) ([]imageUsage, error) {
	usageByReference := map[string]imageUsage{}
	for _, definition := range definitions {
		var references []string
		var mirrors []commonv1.Mirror
		var err error
		if input, isConfigured := inputsByKey[definition.Key]; isConfigured {
			references, err = render.ListConfiguredImages(definition.Source, input)
			mirrors = input.Spec.Images.Mirrors
		} else {
			references, err = render.ListImages(definition.Source)
		}
		if err != nil {
			return nil, fmt.Errorf("listing the images of component %q: %w", definition.Key, err)
		}
		for _, reference := range references {
			usage := imageUsage{Image: reference, Components: append(usageByReference[reference].Components, definition.Key)}
			if mirror := render.MirrorImage(reference, mirrors); mirror != reference {
				usage.Mirror = mirror
			}
			usageByReference[reference] = usage
		}
	}
	images := []imageUsage{}
	for _, reference := range slices.Sorted(maps.Keys(usageByReference)) {
		images = append(images, usageByReference[reference])
	}
	return images, nil
}
