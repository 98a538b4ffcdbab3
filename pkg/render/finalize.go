package render

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dais-platform/dais/pkg/object"
)

// finalizeObjects sets the label, stage, policy and digest of each object, sorts the objects by stage and prepends the Namespace.
func finalizeObjects(objects []object.Object, key, namespace string) ([]object.Object, error) {
	crdsByKind := object.IndexCRDsByKind(objects)
	objectsByRef := make(map[object.Ref]object.Object, len(objects))
	for i := range objects {
		o := &objects[i]
		if _, isDuplicate := objectsByRef[o.Ref]; isDuplicate {
			return nil, fmt.Errorf("duplicate object %s", o.Ref)
		}
		o.Stage = object.GetStage(o.GroupKind)
		// Per-project objects are in the last stage, so that a failure in one project blocks no other object.
		if _, isCustomResource := crdsByKind[o.GroupKind]; isCustomResource || o.PerProject {
			o.Stage = object.StageCustomResources
		}
		o.Policy = object.Policy(getAnnotation(*o, object.PolicyAnnotation))
		switch {
		case !slices.Contains([]object.Policy{object.PolicyOwn, object.PolicyKeep, object.PolicySeed}, o.Policy):
			return nil, fmt.Errorf("%s: annotation %s must be Keep or Seed, not %q", o.Ref, object.PolicyAnnotation, o.Policy)
		case o.Policy == object.PolicyOwn && object.IsRetainedKind(o.GroupKind):
			o.Policy = object.PolicyKeep
		}
		object.EnsureMap(o.Content.Object, "metadata", "labels")[object.ComponentLabel] = key
		removeInjectedFields(*o)
		objectsByRef[o.Ref] = *o
	}
	for i, o := range objects {
		addConfigChecksum(o, objectsByRef)
		objects[i].Digest = computeJSONDigest(o.Content.Object)
	}
	namespaceObject := object.New(object.Fields{"apiVersion": "v1", "kind": "Namespace", "metadata": object.Fields{"name": namespace}})
	namespaceObject.Policy, namespaceObject.Digest = object.PolicyCreateIfMissing, computeJSONDigest(namespaceObject.Content.Object)
	slices.SortStableFunc(objects, func(a, b object.Object) int { return cmp.Compare(a.Stage, b.Stage) })
	return slices.Insert(objects, 0, namespaceObject), nil
}

// removeInjectedFields removes the fields that another controller sets: aggregated rules and empty CA bundles.
func removeInjectedFields(o object.Object) {
	if o.GroupKind == object.ClusterRole && o.Content.Object["aggregationRule"] != nil {
		delete(o.Content.Object, "rules")
	}
	for _, clientConfig := range getClientConfigs(o) {
		const encodedNewline = "Cg==" // Older Kubebuilder versions generate this placeholder.
		if caBundle := object.Get[string](clientConfig, "caBundle"); caBundle == "" || caBundle == encodedNewline {
			delete(clientConfig, "caBundle")
		}
	}
}

func computeJSONDigest(value any) string { return object.ComputeDigest(mustMarshalJSON(value)) }
