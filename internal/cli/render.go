package cli

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	"github.com/dais-platform/dais/controllers/datasciencecluster"
	"github.com/dais-platform/dais/internal/components"
	"github.com/dais-platform/dais/pkg/object"
	"github.com/dais-platform/dais/pkg/render"
)

const outputBufferSize = 64 << 10

func newRenderCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "render -f FILE",
		Short: "Print the objects of a DataScienceCluster, without a cluster",
		Long: `Print the objects of a DataScienceCluster, in apply order.

No cluster is contacted, so the objects are those for plain Kubernetes without projects, and have no owner references or
certificates. "dais plan" uses the cluster's state.`,
		Example: "  dais render -f dsc.yaml\n  kubectl get datascienceclusters.platform.dais.dev default-dsc -o yaml | dais render -f -",
		Args:    cobra.NoArgs,
	}
	input, output := addInputFlags(command), addOutputFlag(command, formatYAML, formatJSON)
	utilruntime.Must(command.MarkFlagRequired("filename"))
	command.RunE = func(command *cobra.Command, _ []string) error {
		definitions, err := components.Load(input.manifestsDirectory, os.Getenv)
		if err != nil {
			return err
		}
		dsc, err := input.readDataScienceCluster(command, nil)
		if err != nil {
			return err
		}
		objects, err := renderOffline(dsc, definitions)
		if err != nil {
			return err
		}
		if len(objects) == 0 {
			printStderr(command, "no component is Managed, so there is nothing to apply")
		}
		return printObjects(command.OutOrStdout(), output, objects)
	}
	return command
}

// renderOffline returns the objects of every Managed component, with each shared object once.
func renderOffline(dsc *platformv1.DataScienceCluster, definitions []components.Component) ([]object.Object, error) {
	var objects []object.Object
	var errs []error
	for _, desired := range datasciencecluster.ComputeDesiredComponents(dsc.Spec, definitions) {
		err := desired.CheckNotRequired()
		if err == nil && desired.GetManagementState() == commonv1.Managed {
			input := render.Input{Spec: desired.Object.GetComponentSpec(), Options: desired.Object.GetOptions()}
			input.Spec.Proxy = dsc.Spec.Proxy // The component's copy is redacted.
			var rendered render.Result
			rendered, err = render.NewRenderer(desired.Source).Render(input, render.NewOfflineClusterInfo())
			for _, obj := range rendered.Objects {
				hasSameRef := func(other object.Object) bool { return other.Ref == obj.Ref }
				if obj.Policy != object.PolicyCreateIfMissing || !slices.ContainsFunc(objects, hasSameRef) {
					objects = append(objects, obj)
				}
			}
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("spec.components.%s: %w", desired.Key, err))
		}
	}
	return objects, errors.Join(errs...)
}

// printObjects writes a stream of YAML documents, or a JSON List.
func printObjects(writer io.Writer, output *outputFlag, objects []object.Object) error {
	marshalObject := object.Object.MarshalManifestYAML
	if output.format == formatJSON {
		marshalObject = object.Object.MarshalManifest
	}
	stream, items := bufio.NewWriterSize(writer, outputBufferSize), []json.RawMessage{}
	for _, obj := range objects {
		data, err := marshalObject(obj)
		switch {
		case err != nil:
			return fmt.Errorf("encoding %s: %w", obj.Ref, err)
		case output.format == formatJSON:
			items = append(items, data)
		default:
			_, _ = fmt.Fprintf(stream, "---\n%s", data) // Flush reports the error.
		}
	}
	if output.format == formatJSON {
		return output.printResult(writer, object.Fields{"apiVersion": "v1", "kind": "List", "items": items}, nil)
	}
	return stream.Flush()
}
