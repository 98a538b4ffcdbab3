package object

import (
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
)

// serverSetMetadata lists the metadata fields that a manifest exported from a cluster has, and that an apply request must omit.
var serverSetMetadata = []string{
	"creationTimestamp", "generation", "managedFields", "ownerReferences", "resourceVersion", "selfLink", "uid",
}

// DecodeManifest returns the object in a JSON manifest, or the items of a List, without status and server-set metadata.
func DecodeManifest(data []byte) ([]Object, error) {
	decoded, err := runtime.Decode(unstructured.UnstructuredJSONScheme, data)
	if err != nil {
		return nil, err
	}
	var manifests []unstructured.Unstructured
	switch decoded := decoded.(type) {
	case *unstructured.UnstructuredList:
		manifests = decoded.Items
	case *unstructured.Unstructured:
		manifests = append(manifests, *decoded)
	}
	objects := make([]Object, len(manifests))
	for i, manifest := range manifests {
		if manifest.GetName() == "" || manifest.GetAPIVersion() == "" || manifest.GetKind() == "" {
			return nil, fmt.Errorf("object %d is missing apiVersion, kind or metadata.name", i+1)
		}
		delete(manifest.Object, "status")
		for _, field := range serverSetMetadata {
			unstructured.RemoveNestedField(manifest.Object, "metadata", field)
		}
		objects[i] = New(manifest.Object)
	}
	return objects, nil
}
