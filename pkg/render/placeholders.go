package render

import (
	"encoding/base64"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/dais-platform/dais/pkg/object"
)

var placeholderPattern = regexp.MustCompile(`\$\{dais:([^}]*)\}`)

// substitutePlaceholders replaces the placeholders in the string values of o. It operates on parsed values, so a scalar
// option cannot change the structure of o. A placeholder that cannot be replaced is an error.
func substitutePlaceholders(o object.Object, options optionValues) error {
	if err := checkEncodedValues(o); err != nil {
		return err
	}
	_, err := substituteNode(o.Content.Object, options)
	return err
}

// checkEncodedValues rejects placeholders in base64-encoded values, which is the form in which a secretGenerator emits them.
func checkEncodedValues(o object.Object) error {
	var field string
	switch o.GroupKind {
	case object.Secret:
		field = "data"
	case object.ConfigMap:
		field = "binaryData"
	default:
		return nil
	}
	values := object.Get[object.Fields](o.Content.Object, field)
	for _, key := range slices.Sorted(maps.Keys(values)) {
		decoded, err := base64.StdEncoding.DecodeString(object.Get[string](values, key))
		if placeholder := placeholderPattern.Find(decoded); err == nil && placeholder != nil {
			return fmt.Errorf("%s.%s: %s cannot be substituted in a base64-encoded value; use a Secret's stringData", field, key, placeholder)
		}
	}
	return nil
}

// substituteNode returns the replacement for node. It modifies maps and lists in place.
func substituteNode(node any, options optionValues) (any, error) {
	var err error
	switch node := node.(type) {
	case string:
		match := placeholderPattern.FindStringSubmatch(node)
		if match != nil && match[0] == node && options[match[1]].List != nil {
			return runtime.DeepCopyJSONValue(options[match[1]].List), nil
		}
		return substituteString(node, options)
	case []any:
		for i, item := range node {
			if node[i], err = substituteNode(item, options); err != nil {
				return nil, err
			}
		}
	case object.Fields:
		for _, key := range slices.Sorted(maps.Keys(node)) { // Sorting makes the error deterministic.
			if placeholder := placeholderPattern.FindString(key); placeholder != "" {
				return nil, fmt.Errorf("%s cannot be substituted in the map key %q", placeholder, key)
			}
			if node[key], err = substituteNode(node[key], options); err != nil {
				return nil, err
			}
		}
	}
	return node, nil
}

// substituteString replaces each placeholder in text with the value of a scalar option.
func substituteString(text string, options optionValues) (result string, err error) {
	result = placeholderPattern.ReplaceAllStringFunc(text, func(placeholder string) string {
		value, isDefined := options[placeholderPattern.FindStringSubmatch(placeholder)[1]]
		if !isDefined {
			err = fmt.Errorf("%s has no default among the options in component.yaml", placeholder)
		} else if value.List != nil {
			err = fmt.Errorf("%s is a list, so it must be the whole value of a field and not part of a string", placeholder)
		}
		return value.Scalar
	})
	return result, err
}
