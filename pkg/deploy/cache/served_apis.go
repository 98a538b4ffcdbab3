package cache

import (
	"context"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// The resources that register APIs.
var (
	CRDs        = schema.GroupVersionResource{Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions"}
	apiServices = schema.GroupVersionResource{Group: "apiregistration.k8s.io", Version: "v1", Resource: "apiservices"}
)

const minDiscoveryRetryDelay = 100 * time.Millisecond

// IsAPIServed reports whether api, named as resource.group, has an established CRD or an aggregated API server. It reads
// watches, so it rarely makes a request, enqueues the subscriber on a change, and stays true while that server is down.
func (s *Subscriber) IsAPIServed(ctx context.Context, api string) (bool, error) {
	crdWatch, err := s.Watch(ctx, Query{Resource: CRDs})
	if err != nil {
		return false, err
	}
	if crd := crdWatch.GetCached("", api); crd != nil {
		return s.isCRDEstablished(ctx, crd)
	}
	serviceWatch, err := s.Watch(ctx, Query{Resource: apiServices})
	if err != nil {
		return false, err
	}
	return slices.ContainsFunc(serviceWatch.List(), func(service *Object) bool {
		_, group, _ := strings.Cut(service.Name, ".")
		// The API server also registers an APIService for each group of CRDs, which does not imply that this resource exists.
		return group == schema.ParseGroupResource(api).Group && service.Labels["kube-aggregator.kubernetes.io/automanaged"] != "true"
	}), nil
}

func (s *Subscriber) isCRDEstablished(ctx context.Context, crd *Object) (bool, error) {
	if crd.DeletionTimestamp != nil {
		return false, nil
	}
	if uid, _ := s.establishedCRDs.Load(crd.Name); uid == crd.UID {
		return true, nil
	}
	groupResource := schema.ParseGroupResource(crd.Name)
	resource, err := s.ResolveResourceInAnyVersion(ctx, schema.GroupVersion{Group: groupResource.Group}, groupResource.Resource)
	if resource != nil {
		s.establishedCRDs.Store(crd.Name, crd.UID)
	} else if age := time.Since(crd.CreationTimestamp.Time); err == nil && age < time.Hour {
		time.AfterFunc(max(age/4, minDiscoveryRetryDelay), s.enqueue) // No event reports that discovery lists the CRD.
	}
	return resource != nil, err
}
