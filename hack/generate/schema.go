package main

import (
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"
)

type (
	jsonSchema       = apiextensionsv1.JSONSchemaProps
	schemaProperties = map[string]jsonSchema
)

// upstreamTypeFields lists the fields whose types Kubernetes defines and documents.
var upstreamTypeFields = []string{"affinity", "conditions", "env", "resources", "tolerations", "topologySpreadConstraints"}

// itemsSegment is the path segment of a list's items and of a map's values.
const itemsSegment = "[]"

func getRootSchema(crd *apiextensionsv1.CustomResourceDefinition) *jsonSchema {
	return crd.Spec.Versions[0].Schema.OpenAPIV3Schema
}

// getEntrySchemas returns the schemas of spec.components in the DataScienceCluster CRD, by key. The map is not a copy.
func getEntrySchemas(crd *apiextensionsv1.CustomResourceDefinition) schemaProperties {
	return getRootSchema(crd).Properties["spec"].Properties["components"].Properties
}

// walkSchema calls visit on schema and then on its descendants, with their paths appended to path. visit may modify them.
func walkSchema(schema *jsonSchema, path []string, visit func(schema *jsonSchema, path []string)) {
	visit(schema, path)
	path = slices.Clip(path)
	if schema.Items != nil {
		walkSchema(schema.Items.Schema, append(path, itemsSegment), visit)
	}
	if schema.AdditionalProperties != nil && schema.AdditionalProperties.Schema != nil {
		walkSchema(schema.AdditionalProperties.Schema, append(path, itemsSegment), visit)
	}
	for name, property := range schema.Properties {
		walkSchema(&property, append(path, name), visit)
		schema.Properties[name] = property
	}
}

// isInsideUpstreamType reports whether path is a descendant of one of upstreamTypeFields.
func isInsideUpstreamType(path []string) bool {
	index := slices.IndexFunc(path, func(name string) bool { return slices.Contains(upstreamTypeFields, name) })
	return index >= 0 && index < len(path)-1
}
