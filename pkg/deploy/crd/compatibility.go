// Package crd manages the lifecycle of CustomResourceDefinitions: compatibility of an update with stored objects,
// establishment, and storage version migration.
package crd

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	"k8s.io/utils/ptr"
)

// Definition is a parsed CRD.
type Definition = apiextensionsv1.CustomResourceDefinition

type (
	definitionVersion = apiextensionsv1.CustomResourceDefinitionVersion
	jsonSchema        = apiextensionsv1.JSONSchemaProps
)

// The path segments that stand for every item of a list and every value of a map.
const (
	listItemsSegment = "[]"
	mapValuesSegment = "*"
)

// BreakingChange is a difference between two CRDs by which a stored object can lose data.
type BreakingChange struct {
	Description string
	// path locates the affected values. It is nil if the change affects every object.
	path []string
	// newSchema is nil if the field is removed.
	newSchema  *jsonSchema
	oldDefault *apiextensionsv1.JSON
}

// FindBreakingChanges lists the ways in which replacing live with desired can lose stored data.
func FindBreakingChanges(live, desired *Definition) []BreakingChange {
	if live.Spec.Scope != desired.Spec.Scope {
		return []BreakingChange{{Description: fmt.Sprintf("the scope changes from %s to %s", live.Spec.Scope, desired.Spec.Scope)}}
	}
	hasWebhook := desired.Spec.Conversion != nil && desired.Spec.Conversion.Strategy == apiextensionsv1.WebhookConverter
	storageVersion, _ := apihelpers.GetCRDStorageVersion(desired) // The API server rejects a CRD that has none.
	var changes []BreakingChange
	for _, storedVersion := range live.Status.StoredVersions {
		newVersions := []*definitionVersion{findVersion(desired, storedVersion)}
		if hasWebhook && newVersions[0] == nil {
			description := fmt.Sprintf("stored version %s is dropped, and only an earlier release can convert it", storedVersion)
			changes = append(changes, BreakingChange{Description: description})
		}
		// Without a webhook, migration changes only apiVersion, so objects must also match the storage version's schema.
		if !hasWebhook && storageVersion != storedVersion {
			newVersions = append(newVersions, findVersion(desired, storageVersion))
		}
		oldVersion := findVersion(live, storedVersion)
		for _, newVersion := range newVersions {
			changes = append(changes, compareSchemas([]string{}, getSchema(oldVersion), getSchema(newVersion))...)
		}
	}
	slices.SortFunc(changes, func(a, b BreakingChange) int { return strings.Compare(a.Description, b.Description) })
	return slices.CompactFunc(changes, func(a, b BreakingChange) bool { return a.Description == b.Description })
}

// compareSchemas lists the fields at or below path that oldSchema stores and newSchema does not.
func compareSchemas(path []string, oldSchema, newSchema *jsonSchema) (changes []BreakingChange) {
	if oldSchema == nil || newSchema == nil {
		return nil
	}
	if !isTypeCompatible(getTypeName(oldSchema), newSchema) {
		suffix := fmt.Sprintf(" changes from %s to %s", getTypeName(oldSchema), getTypeName(newSchema))
		return []BreakingChange{newFieldChange(path, suffix, oldSchema, newSchema)}
	}
	getChildPath := func(segment string) []string { return append(slices.Clip(path), segment) }
	preservesUnknownFields := ptr.Deref(newSchema.XPreserveUnknownFields, false)
	oldValueSchema, newValueSchema := getMapValueSchema(oldSchema), getMapValueSchema(newSchema)
	switch {
	case oldSchema.Items != nil && newSchema.Items != nil:
		return compareSchemas(getChildPath(listItemsSegment), oldSchema.Items.Schema, newSchema.Items.Schema)
	case oldValueSchema != nil && newValueSchema != nil:
		return compareSchemas(getChildPath(mapValuesSegment), oldValueSchema, newValueSchema)
	case !preservesUnknownFields && (oldValueSchema != nil || ptr.Deref(oldSchema.XPreserveUnknownFields, false)):
		changes = append(changes, newFieldChange(path, ".* is no longer free-form", oldSchema, newSchema))
	}
	for _, name := range slices.Sorted(maps.Keys(oldSchema.Properties)) {
		oldProperty := oldSchema.Properties[name]
		switch newProperty, exists := newSchema.Properties[name]; {
		case isObjectMetaField(path, name):
		case exists:
			changes = append(changes, compareSchemas(getChildPath(name), &oldProperty, &newProperty)...)
		case newValueSchema != nil:
			changes = append(changes, compareSchemas(getChildPath(name), &oldProperty, newValueSchema)...)
		case !preservesUnknownFields:
			changes = append(changes, newFieldChange(getChildPath(name), " is removed", &oldProperty, nil))
		}
	}
	return changes
}

// isObjectMetaField reports whether the API server preserves the field regardless of the schema.
func isObjectMetaField(path []string, name string) bool {
	return len(path) == 0 && (name == "apiVersion" || name == "kind" || name == "metadata")
}

func newFieldChange(path []string, descriptionSuffix string, oldSchema, newSchema *jsonSchema) BreakingChange {
	formattedPath := strings.ReplaceAll(strings.Join(append([]string{""}, path...), "."), "."+listItemsSegment, listItemsSegment)
	return BreakingChange{Description: formattedPath + descriptionSuffix, path: path, newSchema: newSchema, oldDefault: oldSchema.Default}
}

func getSchema(version *definitionVersion) *jsonSchema {
	if version == nil || version.Schema == nil {
		return nil
	}
	return version.Schema.OpenAPIV3Schema
}

func getMapValueSchema(schema *jsonSchema) *jsonSchema {
	if schema.AdditionalProperties == nil {
		return nil
	}
	return schema.AdditionalProperties.Schema
}

// isTypeCompatible reports whether every value of oldType is also one of newSchema's type.
func isTypeCompatible(oldType string, newSchema *jsonSchema) bool {
	switch getTypeName(newSchema) {
	case oldType, "any":
		return true
	case "number":
		return oldType == "integer"
	case "int-or-string":
		return oldType == "integer" || oldType == "string"
	default:
		return false
	}
}

func getTypeName(schema *jsonSchema) string {
	switch {
	case schema.XIntOrString:
		return "int-or-string"
	case schema.Type == "":
		return "any"
	default:
		return schema.Type
	}
}

// findRemovedStoredVersions returns the stored versions of live that desired drops, marked as not served. The API server
// requires them until their objects are migrated.
func findRemovedStoredVersions(live, desired *Definition) []definitionVersion {
	var removedVersions []definitionVersion
	for _, version := range live.Spec.Versions {
		if slices.Contains(live.Status.StoredVersions, version.Name) && findVersion(desired, version.Name) == nil {
			version.Served, version.Storage = false, false
			removedVersions = append(removedVersions, version)
		}
	}
	return removedVersions
}

func findVersion(definition *Definition, name string) *definitionVersion {
	for i := range definition.Spec.Versions {
		if definition.Spec.Versions[i].Name == name {
			return &definition.Spec.Versions[i]
		}
	}
	return nil
}
