// Package image builds container images from files, with no daemon and no base image.
// The same input always gives the same digest.
package image

import (
	"fmt"
	"runtime"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

// Spec describes a Linux image.
type Spec struct {
	// Layers are the file system, lowest first.
	Layers []Layer
	// Config contains the entry point, user, environment and labels.
	Config v1.Config
	// Architecture is a GOARCH value. It defaults to runtime.GOARCH.
	Architecture string
	// Uncompressed skips compression, which is faster for images that are pushed to a local registry.
	Uncompressed bool
}

// Build assembles the image. Sources are read again when it is written, so they must not change until then.
func (s Spec) Build() (v1.Image, error) {
	configFile := &v1.ConfigFile{OS: "linux", Architecture: s.Architecture, Config: s.Config, RootFS: v1.RootFS{Type: "layers"}}
	if configFile.Architecture == "" {
		configFile.Architecture = runtime.GOARCH
	}
	base := mutate.ConfigMediaType(mutate.MediaType(empty.Image, types.OCIManifestSchema1), types.OCIConfigJSON)
	base, err := mutate.ConfigFile(base, configFile)
	if err != nil {
		return nil, err
	}
	layers := make([]v1.Layer, len(s.Layers))
	for i, layer := range s.Layers {
		if layers[i], err = layer.buildLayer(s.Uncompressed); err != nil {
			return nil, fmt.Errorf("building layer %d: %w", i, err)
		}
	}
	return mutate.AppendLayers(base, layers...)
}
