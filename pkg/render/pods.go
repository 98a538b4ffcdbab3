package render

import (
	"slices"

	"github.com/dais-platform/dais/pkg/object"
)

var containerListFields = []string{"initContainers", "containers"}

// getPodSpec returns the pod spec of a workload, and nil for any other object.
func getPodSpec(o object.Object) object.Fields {
	templatePath := object.GetPodTemplatePath(o.GroupKind)
	if templatePath == nil {
		return nil
	}
	return object.Get[object.Fields](o.Content.Object, append(templatePath, "spec")...)
}

// setPodAnnotation sets an annotation on the pod template of workload.
func setPodAnnotation(workload object.Object, name, value string) {
	annotationsPath := append(object.GetPodTemplatePath(workload.GroupKind), "metadata", "annotations")
	object.EnsureMap(workload.Content.Object, annotationsPath...)[name] = value
}

// getContainers returns the init containers and containers of podSpec.
func getContainers(podSpec object.Fields) []object.Fields {
	var containers []object.Fields
	for _, listField := range containerListFields {
		containers = append(containers, object.GetItems(podSpec, listField)...)
	}
	return containers
}

// upsertByName replaces the element of node[listField] that has the name of item, or appends item if there is none.
func upsertByName(node object.Fields, listField string, item object.Fields) {
	items := object.Get[[]any](node, listField)
	index := slices.IndexFunc(items, func(element any) bool {
		fields, _ := element.(object.Fields)
		return object.Get[string](fields, "name") == object.Get[string](item, "name")
	})
	if index >= 0 {
		items[index] = item
	} else {
		object.Append(node, listField, item)
	}
}
