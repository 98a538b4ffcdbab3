package images

import (
	"errors"
	"fmt"
	"sync"

	"github.com/distribution/reference"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/dais-platform/dais/internal/components"
)

// Upstream is an image that the embedded manifests reference.
type Upstream struct {
	Reference string
	// MirrorReference is the reference of the image in the suite's mirror.
	MirrorReference string
}

// ListUpstreams returns the upstream images that d substitutes.
func (d Definition) ListUpstreams() ([]Upstream, error) {
	references, err := loadUpstreamReferences()
	if err != nil {
		return nil, err
	}
	var upstreams []Upstream
	for _, repository := range d.UpstreamRepositories {
		previousCount := len(upstreams)
		for _, ref := range references {
			if ref.Name() == repository || reference.FamiliarName(ref) == repository {
				upstreams = append(upstreams, Upstream{Reference: ref.String(), MirrorReference: GetMirrorPrefix(ref.String())})
			}
		}
		if len(upstreams) == previousCount {
			return nil, fmt.Errorf("no embedded manifest references an image in repository %q", repository)
		}
	}
	return upstreams, nil
}

// ListUpstreamRegistries returns the registries that the embedded manifests reference.
func ListUpstreamRegistries() ([]string, error) {
	references, err := loadUpstreamReferences()
	registries := sets.New[string]()
	for _, ref := range references {
		registries.Insert(reference.Domain(ref))
	}
	return sets.List(registries), err
}

var loadUpstreamReferences = sync.OnceValues(func() ([]reference.Named, error) {
	names, err := components.ListRelatedImages()
	var refs []reference.Named
	for _, name := range names {
		ref, parseErr := reference.ParseDockerRef(name)
		refs, err = append(refs, ref), errors.Join(err, parseErr)
	}
	return refs, err
})
