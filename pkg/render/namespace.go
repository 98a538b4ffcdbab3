package render

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/kustomize/kyaml/openapi"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/dais-platform/dais/pkg/object"
)

// setNamespace moves objects to namespace, updates references to their original namespaces and drops Namespace objects.
// Kustomize's namespace transformer would skip crds/, and would set a namespace on cluster-scoped custom resources.
func setNamespace(objects []object.Object, namespace string) []object.Object {
	objects = slices.DeleteFunc(objects, func(o object.Object) bool { return o.GroupKind == object.Namespace })
	crdsByKind := object.IndexCRDsByKind(objects)
	originalNamespaces := sets.New("")
	for _, o := range objects {
		originalNamespaces.Insert(o.Namespace)
	}
	for i, o := range objects {
		// An unknown kind is assumed to be namespaced. The deployer corrects that with discovery.
		typeMeta := kyaml.TypeMeta{APIVersion: o.Content.GetAPIVersion(), Kind: o.Kind}
		if crdsByKind[o.GroupKind].ClusterScoped || openapi.IsCertainlyClusterScoped(typeMeta) {
			o.Content.SetNamespace("")
		} else {
			o.Content.SetNamespace(namespace)
		}
		objects[i].Ref = object.NewRef(o.Content)

		// In a per-project binding, a subject without a namespace is a ServiceAccount of that project.
		if o.Group == object.ClusterRole.Group && !isPerProject(o) {
			for _, subject := range object.GetItems(o.Content.Object, "subjects") {
				if subject["kind"] == "ServiceAccount" && originalNamespaces.Has(object.Get[string](subject, "namespace")) {
					subject["namespace"] = namespace
				}
			}
		}
		for _, clientConfig := range getClientConfigs(o) {
			if service := object.Get[object.Fields](clientConfig, "service"); service != nil {
				service["namespace"] = namespace
			}
		}
	}
	return objects
}
