package render

import (
	"encoding/json"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/dais-platform/dais/pkg/object"
)

// newCoreObject returns an empty object of a kind in the core API group.
func newCoreObject(kind, namespace, name string) object.Object {
	return object.New(object.Fields{"apiVersion": "v1", "kind": kind, "metadata": object.Fields{"namespace": namespace, "name": name}})
}

// cloneObjects returns copies of objects whose Content may be modified.
func cloneObjects(objects []object.Object) []object.Object {
	copies := make([]object.Object, len(objects))
	for i, o := range objects {
		o.Content = o.Content.DeepCopy()
		copies[i] = o
	}
	return copies
}

func getAnnotation(o object.Object, name string) string {
	return object.Get[string](o.Content.Object, "metadata", "annotations", name)
}

// getListAnnotation returns the non-empty items of a comma-separated annotation.
func getListAnnotation(o object.Object, name string) []string {
	return strings.FieldsFunc(getAnnotation(o, name), func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

// mustMarshalJSON encodes an unstructured value or an API type, neither of which can fail.
func mustMarshalJSON(value any) []byte {
	data, err := json.Marshal(value)
	utilruntime.Must(err)
	return data
}

// toUnstructured converts an API struct, which cannot fail.
func toUnstructured[T any](value *T) object.Fields {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(value)
	utilruntime.Must(err)
	return fields
}

// toUnstructuredList converts a slice of API structs.
func toUnstructuredList[T any](values []T) []any {
	items := make([]any, len(values))
	for i := range values {
		items[i] = toUnstructured(&values[i])
	}
	return items
}
