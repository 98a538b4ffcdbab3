// Package config embeds the operator's installation manifests, so that the binary can install the operator without other files.
package config

import (
	"embed"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/dais-platform/dais/pkg/object"
	"github.com/dais-platform/dais/pkg/render"
)

// FS contains the kustomize directories of the installation.
//
//go:embed crd default manager rbac samples
var FS embed.FS

// BuildManifests returns the output of `kustomize build config/default`.
func BuildManifests() ([]*unstructured.Unstructured, error) {
	objects, err := render.BuildKustomization(FS, "default")
	return object.GetManifests(objects), err
}

// BuildManifestsWithImage is like BuildManifests, but sets the operator's image and adds variables to its environment.
func BuildManifestsWithImage(image string, variables map[string]string) ([]*unstructured.Unstructured, error) {
	manifests, err := BuildManifests()
	for _, manifest := range manifests {
		if manager := GetManagerContainer(manifest); manager != nil {
			manager["image"] = image
			for _, name := range slices.Sorted(maps.Keys(variables)) {
				object.Append(manager, "env", object.Fields{"name": name, "value": variables[name]})
			}
		}
	}
	return manifests, err
}

// GetManagerContainer returns the operator's container if manifest is its Deployment, and nil otherwise.
func GetManagerContainer(manifest *unstructured.Unstructured) object.Fields {
	for _, container := range object.GetItems(manifest.Object, "spec", "template", "spec", "containers") {
		if container["name"] == "manager" {
			return container
		}
	}
	return nil
}
