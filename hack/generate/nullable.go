package main

import (
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"
	"k8s.io/utils/ptr"
)

// allowEmptiedObjects makes the optional objects in crd's spec nullable. When a server-side apply of {} removes an object's last
// field, the API server validates and stores null instead of {}.
func allowEmptiedObjects(crd *apiextensionsv1.CustomResourceDefinition) {
	for name, field := range getRootSchema(crd).Properties["spec"].Properties {
		// Null is read as omitted, but an empty proxy disables the operator's proxy.
		if name != "proxy" {
			markNullable(&field, name)
			getRootSchema(crd).Properties["spec"].Properties[name] = field
		}
	}
}

// markNullable skips the fields of Kubernetes' own types, to limit the size of the CRD.
func markNullable(schema *jsonSchema, name string) {
	if schema.Items != nil && ptr.Deref(schema.XListType, "") == "map" && !slices.Contains(upstreamTypeFields, name) {
		markFieldsNullable(schema.Items.Schema)
	}
	if schema.Type != "object" || len(schema.Required) > 0 {
		return
	}
	schema.Nullable = true
	if !slices.Contains(upstreamTypeFields, name) {
		markFieldsNullable(schema)
	}
}

func markFieldsNullable(schema *jsonSchema) {
	for name, field := range schema.Properties {
		markNullable(&field, name)
		schema.Properties[name] = field
	}
}
