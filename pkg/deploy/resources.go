package deploy

import (
	"context"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/metadata"

	"github.com/dais-platform/dais/pkg/deploy/cache"
	"github.com/dais-platform/dais/pkg/deploy/health"
	"github.com/dais-platform/dais/pkg/object"
)

// watchedResource is the REST mapping of a kind and its watch. It is zero if the kind is not served.
type watchedResource struct {
	resource *cache.Resource
	watch    *cache.Watch
}

func (r watchedResource) getMetadataClient(client *cache.Subscriber, namespace string) metadata.ResourceInterface {
	return client.Metadata.Resource(r.resource.GroupVersionResource).Namespace(namespace)
}

func (r watchedResource) getDynamicClient(client *cache.Subscriber, namespace string) dynamic.ResourceInterface {
	return client.Dynamic.Resource(r.resource.GroupVersionResource).Namespace(namespace)
}

// resolveResources returns an empty plan for each object, with its kind resolved and watched.
func (d *Deployer) resolveResources(ctx context.Context, objects []object.Object) []*objectPlan {
	plans := make([]*objectPlan, len(objects))
	plansByKind := map[schema.GroupVersionKind][]*objectPlan{}
	for i, obj := range objects {
		plans[i] = &objectPlan{Object: obj}
		gvk := obj.Content.GroupVersionKind()
		plansByKind[gvk] = append(plansByKind[gvk], plans[i])
	}
	forEachParallel(slices.Collect(maps.Values(plansByKind)), func(kindPlans []*objectPlan) {
		watched, err := resolveAndWatch(ctx, d.cache, kindPlans[0].Object)
		for _, plan := range kindPlans {
			plan.watchedResource, plan.err = watched, err
			if watched.resource != nil && !watched.resource.Namespaced {
				plan.Namespace = ""
			}
		}
	})
	return plans
}

func resolveAndWatch(ctx context.Context, subscriber *cache.Subscriber, obj object.Object) (watchedResource, error) {
	resource, err := subscriber.ResolveResource(ctx, obj.Content.GroupVersionKind())
	if resource == nil {
		return watchedResource{}, err
	}
	query := newWatchQuery(resource, obj.GroupKind)
	if obj.Policy == object.PolicyCreateIfMissing {
		query.LabelSelector, query.FieldSelector = "", cache.NewNameSelector(obj.Name)
	}
	watch, err := subscriber.Watch(ctx, query)
	return watchedResource{resource, watch}, err
}

func newWatchQuery(resource *cache.Resource, kind schema.GroupKind) cache.Query {
	if kind == object.CRD {
		return cache.Query{Resource: cache.CRDs} // All CRDs are already watched, to track which APIs are served.
	}
	return cache.Query{Resource: resource.GroupVersionResource, LabelSelector: object.ComponentLabel, FullObjects: health.IsWorkload(kind)}
}
