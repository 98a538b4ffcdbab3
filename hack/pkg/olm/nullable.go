package olm

// removeNullable deletes the keyword nullable from every schema in value. The CRDs of 0.1.0 did not have it, and OLM v1 blocks
// an upgrade that adds it to a field.
func removeNullable(value any) {
	switch value := value.(type) {
	case map[string]any:
		if isNullable, _ := value["nullable"].(bool); isNullable {
			delete(value, "nullable")
		}
		for _, child := range value {
			removeNullable(child)
		}
	case []any:
		for _, child := range value {
			removeNullable(child)
		}
	}
}
