package render

import (
	"encoding/base64"
	"fmt"
	"path"
	"slices"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/dais-platform/dais/pkg/object"
	"github.com/dais-platform/dais/pkg/source"
)

// baseParameters determine the base objects: those of the source, before the admin's overrides.
type baseParameters struct {
	variantPaths []string
	options      optionValues
	// url is the component's URL, before substitution.
	url string
}

// renderBase builds the selected variants, substitutes placeholders and related images, and sets the namespace.
func renderBase(src *source.Source, parameters baseParameters) ([]object.Object, error) {
	crdFiles, err := src.LoadCRDFiles()
	if err != nil {
		return nil, err
	}
	objects, err := buildVariants(src, crdFiles, parameters.variantPaths)
	if err != nil {
		return nil, src.WrapError(err)
	}
	for _, o := range objects {
		if err := substitutePlaceholders(o, parameters.options); err != nil {
			return nil, src.WrapError(fmt.Errorf("%s: %w", o.Ref, err))
		}
		encodeStringData(o)
	}
	rewriteImages(objects, src.ExtraImages, func(image string) string { return resolveRelatedImage(src, image) })
	return setNamespace(objects, parameters.options[namespaceOption].Scalar), nil
}

// buildVariants returns the CRDs in crdFiles, followed by the other objects of the kustomization with the given variants.
func buildVariants(src *source.Source, crdFiles []source.CRDFile, variantPaths []string) ([]object.Object, error) {
	var crds []object.Object
	directory, overrides := src.Key, map[string][]byte{}
	for _, file := range crdFiles {
		crds = append(crds, cloneObjects(file.CRDs)...)
		// A kustomization that lists the file reads only the headers, so kustomize never parses a schema.
		overrides[file.Path] = file.Headers
	}
	if len(variantPaths) > 0 {
		overlay := types.Kustomization{Resources: []string{src.Key}}
		for _, variantPath := range variantPaths {
			overlay.Components = append(overlay.Components, path.Join(src.Key, variantPath))
		}
		directory, overrides["kustomization.yaml"] = ".", mustMarshalJSON(overlay)
	}
	builtObjects, err := runKustomize(newKustomizeFS(src.FS, overrides), directory)
	if err != nil {
		return nil, err
	}
	var otherObjects []object.Object
	for _, o := range builtObjects {
		if i := slices.IndexFunc(crds, func(crd object.Object) bool { return crd.Ref == o.Ref }); i >= 0 {
			crds[i].Content = o.Content
		} else {
			otherObjects = append(otherObjects, o)
		}
	}
	return append(crds, otherObjects...), nil
}

// encodeStringData moves a Secret's stringData to data. The API server stores only data, so drift in stringData is undetectable.
func encodeStringData(o object.Object) {
	if o.GroupKind != object.Secret {
		return
	}
	for key, value := range object.Get[object.Fields](o.Content.Object, "stringData") {
		object.EnsureMap(o.Content.Object, "data")[key] = base64.StdEncoding.EncodeToString(fmt.Append(nil, value))
	}
	delete(o.Content.Object, "stringData")
}
