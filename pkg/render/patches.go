package render

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/client-go/kubernetes/scheme"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	"github.com/dais-platform/dais/pkg/manifestfile"
	"github.com/dais-platform/dais/pkg/object"
)

// formattedCollection matches a map or slice that an error message prints.
var formattedCollection = regexp.MustCompile(`(?s)(map)?\[.*\]`)

// compiledPatch is one document of a patch.
type compiledPatch struct {
	target *commonv1.PatchTarget
	size   int
	// applyTo returns the patched form of original, which is the JSON of an object of the given kind.
	applyTo func(original []byte, kind schema.GroupVersionKind) ([]byte, error)
}

// applyPatches modifies objects. It does not use kustomize, so that a patch cannot read a file or a URL.
func applyPatches(objects []object.Object, patches []commonv1.Patch) error {
	var usage patchUsage
	for i, patch := range patches {
		if err := applyPatch(objects, patch, &usage); err != nil {
			return newInvalidSpecErrorf("patches[%d]: %s", i, err)
		}
	}
	return nil
}

func applyPatch(objects []object.Object, patch commonv1.Patch, usage *patchUsage) error {
	documents, err := manifestfile.Decode("patch", []byte(patch.Patch), manifestfile.RejectAliases)
	switch {
	case err != nil:
		return err
	case len(documents) == 0:
		return errors.New("the patch is empty")
	case len(documents) > 1 && !strings.Contains(patch.Patch, "---"):
		return errors.New(`the documents of a patch must be separated by "---"`)
	}
	if err := usage.addDocuments(len(documents)); err != nil {
		return err
	}
	for _, document := range documents {
		if err := checkNestingDepth(document.JSON); err != nil {
			return err
		}
		compilePatch := compileMergePatch
		if document.JSON[0] == '[' {
			compilePatch = compileJSONPatch
		}
		compiled, err := compilePatch(document.JSON, patch.Target)
		if err != nil {
			return err
		}
		matchedObjects, err := selectObjects(objects, compiled.target)
		if err != nil {
			return err
		}
		for _, o := range matchedObjects {
			if err := patchObject(o, compiled, usage); err != nil {
				return fmt.Errorf("%s: %w", o.Ref, err)
			}
		}
	}
	return nil
}

func compileJSONPatch(document []byte, target *commonv1.PatchTarget) (compiledPatch, error) {
	operations, err := jsonpatch.DecodePatch(document)
	if err != nil {
		return compiledPatch{}, errors.New("invalid JSON 6902 patch: each item needs op, path and, for some operations, value or from")
	}
	if target == nil {
		return compiledPatch{}, errors.New("a JSON 6902 patch needs a target")
	}
	for i, operation := range operations {
		// DecodePatch has checked that each operation has the fields that it needs.
		path, _ := operation.Path()
		from, _ := operation.From()
		if depth := max(strings.Count(path, "/"), strings.Count(from, "/")); depth > maxNestingDepth {
			return compiledPatch{}, fmt.Errorf("operation %d: the path depth %d exceeds the limit of %d", i, depth, maxNestingDepth)
		}
	}
	options := jsonpatch.NewApplyOptions()
	options.AccumulatedCopySizeLimit = maxCopiedBytes
	return compiledPatch{target: target, size: len(document), applyTo: func(original []byte, _ schema.GroupVersionKind) ([]byte, error) {
		patched, err := operations.ApplyWithOptions(original, options)
		if _, isCopyError := errors.AsType[*jsonpatch.AccumulatedCopySizeError](err); isCopyError {
			return nil, fmt.Errorf("the copy operations exceed the limit of %d KiB per document", maxCopiedBytes>>10)
		}
		return patched, err
	}}, nil
}

func compileMergePatch(document []byte, target *commonv1.PatchTarget) (compiledPatch, error) {
	var fields object.Fields
	if err := utiljson.Unmarshal(document, &fields); err != nil {
		return compiledPatch{}, errors.New("the patch is neither a strategic merge patch (a map) nor a JSON 6902 patch (a list)")
	}
	patch := object.New(fields)
	if target == nil {
		if patch.Kind == "" || patch.Name == "" {
			return compiledPatch{}, errors.New("a strategic merge patch needs a target, or a kind and a metadata.name")
		}
		target = &commonv1.PatchTarget{Kind: regexp.QuoteMeta(patch.Kind), Name: regexp.QuoteMeta(patch.Name)}
	}
	// As in kustomize, these fields only select the object.
	delete(fields, "apiVersion")
	delete(fields, "kind")
	patch.Content.SetName("")
	patch.Content.SetNamespace("")
	patchJSON := mustMarshalJSON(fields)
	return compiledPatch{target: target, size: len(document), applyTo: func(original []byte, kind schema.GroupVersionKind) ([]byte, error) {
		return applyMergePatch(original, patchJSON, kind)
	}}, nil
}

// applyMergePatch uses a strategic merge for built-in kinds, whose merge keys are known, and a JSON merge for other kinds.
func applyMergePatch(original, patch []byte, kind schema.GroupVersionKind) ([]byte, error) {
	typedObject, err := scheme.Scheme.New(kind)
	if err != nil {
		return jsonpatch.MergePatch(original, patch)
	}
	if err := cmp.Or(checkListLength(patch), checkListLength(original)); err != nil {
		return nil, err
	}
	patched, err := strategicpatch.StrategicMergePatch(original, patch, typedObject)
	if err != nil {
		// The error prints parts of the patch, which may be secret.
		return nil, errors.New(formattedCollection.ReplaceAllString(err.Error(), "(...)"))
	}
	return patched, nil
}

func patchObject(o object.Object, patch compiledPatch, usage *patchUsage) error {
	original := mustMarshalJSON(o.Content.Object)
	if err := usage.addProcessedBytes(len(original) + patch.size); err != nil {
		return err
	}
	data, err := patch.applyTo(original, o.Content.GroupVersionKind())
	if err != nil {
		return err
	}
	if err := cmp.Or(usage.addGrowth(len(data)-len(original)), checkNestingDepth(data)); err != nil {
		return err
	}
	var fields object.Fields
	if err := utiljson.Unmarshal(data, &fields); err != nil {
		return errors.New("the result of the patch is not an object")
	}
	patched := object.New(fields)
	if patched.Ref != o.Ref || patched.Content.GetAPIVersion() != o.Content.GetAPIVersion() {
		return errors.New("a patch cannot delete an object or change its apiVersion, kind, namespace or name")
	}
	o.Content.Object = fields
	encodeStringData(o)
	return nil
}
