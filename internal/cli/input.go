package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	"github.com/dais-platform/dais/internal/validation"
	"github.com/dais-platform/dais/pkg/manifestfile"
)

// inputFlags contains the --filename and --manifests flags, which select a DataScienceCluster and its component manifests.
type inputFlags struct {
	files              []string
	manifestsDirectory string
}

func addInputFlags(command *cobra.Command) *inputFlags {
	in := &inputFlags{}
	addFilesFlag(command, &in.files, "a file with the DataScienceCluster")
	addManifestsFlag(command, &in.manifestsDirectory)
	return in
}

func addFilesFlag(command *cobra.Command, files *[]string, usage string) {
	command.Flags().StringArrayVarP(files, "filename", "f", nil, usage+"; - is standard input")
	utilruntime.Must(command.MarkFlagFilename("filename", "yaml", "yml", "json"))
}

func addManifestsFlag(command *cobra.Command, dir *string) {
	command.Flags().StringVar(dir, "manifests", "", "a directory in which DIR/<key>/ replaces that built-in component")
	utilruntime.Must(command.MarkFlagDirname("manifests"))
}

// readDataScienceCluster returns the only DataScienceCluster in the files, defaulted and validated as an update of stored,
// or as a create if stored is nil.
func (in *inputFlags) readDataScienceCluster(
	command *cobra.Command, stored *platformv1.DataScienceCluster,
) (*platformv1.DataScienceCluster, error) {
	manifest, err := in.readManifest(command)
	if err != nil {
		return nil, err
	}
	return validateManifest(command.Context(), manifest, stored)
}

// readManifest returns the only DataScienceCluster in the files.
func (in *inputFlags) readManifest(command *cobra.Command) (*manifestfile.Object, error) {
	objects, err := manifestfile.ReadObjects(command.InOrStdin(), in.files...)
	if err != nil {
		return nil, err
	}
	var selected *manifestfile.Object
	for _, candidate := range objects {
		switch {
		case strings.HasSuffix(candidate.GroupVersionKind().Group, ".opendatahub.io") && candidate.GetKind() == platformv1.Kind:
			return nil, fmt.Errorf("%s: this is Open Data Hub's %s; `dais import` converts it", candidate.Source, platformv1.Kind)
		case candidate.GetKind() != platformv1.Kind:
			printStderr(command, "%s: skipping %s %s", candidate.Source, candidate.GetKind(), candidate.GetName())
		case candidate.GetAPIVersion() != platformv1.GroupVersion.String():
			return nil, fmt.Errorf("%s: apiVersion must be %s, not %q",
				candidate.Source, platformv1.GroupVersion, candidate.GetAPIVersion())
		case selected != nil:
			return nil, fmt.Errorf("%s and %s each contain a %s, expected only one", selected.Source, candidate.Source, platformv1.Kind)
		default:
			selected = &candidate
		}
	}
	if selected == nil {
		return nil, fmt.Errorf("there is no %s in %s", platformv1.Kind, strings.Join(in.files, ", "))
	}
	return selected, nil
}

func validateManifest(
	ctx context.Context, manifest *manifestfile.Object, stored *platformv1.DataScienceCluster,
) (*platformv1.DataScienceCluster, error) {
	dsc, err := validation.ValidateDataScienceCluster(ctx, manifest.Object, stored)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", manifest.Source, err)
	}
	return dsc, nil
}
