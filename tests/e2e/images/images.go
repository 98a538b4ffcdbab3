// Package images defines and builds the images that the e2e suite runs.
//
// Suite images have the same names on every cluster. Substitute images replace upstream images on a cluster that cannot pull
// them: they are built from pinned sources and published under the references in the embedded manifests.
package images

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strconv"

	v1 "github.com/google/go-containerregistry/pkg/v1"

	"github.com/dais-platform/dais/hack/pkg/image"
)

// Definition describes how to build one image and which specs require it.
type Definition struct {
	// Name, if set, publishes the image as a suite image at GetReference(Name).
	Name string
	// UpstreamRepositories lists the repositories that the image substitutes. The tags come from the embedded manifests.
	UpstreamRepositories []string
	// RequiredBy lists the labels (component keys) of the specs that run the image. If it is empty, every run requires the
	// image.
	RequiredBy []string

	Config v1.Config
	Layers []LayerBuilder
}

// Names of the images that specs of every component may use.
const (
	// Operator is Dais, built from the working tree.
	Operator = "dais"
	// NextReleaseOperator simulates a later release: Dais with modified JobSet manifests.
	NextReleaseOperator = "dais-next"
	// Shell contains the BusyBox applets in /bin, and runs as a non-root user.
	Shell = "shell"
)

// OperatorUID is the user ID of both operator images.
const OperatorUID = 65532

var operatorConfig = v1.Config{Entrypoint: []string{"/dais"}, User: strconv.Itoa(OperatorUID)}

var commonImages = []Definition{
	{
		Name:   Operator,
		Config: operatorConfig,
		Layers: []LayerBuilder{newProgramLayer("./cmd/dais", "/dais")},
	},
	{
		Name:       NextReleaseOperator,
		RequiredBy: []string{"jobset"},
		Config:     operatorConfig,
		Layers: []LayerBuilder{
			newProgramLayer("./cmd/dais", "/dais"),
			newDirectoryLayer("tests/e2e/testdata/next-release", "/manifests"),
			newDirectoryLayer("manifests/jobset", "/manifests/jobset/current"),
			newDirectoryLayer("manifests/jobset/crds", "/manifests/jobset/crds"),
		},
	},
	{
		Name:   Shell,
		Config: v1.Config{Cmd: []string{"sh"}, Env: []string{"PATH=/bin"}, User: "1000"},
		Layers: []LayerBuilder{buildBusyboxLayer},
	},
}

// SelectDefinitions returns the images that specs with the given labels require, or all images if labels is empty.
func SelectDefinitions(labels []string) []Definition {
	return slices.DeleteFunc(slices.Concat(commonImages, controllerImages, mlflowImages), func(d Definition) bool {
		isRequired := slices.ContainsFunc(d.RequiredBy, func(label string) bool { return slices.Contains(labels, label) })
		return !isRequired && len(labels) > 0 && len(d.RequiredBy) > 0
	})
}

// BuildSpec builds the layers of the image and returns them with its configuration.
func (d Definition) BuildSpec(ctx context.Context) (image.Spec, error) {
	spec := image.Spec{Config: d.Config}
	for _, buildLayer := range d.Layers {
		layer, err := buildLayer(ctx)
		if err != nil {
			return image.Spec{}, err
		}
		spec.Layers = append(spec.Layers, layer)
	}
	return spec, nil
}

// GetRegistry returns the registry of the suite images and the mirror: E2E_REGISTRY, or a host that only the local node
// serves.
func GetRegistry() string { return cmp.Or(os.Getenv("E2E_REGISTRY"), "registry.dais.test") }

// GetReference returns the reference of the suite image with the given name.
func GetReference(name string) string { return GetRegistry() + "/" + name + ":latest" }

// GetMirrorPrefix returns the prefix under which the suite's mirror stores the images of registry, such as "quay.io".
func GetMirrorPrefix(registry string) string { return GetRegistry() + "/mirror/" + registry }
