package manifestfile

import (
	"fmt"

	"go.yaml.in/yaml/v3"
)

// maxDepth is the nesting limit of encoding/json. It also terminates alias cycles.
const maxDepth = 10000

// nodeValidator rejects duplicate keys and excessive alias expansion in the documents of one stream.
type nodeValidator struct {
	rejectAliases bool
	// expandedSize is the approximate number of bytes that aliases have added to the stream.
	expandedSize int
}

// validateNode validates node and its descendants. inAlias is true if node was reached through an alias.
func (v *nodeValidator) validateNode(node *yaml.Node, depth int, inAlias bool) error {
	if inAlias {
		v.expandedSize += len(node.Value) + 1
	}
	switch {
	case v.expandedSize > maxSize:
		return fmt.Errorf("line %d: with aliases expanded, %w", node.Line, errTooLarge)
	case depth > maxDepth:
		return fmt.Errorf("line %d: with aliases expanded, the nesting depth exceeds the limit of %d", node.Line, maxDepth)
	case node.Kind == yaml.AliasNode && v.rejectAliases:
		return fmt.Errorf("line %d: YAML aliases are not allowed; replace the alias with its value", node.Line)
	case node.Kind == yaml.AliasNode:
		return v.validateNode(node.Alias, depth+1, true)
	case node.Kind == yaml.MappingNode && !inAlias:
		if err := checkDuplicateKeys(node); err != nil {
			return err
		}
	}
	for _, child := range node.Content {
		if err := v.validateNode(child, depth+1, inAlias); err != nil {
			return err
		}
	}
	return nil
}

// checkDuplicateKeys compares keys in their JSON form, in which yes and true, for example, are the same key.
func checkDuplicateKeys(mapping *yaml.Node) error {
	lineByKey := map[string]int{}
	for i := 0; i < len(mapping.Content); i += 2 {
		keyNode := mapping.Content[i]
		key, err := resolveKey(keyNode)
		if err != nil {
			return err
		}
		if firstLine, exists := lineByKey[key]; exists {
			return fmt.Errorf("line %d: %q is already set on line %d; remove the duplicate key", keyNode.Line, key, firstLine)
		}
		lineByKey[key] = keyNode.Line
	}
	return nil
}
