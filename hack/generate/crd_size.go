package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"

	"github.com/dais-platform/dais/hack/generate/componentapi"
)

// maxCRDSize limits the CRD's JSON encoding, which a client-side `kubectl apply` stores in an annotation. The margin is for
// the annotation's key and for metadata that an installer adds.
const maxCRDSize = apivalidation.TotalAnnotationSizeLimitB - 512

// descriptionFilter returns the part of description to retain for the field at path in a component entry.
type descriptionFilter func(description string, path []string) string

// descriptionFilters are ordered by how much they remove. The component CRDs and docs/api.md retain every description.
var descriptionFilters = []descriptionFilter{retainAllDescriptions, retainTopLevelDescriptions, retainStateSummary}

func retainAllDescriptions(description string, _ []string) string { return description }

// retainTopLevelDescriptions removes the descriptions inside workloads, patches and structured options.
func retainTopLevelDescriptions(description string, path []string) string {
	if len(path) > 1 {
		return ""
	}
	return description
}

// retainStateSummary retains the description of the entry and the first line of that of managementState.
func retainStateSummary(description string, path []string) string {
	if len(path) > 0 && path[0] != "managementState" {
		return ""
	}
	firstLine, _, _ := strings.Cut(description, "\n")
	return firstLine
}

// reduceCRDSize makes the DataScienceCluster CRD fit in maxCRDSize.
//
// A CRD schema has no references, so each component entry repeats 12.8 KB of structure, and 25 full entries exceed the limit
// even without descriptions. Replacing the entries with one map schema would remove fields, which blocks an OLM v1 upgrade.
// Preserving unknown fields would accept mistyped ones. Entries without fullSchema therefore get a smaller, equally strict
// schema, and descriptions, which OLM v1 ignores, are removed only as far as necessary.
func reduceCRDSize(crd *apiextensionsv1.CustomResourceDefinition, definitions []componentapi.Definition) error {
	entrySchemas := getEntrySchemas(crd)
	for _, definition := range definitions {
		if !definition.FullSchema {
			entrySchema := entrySchemas[definition.Key]
			walkSchema(&entrySchema, nil, compactSchema)
			entrySchemas[definition.Key] = entrySchema
		}
	}
	var size int
	for _, filterDescription := range descriptionFilters {
		for key, entrySchema := range entrySchemas {
			walkSchema(&entrySchema, nil, func(schema *jsonSchema, path []string) {
				schema.Description = filterDescription(schema.Description, path)
			})
			entrySchemas[key] = entrySchema
		}
		data, err := json.Marshal(newCRDManifest(crd))
		if err != nil {
			return fmt.Errorf("encoding CRD %s: %w", crd.Name, err)
		}
		size = len(data)
		if size <= maxCRDSize {
			return nil
		}
	}
	return fmt.Errorf("CRD %s has %d bytes with %d components, which exceeds the limit of %d bytes for client-side apply",
		crd.Name, size, len(entrySchemas), maxCRDSize)
}

// compactSchema removes inter-pod affinity, which a patch can still set, and keywords that have no effect.
func compactSchema(schema *jsonSchema, path []string) {
	if slices.Equal(path, []string{"workloads", itemsSegment, "affinity"}) {
		delete(schema.Properties, "podAffinity")
		delete(schema.Properties, "podAntiAffinity")
	}
	if schema.XIntOrString {
		schema.AnyOf = nil // It repeats x-kubernetes-int-or-string.
	}
	if schema.Items == nil || schema.XListType != nil && *schema.XListType != "atomic" {
		return
	}
	// Lists are atomic by default, and server-side apply does not merge anything inside an atomic list.
	schema.XListType = nil
	walkSchema(schema.Items.Schema, nil, func(descendant *jsonSchema, _ []string) { descendant.XMapType = nil })
}
