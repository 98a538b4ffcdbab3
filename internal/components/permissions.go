package components

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/dais-platform/dais/pkg/object"
	"github.com/dais-platform/dais/pkg/render"
)

// Permissions accumulates verbs by resource and converts them to RBAC rules without wildcards or duplicates.
// The zero value is ready to use.
type Permissions struct {
	// RESTMapper optionally resolves kinds that are neither built in nor defined by a component's CRDs.
	RESTMapper meta.RESTMapper

	verbsByResource map[schema.GroupResource][]string
	roleNames       map[rolePermission][]string
	// crds is retained between calls of AllowDeploying, because a component can use the CRDs of its dependencies.
	crds map[schema.GroupKind]object.CRDInfo
}

// rolePermission is the verb bind or escalate on the resource roles or clusterroles.
type rolePermission struct{ verb, resource string }

// Allow adds verbs on resource, which has the form resource.group or resource.group/subresource.
func (p *Permissions) Allow(resource string, verbs ...string) {
	resourceName, subresource, _ := strings.Cut(resource, "/")
	groupResource := schema.ParseGroupResource(resourceName)
	groupResource.Resource = strings.TrimSuffix(groupResource.Resource+"/"+subresource, "/")
	if p.verbsByResource == nil {
		p.verbsByResource = map[schema.GroupResource][]string{}
	}
	p.verbsByResource[groupResource] = append(p.verbsByResource[groupResource], verbs...)
}

// AllowDeploying adds the permissions to install, upgrade and remove components, and returns the resources that may be pruned.
// If a kind has no REST mapping, the error names it and the permissions for all other objects are still added.
func (p *Permissions) AllowDeploying(components []Component) (prunableResources []string, err error) {
	objectsByComponent := make([][]object.Object, len(components))
	for i, component := range components {
		objectsByComponent[i], err = render.NewRenderer(component.Source).RenderAllVariants()
		if err != nil {
			return nil, err
		}
		p.addCRDs(objectsByComponent[i])
	}
	var mappingErrors []error
	for i, component := range components {
		conditionResources := listConditionResources(component)
		for _, renderedObject := range objectsByComponent[i] {
			resource, err := p.resolveResource(renderedObject.GroupKind, conditionResources)
			if err != nil {
				mappingErrors = append(mappingErrors, fmt.Errorf("computing permissions for %s of component %q: %w",
					renderedObject.Ref, component.Key, err))
				continue
			}
			p.Allow(resource.String(), "get", "list", "watch", "create", "patch")
			if renderedObject.Policy == object.PolicyOwn {
				p.Allow(resource.String(), "delete")
				prunableResources = append(prunableResources, resource.String())
			}
			p.allowAdmissionVerbs(renderedObject)
		}
	}
	return sortUnique(prunableResources), errors.Join(mappingErrors...)
}

// addCRDs records the CRDs among objects, and allows the removal check and storage migration of their custom resources.
func (p *Permissions) addCRDs(objects []object.Object) {
	if p.crds == nil {
		p.crds = map[schema.GroupKind]object.CRDInfo{}
	}
	for kind, crd := range object.IndexCRDsByKind(objects) {
		p.crds[kind] = crd
		p.Allow(crd.Served.GroupResource().String(), "list", "patch")
	}
}

// allowAdmissionVerbs adds the additional permissions that the API server checks when it admits renderedObject.
func (p *Permissions) allowAdmissionVerbs(renderedObject object.Object) {
	roleRef := object.Get[object.Fields](renderedObject.Content.Object, "roleRef")
	switch {
	case renderedObject.Group == rbacv1.GroupName && roleRef != nil:
		p.allowRoleVerb("bind", object.Get[string](roleRef, "kind"), object.Get[string](roleRef, "name"))
	case renderedObject.Group == rbacv1.GroupName:
		p.allowRoleVerb("escalate", renderedObject.Kind, renderedObject.Name)
	case renderedObject.Group == "route.openshift.io":
		p.Allow("routes.route.openshift.io/custom-host", "create", "update")
	}
}

func (p *Permissions) allowRoleVerb(verb, roleKind, roleName string) {
	resource, isBuiltIn := builtInResources[schema.GroupKind{Group: rbacv1.GroupName, Kind: roleKind}]
	if !isBuiltIn {
		return // The API server rejects a binding with an invalid roleRef.kind regardless of permissions.
	}
	if p.roleNames == nil {
		p.roleNames = map[rolePermission][]string{}
	}
	permission := rolePermission{verb, resource}
	p.roleNames[permission] = append(p.roleNames[permission], roleName)
}

// BuildRules returns one rule per API group and set of verbs, in a stable order.
func (p *Permissions) BuildRules() []rbacv1.PolicyRule {
	rulesBySortKey := map[string]rbacv1.PolicyRule{}
	for resource, verbs := range p.verbsByResource {
		verbs = sortUnique(verbs)
		sortKey := resource.Group + " " + strings.Join(verbs, ",")
		resources := sortUnique(append(rulesBySortKey[sortKey].Resources, resource.Resource))
		rulesBySortKey[sortKey] = rbacv1.PolicyRule{APIGroups: []string{resource.Group}, Verbs: verbs, Resources: resources}
	}
	for permission, names := range p.roleNames {
		// "~" sorts these rules after the other rules of the group.
		rulesBySortKey[rbacv1.GroupName+" ~"+permission.verb+permission.resource] = rbacv1.PolicyRule{
			APIGroups: []string{rbacv1.GroupName}, Verbs: []string{permission.verb},
			Resources: []string{permission.resource}, ResourceNames: sortUnique(names),
		}
	}
	var rules []rbacv1.PolicyRule
	for _, sortKey := range slices.Sorted(maps.Keys(rulesBySortKey)) {
		rules = append(rules, rulesBySortKey[sortKey])
	}
	return rules
}

// sortUnique returns a sorted copy of values without duplicates.
func sortUnique(values []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(values)))
}
