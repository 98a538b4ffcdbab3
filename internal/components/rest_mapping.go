package components

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// resolveResource returns the resource of kind. It searches the components' CRDs, the built-in kinds, p.RESTMapper and
// conditionResources, in that order, and never derives a resource name from the kind.
func (p *Permissions) resolveResource(kind schema.GroupKind, conditionResources []schema.GroupResource) (schema.GroupResource, error) {
	if crd, exists := p.crds[kind]; exists {
		return crd.Served.GroupResource(), nil
	}
	if resource, exists := builtInResources[kind]; exists {
		return schema.GroupResource{Group: kind.Group, Resource: resource}, nil
	}
	if p.RESTMapper != nil {
		mapping, err := p.RESTMapper.RESTMapping(kind)
		if err == nil {
			return mapping.Resource.GroupResource(), nil
		}
		if !meta.IsNoMatchError(err) {
			return schema.GroupResource{}, fmt.Errorf("getting the REST mapping for kind %s: %w", kind, err)
		}
	}
	for _, resource := range conditionResources {
		if isResourceOfKind(resource, kind) {
			return resource, nil
		}
	}
	return schema.GroupResource{}, fmt.Errorf(
		"no REST mapping for kind %s: add its CRD to crds/, or its resource to an api condition in component.yaml", kind)
}

// listConditionResources returns the resources that the api conditions of the component's variants name.
func listConditionResources(component Component) []schema.GroupResource {
	var resources []schema.GroupResource
	for _, variant := range component.Source.Variants {
		for _, condition := range variant.When {
			if condition.API != "" {
				resources = append(resources, schema.ParseGroupResource(condition.API))
			}
		}
	}
	return resources
}

// isResourceOfKind reports whether resource is in the group of kind and is a plural form of its name. A condition does not
// state a kind, and the group alone is ambiguous: clusterversions.config.openshift.io is not the resource of Proxy.
func isResourceOfKind(resource schema.GroupResource, kind schema.GroupKind) bool {
	name := strings.ToLower(kind.Kind)
	pluralForms := []string{name, name + "s", name + "es", strings.TrimSuffix(name, "y") + "ies"}
	return resource.Group == kind.Group && slices.Contains(pluralForms, resource.Resource)
}
