package deploy

import (
	"context"
	"maps"
	"slices"

	autoscalingv2 "k8s.io/api/autoscaling/v2"

	"github.com/dais-platform/dais/pkg/deploy/cache"
	"github.com/dais-platform/dais/pkg/deploy/fieldmanager"
	"github.com/dais-platform/dais/pkg/object"
)

// listDelegatableFields returns the fields of desired that are only initial values: a workload's replicas and a Secret's empty keys.
func listDelegatableFields(desired object.Object) [][]string {
	var paths [][]string
	switch desired.GroupKind {
	case object.Deployment, object.StatefulSet:
		if object.Get[any](desired.Content.Object, "spec", "replicas") != nil {
			paths = append(paths, []string{"spec", "replicas"})
		}
	case object.Secret:
		data := object.Get[object.Fields](desired.Content.Object, "data")
		for _, key := range slices.Sorted(maps.Keys(data)) {
			if data[key] == "" || data[key] == nil {
				paths = append(paths, []string{"data", key})
			}
		}
	}
	return paths
}

// listIgnoredFields returns the delegatable fields that another manager legitimately manages. Omitting a field that only
// Dais manages would reset it: replicas would drop to 1.
func (s *syncOperation) listIgnoredFields(ctx context.Context, plan *objectPlan) ([][]string, error) {
	if plan.live == nil {
		return nil, nil
	}
	paths := slices.DeleteFunc(listDelegatableFields(plan.Object), func(path []string) bool {
		return !fieldmanager.IsFieldManaged(plan.live.ManagedFields, path)
	})
	if len(paths) == 0 || plan.GroupKind == object.Secret {
		return paths, nil
	}
	autoscalerWatch, err := s.cache.Watch(ctx, cache.Query{
		Resource: autoscalingv2.SchemeGroupVersion.WithResource("horizontalpodautoscalers"), Namespace: plan.Namespace, FullObjects: true,
	})
	if err != nil || !slices.ContainsFunc(autoscalerWatch.List(), func(autoscaler *cache.Object) bool {
		scaleTarget := object.Get[object.Fields](autoscaler.Content, "spec", "scaleTargetRef")
		return scaleTarget["kind"] == plan.Kind && scaleTarget["name"] == plan.Name
	}) {
		return nil, err
	}
	return paths, nil
}
