package manifestfile

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// jsonEncoder converts validated YAML nodes to the JSON that kubectl's YAML library produces, without intermediate Go values.
// Its buffers are reused across documents.
type jsonEncoder struct {
	output []byte
	// entryStack contains the entries of the mappings that are being written, innermost last.
	entryStack []mappingEntry
}

type mappingEntry struct {
	key   string
	value *yaml.Node
}

func (e *jsonEncoder) encodeDocument(root *yaml.Node) ([]byte, error) {
	e.output = e.output[:0]
	if err := e.writeNode(root); err != nil {
		return nil, err
	}
	return bytes.Clone(e.output), nil
}

func (e *jsonEncoder) writeNode(node *yaml.Node) error {
	switch node = resolveAlias(node); node.Kind {
	case yaml.MappingNode:
		return e.writeMapping(node)
	case yaml.SequenceNode:
		return e.writeSequence(node)
	default:
		return e.writeScalar(node)
	}
}

func (e *jsonEncoder) writeSequence(sequence *yaml.Node) error {
	e.output = append(e.output, '[')
	for i, item := range sequence.Content {
		if i > 0 {
			e.output = append(e.output, ',')
		}
		if err := e.writeNode(item); err != nil {
			return err
		}
	}
	e.output = append(e.output, ']')
	return nil
}

func (e *jsonEncoder) writeMapping(mapping *yaml.Node) error {
	startIndex := len(e.entryStack)
	if err := e.pushEntries(mapping); err != nil {
		return err
	}
	entries := e.entryStack[startIndex:]
	slices.SortStableFunc(entries, func(a, b mappingEntry) int { return strings.Compare(a.key, b.key) })
	e.output = append(e.output, '{')
	for i, entry := range entries {
		isLast := i == len(entries)-1
		if !isLast && entries[i+1].key == entry.key {
			continue // Only merge keys produce duplicates here, and the last entry takes precedence.
		}
		if err := e.writeString(entry.key, mapping.Line); err != nil {
			return err
		}
		e.output = append(e.output, ':')
		if err := e.writeNode(entry.value); err != nil {
			return err
		}
		if !isLast {
			e.output = append(e.output, ',')
		}
	}
	e.output = append(e.output, '}')
	e.entryStack = e.entryStack[:startIndex]
	return nil
}

// pushEntries appends the entries of mapping to entryStack in ascending precedence, with merge keys ("<<") expanded.
func (e *jsonEncoder) pushEntries(mapping *yaml.Node) error {
	for i := 0; i < len(mapping.Content); i += 2 {
		keyNode, value := mapping.Content[i], mapping.Content[i+1]
		if keyNode.Tag == "!!merge" {
			if err := e.pushMergedEntries(value); err != nil {
				return err
			}
			continue
		}
		key, err := resolveKey(keyNode)
		if err != nil {
			return err
		}
		e.entryStack = append(e.entryStack, mappingEntry{key, value})
	}
	return nil
}

func (e *jsonEncoder) pushMergedEntries(value *yaml.Node) error {
	sources := []*yaml.Node{value}
	if value.Kind == yaml.SequenceNode {
		sources = value.Content
	}
	for _, source := range slices.Backward(sources) {
		mapping := resolveAlias(source)
		if mapping.Kind != yaml.MappingNode {
			return fmt.Errorf("line %d: the value of a merge key (<<) must be a mapping or a list of mappings", source.Line)
		}
		if err := e.pushEntries(mapping); err != nil {
			return err
		}
	}
	return nil
}

func (e *jsonEncoder) writeScalar(node *yaml.Node) error {
	if isString(node) {
		return e.writeString(node.Value, node.Line)
	}
	value, err := resolveScalar(node)
	if err != nil {
		return err
	}
	if text, ok := value.(string); ok {
		return e.writeString(text, node.Line)
	}
	encoded, err := json.Marshal(value)
	if err != nil {
		return fmt.Errorf("line %d: JSON cannot express an infinite or NaN number", node.Line)
	}
	e.output = append(e.output, encoded...)
	return nil
}

func (e *jsonEncoder) writeString(text string, line int) (err error) {
	if e.output, err = jsontext.AppendQuote(e.output, text); err != nil {
		return fmt.Errorf("line %d: JSON cannot express a string that is not valid UTF-8", line)
	}
	return nil
}

func resolveAlias(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// resolveKey returns the JSON member name for a mapping key.
func resolveKey(keyNode *yaml.Node) (string, error) {
	if node := resolveAlias(keyNode); node.Kind == yaml.ScalarNode {
		if isString(node) {
			return node.Value, nil
		}
		value, err := resolveScalar(node)
		if err != nil {
			return "", err
		}
		if number, ok := value.(float64); ok {
			return strconv.FormatFloat(number, 'g', -1, 32), nil // kubectl also uses 32-bit precision.
		}
		if value != nil {
			return fmt.Sprint(value), nil
		}
	}
	return "", fmt.Errorf("line %d: JSON cannot express a key that is null, a list or a mapping", keyNode.Line)
}

// isString reports whether the JSON value of a scalar is its text. That includes timestamps and unknown tags.
func isString(node *yaml.Node) bool {
	switch node.Tag {
	case "!!null", "!!bool", "!!int", "!!float", "!!binary":
		return false
	}
	if node.Style != 0 {
		return true
	}
	_, isBoolean := parseBoolean(node.Value)
	return !isBoolean
}

// resolveScalar returns the value of a scalar for which isString is false: nil, a bool, a number or decoded binary data.
func resolveScalar(node *yaml.Node) (any, error) {
	if boolean, ok := parseBoolean(node.Value); ok && (node.Style == 0 || node.Tag == "!!bool") {
		return boolean, nil
	}
	var value any
	if node.Decode(&value) != nil { // The decoder's error quotes the value.
		return nil, fmt.Errorf("line %d: the value is not a valid %s", node.Line, node.Tag)
	}
	return value, nil
}

// parseBoolean recognizes the booleans of YAML 1.1, most of which the parser tags as strings.
func parseBoolean(text string) (value, ok bool) {
	switch text {
	case "true", "True", "TRUE", "y", "Y", "yes", "Yes", "YES", "on", "On", "ON":
		return true, true
	case "false", "False", "FALSE", "n", "N", "no", "No", "NO", "off", "Off", "OFF":
		return false, true
	}
	return false, false
}
