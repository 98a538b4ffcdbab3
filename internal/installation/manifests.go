package installation

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/distribution/reference"

	"github.com/dais-platform/dais/config"
	"github.com/dais-platform/dais/pkg/object"
)

// BuildOperatorObjects returns the objects that install the operator with image, in apply order.
func BuildOperatorObjects(image string) ([]object.Object, error) {
	if _, err := reference.ParseNormalizedNamed(image); err != nil {
		return nil, fmt.Errorf("%q is not the name of an image: %w", image, err)
	}
	manifests, err := config.BuildManifestsWithImage(image, nil)
	var objects []object.Object
	for _, manifest := range manifests {
		ref := object.NewRef(manifest)
		objects = append(objects, object.Object{Ref: ref, Content: manifest, Stage: object.GetStage(ref.GroupKind)})
	}
	slices.SortStableFunc(objects, func(a, b object.Object) int { return cmp.Compare(a.Stage, b.Stage) })
	return objects, err
}
