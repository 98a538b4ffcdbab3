package validation

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	metavalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/object"
)

// Limits on the size of a validation error message.
const (
	maxFieldErrorCount  = 20
	maxFieldErrorLength = 600
)

// pruneUnknownFields removes the unknown fields from manifest and returns an error for each, which lists the valid field names.
func pruneUnknownFields(manifest object.Fields, rootSchema *schema.Structural) field.ErrorList {
	var fieldErrors field.ErrorList
	for _, path := range pruning.PruneWithOptions(manifest, rootSchema, true, schema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true}) {
		detail := "unknown field"
		validFields := findParentSchema(rootSchema, path).Properties
		if len(validFields) > 0 {
			detail += "; valid fields are " + strings.Join(slices.Sorted(maps.Keys(validFields)), ", ")
		}
		fieldErrors = append(fieldErrors, field.Forbidden(field.NewPath(path), detail))
	}
	return fieldErrors
}

// findParentSchema returns the schema of the longest prefix of path that rootSchema defines.
func findParentSchema(rootSchema *schema.Structural, path string) *schema.Structural {
	parentSchema := rootSchema
	for segment := range strings.SplitSeq(path, ".") {
		fieldName, _, hasIndex := strings.Cut(segment, "[")
		childSchema, exists := parentSchema.Properties[fieldName]
		if !exists {
			break
		}
		parentSchema = &childSchema
		if hasIndex && childSchema.Items != nil {
			parentSchema = childSchema.Items
		}
	}
	return parentSchema
}

func validateMetadata(manifest object.Fields) field.ErrorList {
	path := field.NewPath("metadata")
	options := objectmeta.ObjectMetaOptions{ReturnUnknownFieldPaths: true}
	metadata, hasMetadata, unknownPaths, err := objectmeta.GetObjectMetaWithOptions(manifest, options)
	if err != nil {
		return field.ErrorList{field.Invalid(path, field.OmitValueType{}, err.Error())}
	}
	if !hasMetadata {
		metadata = &metav1.ObjectMeta{}
	}
	metadata.Namespace = "" // The API server ignores it on a cluster-scoped object.
	fieldErrors := metavalidation.ValidateObjectMeta(metadata, false, metavalidation.NameIsDNSSubdomain, path)
	for _, unknownPath := range unknownPaths {
		fieldErrors = append(fieldErrors, field.Forbidden(field.NewPath(unknownPath), "unknown field"))
	}
	return fieldErrors
}

func newInvalidError(fieldErrors field.ErrorList) error {
	var lines []string
	for _, fieldError := range fieldErrors {
		// An error on the root object has a nil path.
		lines = append(lines, conditions.TruncateMessage(strings.TrimPrefix(fieldError.Error(), "<nil>: "), maxFieldErrorLength))
	}
	slices.Sort(lines)
	if omittedCount := len(lines) - maxFieldErrorCount; omittedCount > 0 {
		lines = append(lines[:maxFieldErrorCount], fmt.Sprintf("and %d more", omittedCount))
	}
	return errors.New("the DataScienceCluster is invalid:\n  " + strings.Join(lines, "\n  "))
}
