package object

import (
	"encoding/json"
	"fmt"

	"sigs.k8s.io/yaml"
)

// MarshalManifest returns the complete manifest as JSON, including the schemas of a CRD.
func (o Object) MarshalManifest() ([]byte, error) {
	if o.LoadSchema == nil {
		return json.Marshal(o.Content.Object)
	}
	manifest := o.Content.DeepCopy().Object
	for _, version := range GetItems(manifest, "spec", "versions") {
		reference := GetSchemaReference(version)
		if reference == "" {
			continue
		}
		schema, err := o.LoadSchema(reference)
		if err != nil {
			return nil, fmt.Errorf("loading the schema of %s version %v: %w", o.Ref, version["name"], err)
		}
		EnsureMap(version, "schema")["openAPIV3Schema"] = json.RawMessage(schema)
	}
	return json.Marshal(manifest)
}

// MarshalManifestYAML returns the complete manifest as block-style YAML, including the schemas of a CRD.
func (o Object) MarshalManifestYAML() ([]byte, error) {
	if o.LoadSchema == nil {
		return yaml.Marshal(o.Content.Object)
	}
	data, err := o.MarshalManifest()
	if err != nil {
		return nil, err
	}
	return convertJSONToYAML(data)
}

// GetSchemaReference returns the string that replaces the schema in an item of a CRD's spec.versions, or "" if there is none.
func GetSchemaReference(version Fields) string {
	return Get[string](version, "schema", "openAPIV3Schema")
}
