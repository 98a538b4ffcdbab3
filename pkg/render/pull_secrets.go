package render

import (
	"slices"

	"github.com/dais-platform/dais/pkg/object"
)

// addPullSecrets adds secretNames to every pod spec, including those that are nested in custom resources.
func addPullSecrets(objects []object.Object, secretNames []string) {
	var visitNode func(node any)
	visitNode = func(node any) {
		switch node := node.(type) {
		case []any:
			for _, item := range node {
				visitNode(item)
			}
		case object.Fields:
			for _, child := range node {
				visitNode(child)
			}
			if slices.ContainsFunc(getContainers(node), func(container object.Fields) bool { return container["image"] != nil }) {
				for _, secretName := range secretNames {
					upsertByName(node, "imagePullSecrets", object.Fields{"name": secretName})
				}
			}
		}
	}
	for _, o := range objects {
		visitNode(o.Content.Object)
	}
}
