package render

import (
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/object"
)

const (
	// maxObjects limits the size of a component, whose inventory must fit in etcd's limit of 1.5 MiB per object.
	maxObjects = 4000
	// perProjectAnnotation marks an object that is copied to every project namespace.
	perProjectAnnotation = "dais.dev/per-project"
)

func isPerProject(o object.Object) bool { return getAnnotation(o, perProjectAnnotation) == "true" }

// expandPerProjectObjects replaces each per-project object with one copy per namespace in projects.
func expandPerProjectObjects(objects []object.Object, projects []string) ([]object.Object, error) {
	objectCount := len(objects)
	for _, o := range objects {
		if isPerProject(o) {
			objectCount += len(projects) - 1
		}
	}
	if objectCount > maxObjects {
		return nil, conditions.NewStatusErrorf(conditions.TooManyObjects,
			"with %d projects, the component exceeds the inventory limit of %d objects; remove the label dais.dev/project from some namespaces",
			len(projects), maxObjects)
	}
	expandedObjects := make([]object.Object, 0, objectCount)
	for _, o := range objects {
		if !isPerProject(o) {
			expandedObjects = append(expandedObjects, o)
			continue
		}
		for _, project := range projects {
			projectObject := o
			projectObject.Content, projectObject.Namespace, projectObject.PerProject = o.Content.DeepCopy(), project, true
			projectObject.Content.SetNamespace(project)
			expandedObjects = append(expandedObjects, projectObject)
		}
	}
	return expandedObjects, nil
}
