package crd

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/tools/pager"
	"k8s.io/utils/ptr"

	"github.com/dais-platform/dais/pkg/object"
)

// listPageSize is small because whole objects are decoded.
const listPageSize = 100

var errEnoughResults = errors.New("the requested number of results is reached")

// DataLoss is a stored object, and the breaking changes that affect a value that it sets.
type DataLoss struct {
	Ref     object.Ref
	Changes []string
}

// FindDataLosses returns up to maxCount stored objects that would lose a value, skipping those for which isExcluded is true.
func (p UpdatePlan) FindDataLosses(
	ctx context.Context, client dynamic.Interface, isExcluded func(object.Ref) bool, maxCount int,
) (losses []DataLoss, err error) {
	for _, resource := range p.storedResources {
		err := forEachObject(ctx, client, resource, func(obj *unstructured.Unstructured) error {
			ref, changes := object.NewRef(obj), ListAffectingChanges(p.BreakingChanges, obj.Object)
			if len(changes) > 0 && !isExcluded(ref) && !slices.ContainsFunc(losses, func(loss DataLoss) bool { return loss.Ref == ref }) {
				losses = append(losses, DataLoss{ref, changes})
			}
			if len(losses) >= maxCount {
				return errEnoughResults
			}
			return nil
		})
		if errors.Is(err, errEnoughResults) {
			break
		} else if err != nil {
			return nil, fmt.Errorf("listing %s: %w", resource.GroupResource(), err)
		}
	}
	return losses, nil
}

func forEachObject(
	ctx context.Context, client dynamic.Interface, resource schema.GroupVersionResource, visit func(*unstructured.Unstructured) error,
) error {
	listPager := pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		return client.Resource(resource).List(ctx, options)
	})
	listPager.PageSize, listPager.PageBufferSize = listPageSize, 0
	return listPager.EachListItem(ctx, metav1.ListOptions{}, func(item runtime.Object) error {
		return visit(item.(*unstructured.Unstructured))
	})
}

// ListAffectingChanges returns the descriptions of the changes by which content would lose a value.
func ListAffectingChanges(changes []BreakingChange, content object.Fields) (descriptions []string) {
	for _, change := range changes {
		if change.path == nil || change.isValueLost(change.path, content) {
			descriptions = append(descriptions, change.Description)
		}
	}
	return descriptions
}

// isValueLost reports whether the change affects a value at remainingPath below node.
func (c BreakingChange) isValueLost(remainingPath []string, node any) bool {
	if node == nil {
		return false
	}
	if len(c.path) == 0 { // The change is at the root, whose type and object metadata no schema prunes.
		content := maps.Clone(node.(object.Fields))
		maps.DeleteFunc(content, func(name string, _ any) bool { return isObjectMetaField(nil, name) })
		node = content
	}
	if len(remainingPath) == 0 {
		return !c.isOldDefault(node) && (c.newSchema == nil || !matchesSchema(node, c.newSchema))
	}
	fields, _ := node.(object.Fields)
	children := []any{fields[remainingPath[0]]}
	switch remainingPath[0] {
	case listItemsSegment:
		children, _ = node.([]any)
	case mapValuesSegment:
		children = slices.Collect(maps.Values(fields))
	}
	return slices.ContainsFunc(children, func(child any) bool { return c.isValueLost(remainingPath[1:], child) })
}

// isOldDefault reports whether value may have been set by the API server instead of a user.
func (c BreakingChange) isOldDefault(value any) bool {
	var defaultValue any
	return c.oldDefault != nil && utiljson.Unmarshal(c.oldDefault.Raw, &defaultValue) == nil && reflect.DeepEqual(value, defaultValue)
}

// matchesSchema reports whether value has the type of valueSchema, and has no field that valueSchema prunes.
func matchesSchema(value any, valueSchema *jsonSchema) bool {
	if value == nil || valueSchema == nil {
		return true
	}
	if !isTypeCompatible(getValueTypeName(value), valueSchema) {
		return false
	}
	switch value := value.(type) {
	case []any:
		return valueSchema.Items == nil ||
			!slices.ContainsFunc(value, func(item any) bool { return !matchesSchema(item, valueSchema.Items.Schema) })
	case object.Fields:
		for name, child := range value {
			childSchema := getMapValueSchema(valueSchema)
			if property, exists := valueSchema.Properties[name]; exists {
				childSchema = &property
			}
			if childSchema == nil && !ptr.Deref(valueSchema.XPreserveUnknownFields, false) || !matchesSchema(child, childSchema) {
				return false
			}
		}
	}
	return true
}

func getValueTypeName(value any) string {
	switch value.(type) {
	case object.Fields:
		return "object"
	case []any:
		return "array"
	case bool:
		return "boolean"
	case int64:
		return "integer"
	case float64:
		return "number"
	default:
		return "string"
	}
}
