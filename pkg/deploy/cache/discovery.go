package cache

import (
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Resource is the REST mapping of a kind.
type Resource struct {
	schema.GroupVersionResource
	Kind       string
	Namespaced bool
}

// ResolveResource returns the resource of gvk, or nil if that version does not serve it. It discovers only that group
// version, so an unrelated broken API has no effect. A failed discovery is an error, never "not served".
func (c *Cache) ResolveResource(ctx context.Context, gvk schema.GroupVersionKind) (*Resource, error) {
	c.mutex.Lock()
	cachedResources := c.apiResources[gvk.GroupVersion()]
	c.mutex.Unlock()
	if resource := findResource(cachedResources, gvk.GroupVersion(), gvk.Kind); resource != nil {
		return resource, nil
	}
	apiResources, err := c.DiscoverResources(ctx, gvk.GroupVersion())
	return findResource(apiResources, gvk.GroupVersion(), gvk.Kind), err
}

// ResolveResourceInAnyVersion is like ResolveResource, but falls back from preferred to the group's other versions.
func (c *Cache) ResolveResourceInAnyVersion(ctx context.Context, preferred schema.GroupVersion, kindOrPlural string) (*Resource, error) {
	if preferred.Version != "" {
		resource, err := c.ResolveResource(ctx, preferred.WithKind(kindOrPlural))
		if resource != nil || err != nil || preferred.Group == "" {
			return resource, err
		}
	}
	var group metav1.APIGroup
	if err := c.getDiscoveryDocument(ctx, path.Join("/apis", preferred.Group), &group); err != nil {
		return nil, err
	}
	for _, version := range group.Versions {
		groupVersion := schema.GroupVersion{Group: preferred.Group, Version: version.Version}
		apiResources, err := c.DiscoverResources(ctx, groupVersion)
		if resource := findResource(apiResources, groupVersion, kindOrPlural); resource != nil || err != nil {
			return resource, err
		}
	}
	return nil, nil
}

// DiscoverResources requests the resources that groupVersion serves, without subresources.
func (c *Cache) DiscoverResources(ctx context.Context, groupVersion schema.GroupVersion) ([]metav1.APIResource, error) {
	apiPath := getAPIPath(groupVersion)
	apiResources, err, _ := c.discoveryRequests.Do(apiPath, func() (any, error) {
		var list metav1.APIResourceList
		if err := c.getDiscoveryDocument(ctx, apiPath, &list); err != nil {
			return list.APIResources, err
		}
		apiResources := slices.DeleteFunc(list.APIResources, func(r metav1.APIResource) bool { return strings.Contains(r.Name, "/") })
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.apiResources[groupVersion] = apiResources
		return apiResources, nil
	})
	return apiResources.([]metav1.APIResource), err
}

// InvalidateDiscovery drops the cached resources of groupVersion.
func (c *Cache) InvalidateDiscovery(groupVersion schema.GroupVersion) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	delete(c.apiResources, groupVersion)
}

// getDiscoveryDocument leaves document unchanged if apiPath does not exist.
func (c *Cache) getDiscoveryDocument(ctx context.Context, apiPath string, document any) error {
	body, err := c.restClient.Get().AbsPath(apiPath).DoRaw(ctx)
	switch {
	case apierrors.IsNotFound(err):
		return nil
	case err != nil:
		return fmt.Errorf("discovering %s: %w", apiPath, err)
	}
	return json.Unmarshal(body, document)
}

func getAPIPath(groupVersion schema.GroupVersion) string {
	if groupVersion.Group == "" {
		return path.Join("/api", groupVersion.Version)
	}
	return path.Join("/apis", groupVersion.String())
}

func findResource(apiResources []metav1.APIResource, groupVersion schema.GroupVersion, kindOrPlural string) *Resource {
	for _, resource := range apiResources {
		if resource.Kind == kindOrPlural || resource.Name == kindOrPlural {
			return &Resource{GroupVersionResource: groupVersion.WithResource(resource.Name), Kind: resource.Kind, Namespaced: resource.Namespaced}
		}
	}
	return nil
}
