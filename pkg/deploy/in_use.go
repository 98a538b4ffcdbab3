package deploy

import (
	"context"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/dais-platform/dais/pkg/deploy/cache"
	"github.com/dais-platform/dais/pkg/deploy/inventory"
	"github.com/dais-platform/dais/pkg/object"
)

// maxListedPerCRD limits the custom resources that are named for one CRD.
const maxListedPerCRD = 3

// ListForeignCustomResources names a sample of the objects of the inventory's CRDs that are not in the inventory. It
// lists them instead of watching them, because there may be very many.
func (d *Deployer) ListForeignCustomResources(ctx context.Context, entries inventory.Inventory) ([]string, error) {
	type listResult struct {
		crdEntry inventory.Entry
		names    []string
		err      error
	}
	var results []*listResult
	for _, entry := range entries {
		if inventory.GetRef(entry).GroupKind == object.CRD {
			results = append(results, &listResult{crdEntry: entry})
		}
	}
	forEachParallel(results, func(result *listResult) {
		result.names, result.err = d.listCustomResources(ctx, result.crdEntry.Name, result.crdEntry.ServedVersion, entries)
	})
	var names []string
	for _, result := range results {
		if result.err != nil {
			return nil, result.err
		}
		names = append(names, result.names...)
	}
	return names, nil
}

// listCustomResources names the first objects of the CRD that are not in excludedEntries.
func (d *Deployer) listCustomResources(
	ctx context.Context, crdName, version string, excludedEntries inventory.Inventory,
) ([]string, error) {
	crdWatch, err := d.cache.Watch(ctx, cache.Query{Resource: cache.CRDs})
	if err != nil || crdWatch.GetCached("", crdName) == nil {
		return nil, err
	}
	groupResource := schema.ParseGroupResource(crdName)
	groupVersion := schema.GroupVersion{Group: groupResource.Group, Version: version}
	resource, err := d.cache.ResolveResourceInAnyVersion(ctx, groupVersion, groupResource.Resource)
	if resource == nil {
		return nil, err
	}
	kind := schema.GroupKind{Group: groupResource.Group, Kind: resource.Kind}
	excluded := excludedEntries.Filter(func(entry inventory.Entry) bool { return inventory.GetRef(entry).GroupKind == kind }).ToIndex()
	options := metav1.ListOptions{Limit: int64(len(excluded) + maxListedPerCRD + 1)}
	list, err := d.cache.Metadata.Resource(resource.GroupVersionResource).List(ctx, options)
	if err != nil {
		d.cache.InvalidateDiscovery(resource.GroupVersion())
		return nil, fmt.Errorf("listing %s: %w", crdName, err)
	}
	var names []string
	for _, item := range list.Items {
		ref := object.Ref{GroupKind: kind, Namespace: item.Namespace, Name: item.Name}
		if _, isExcluded := excluded[ref]; !isExcluded {
			names = append(names, ref.String())
		}
	}
	if len(names) > maxListedPerCRD {
		names = slices.Concat(names[:maxListedPerCRD], []string{"more " + groupResource.Resource})
	}
	return names, nil
}
