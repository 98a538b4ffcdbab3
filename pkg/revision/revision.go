// Package revision stores the inputs of a component's last Ready render, so that the component can be repaired while its
// current spec or manifests cannot be applied.
package revision

import (
	"encoding/json"
	"os"
	"strings"

	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	"github.com/dais-platform/dais/pkg/object"
	"github.com/dais-platform/dais/pkg/source"
)

// Revision is everything other than cluster state that determines a component's objects.
type Revision struct {
	// ID changes whenever Source or Inputs change.
	ID     string
	Source *source.Source
	Inputs Inputs
}

// Inputs are the parameters of a render. They are a stored format.
type Inputs struct {
	Spec commonv1.ComponentSpec `json:"spec"`
	// Options is the JSON of the Kind's options.
	Options json.RawMessage `json:"options"`
	// RelatedImages holds the RELATED_IMAGE_* variables that applied to Source.
	RelatedImages map[string]string `json:"relatedImages,omitempty"`
}

// New returns the revision that renders src with spec and options, which points to an API type or is nil.
func New(src *source.Source, spec *commonv1.ComponentSpec, options any) Revision {
	inputs := Inputs{Spec: *spec.DeepCopy(), Options: mustMarshal(options), RelatedImages: map[string]string{}}
	// These fields control the lifecycle, and do not affect the rendered objects.
	inputs.Spec.ManagementState, inputs.Spec.RemovalPolicy, inputs.Spec.AdoptExisting, inputs.Spec.Revision = "", "", false, ""
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "RELATED_IMAGE_") && src.Getenv(name) != "" {
			inputs.RelatedImages[name] = src.Getenv(name)
		}
	}
	return Revision{ID: object.ComputeDigest([]byte(src.GetDigest()), mustMarshal(inputs)), Source: src, Inputs: inputs}
}

// mustMarshal encodes an API type, which cannot fail.
func mustMarshal(value any) []byte {
	data, err := json.Marshal(value)
	utilruntime.Must(err)
	return data
}
