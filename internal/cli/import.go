package cli

import (
	"github.com/spf13/cobra"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/dais-platform/dais/internal/odh"
	"github.com/dais-platform/dais/pkg/manifestfile"
)

func newImportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "import -f FILE...",
		Short: "Convert Open Data Hub's DataScienceCluster and DSCInitialization to Dais's DataScienceCluster",
		Long: `Convert Open Data Hub's DataScienceCluster (v1, v2 or v3) and DSCInitialization (v1 or v2) to Dais's DataScienceCluster.

The result is written to standard output. Every setting that is not carried over is listed on standard error, with the reason.
Open Data Hub's applications namespace is not reused, because uninstalling Open Data Hub can delete it.`,
		Example: "  dais import -f dsc.yaml dsci.yaml > dais.yaml\n" +
			"  kubectl get datascienceclusters.datasciencecluster.opendatahub.io,dscinitializations -o yaml | dais import -f -",
	}
	var files []string
	addFilesFlag(command, &files, "a file with Open Data Hub's objects; more files may follow as arguments")
	utilruntime.Must(command.MarkFlagRequired("filename"))
	output := addOutputFlag(command, formatYAML, formatJSON)
	command.RunE = func(command *cobra.Command, extraFiles []string) error {
		objects, err := manifestfile.ReadObjects(command.InOrStdin(), append(files, extraFiles...)...)
		if err != nil {
			return err
		}
		dsc, warnings, err := odh.Import(command.Context(), objects)
		if err != nil {
			return err
		}
		for _, warning := range warnings {
			printStderr(command, "%s", warning)
		}
		return output.printResult(command.OutOrStdout(), dsc, nil)
	}
	return command
}
