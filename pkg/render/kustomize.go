package render

import (
	"fmt"
	"io/fs"
	"path"
	"sync"
	"sync/atomic"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/openapi"

	"github.com/dais-platform/dais/pkg/object"
)

var (
	// kustomizeMutex serializes builds, because kustomize stores its OpenAPI schema in a global variable.
	kustomizeMutex sync.Mutex
	// pendingBuildCount is the number of builds that are running or waiting for kustomizeMutex.
	pendingBuildCount atomic.Int32
)

// BuildKustomization returns the objects of the kustomization in directory. Remote references are an error.
func BuildKustomization(fsys fs.FS, directory string) ([]object.Object, error) {
	return runKustomize(newKustomizeFS(fsys, nil), directory)
}

func runKustomize(fsys *kustomizeFS, directory string) ([]object.Object, error) {
	pendingBuildCount.Add(1)
	kustomizeMutex.Lock()
	defer func() {
		// A strategic merge patch loads tens of megabytes of schema. The last pending build releases it.
		if pendingBuildCount.Add(-1) == 0 {
			openapi.ResetOpenAPI()
		}
		kustomizeMutex.Unlock()
	}()

	resources, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(fsys, path.Join("/", directory))
	if fsys.validationErr != nil {
		return nil, fsys.validationErr
	}
	if err != nil {
		return nil, err
	}
	var objects []object.Object
	for _, resource := range resources.Resources() {
		data, err := resource.MarshalJSON()
		if err != nil {
			return nil, fmt.Errorf("encoding %s: %w", resource.CurId(), err)
		}
		decodedObjects, err := object.DecodeManifest(data)
		if err != nil {
			return nil, fmt.Errorf("decoding %s: %w", resource.CurId(), err)
		}
		objects = append(objects, decodedObjects...)
	}
	return objects, nil
}
