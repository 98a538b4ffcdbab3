// Package mutation detects by value what admission control changed in an applied object. Managed fields cannot show that,
// because the API server computes them before admission.
package mutation

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/dais-platform/dais/pkg/object"
)

// FindChangedFields returns the paths of the values of request that response does not have. It ignores what response adds,
// and the normalization of quantities, durations and empty values.
func FindChangedFields(request, response object.Fields) []string {
	return slices.DeleteFunc(compareValues("", request, response), func(path string) bool {
		return path == ".metadata.resourceVersion" || path == ".metadata.uid" // These are preconditions.
	})
}

func compareValues(path string, requested, actual any) (paths []string) {
	switch requested := requested.(type) {
	case object.Fields:
		actualFields, _ := actual.(object.Fields)
		for _, name := range slices.Sorted(maps.Keys(requested)) {
			paths = append(paths, compareValues(path+"."+name, requested[name], actualFields[name])...)
		}
	case []any:
		actualItems, _ := actual.([]any)
		for i, item := range requested {
			paths = append(paths, compareListItem(fmt.Sprintf("%s[%d]", path, i), item, i, actualItems)...)
		}
	default:
		if !isEquivalentScalar(requested, actual) {
			paths = []string{path}
		}
	}
	return paths
}

// compareListItem accepts a match at any index, because other managers and admission may insert items.
func compareListItem(path string, requested any, index int, actualItems []any) []string {
	var counterpart any
	if index < len(actualItems) {
		counterpart = actualItems[index]
	}
	if name := getItemName(requested); name != nil {
		if i := slices.IndexFunc(actualItems, func(item any) bool { return getItemName(item) == name }); i >= 0 {
			counterpart = actualItems[i]
		}
	}
	paths := compareValues(path, requested, counterpart)
	if len(paths) > 0 && slices.ContainsFunc(actualItems, func(item any) bool { return len(compareValues(path, requested, item)) == 0 }) {
		return nil
	}
	return paths
}

func getItemName(item any) any {
	fields, _ := item.(object.Fields)
	if name, isString := fields["name"].(string); isString {
		return name
	}
	return nil
}

func isEquivalentScalar(requested, actual any) bool {
	// The API server defaults an empty string, and omits other zero values.
	if requested == nil || requested == "" || actual == nil && reflect.ValueOf(requested).IsZero() {
		return true
	}
	requestedText, actualText := fmt.Sprint(requested), fmt.Sprint(actual)
	return requestedText == actualText ||
		isEqualWhenParsed(requestedText, actualText, resource.ParseQuantity, resource.Quantity.Equal) ||
		isEqualWhenParsed(requestedText, actualText, time.ParseDuration, func(a, b time.Duration) bool { return a == b })
}

func isEqualWhenParsed[T any](a, b string, parse func(string) (T, error), isEqual func(T, T) bool) bool {
	parsedA, errA := parse(a)
	parsedB, errB := parse(b)
	return errA == nil && errB == nil && isEqual(parsedA, parsedB)
}
