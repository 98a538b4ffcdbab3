package object

import "k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

// Fields is a map node of a manifest. The accessors in this file do not copy, and return the zero value for a missing field.
type Fields = map[string]any

// Get returns the value at path, if it has type T.
func Get[T any](node Fields, path ...string) T {
	value, _, _ := unstructured.NestedFieldNoCopy(node, path...)
	typed, _ := value.(T)
	return typed
}

// GetItems returns the maps in the list at path.
func GetItems(node Fields, path ...string) []Fields {
	var items []Fields
	for _, item := range Get[[]any](node, path...) {
		if fields, ok := item.(Fields); ok {
			items = append(items, fields)
		}
	}
	return items
}

// EnsureMap returns the map at path, creating it and its parents if they are missing.
func EnsureMap(node Fields, path ...string) Fields {
	for _, name := range path {
		child, ok := node[name].(Fields)
		if !ok {
			child = Fields{}
			node[name] = child
		}
		node = child
	}
	return node
}

// Append adds items to the list in the named field.
func Append(node Fields, name string, items ...any) {
	node[name] = append(Get[[]any](node, name), items...)
}
