package object

import (
	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// CRDInfo describes the API that a CRD defines.
type CRDInfo struct {
	// Stored is the kind in the storage version.
	Stored schema.GroupVersionKind
	// Served is the resource in a served version. The version is empty if none is served.
	Served               schema.GroupVersionResource
	ClusterScoped        bool
	HasConversionWebhook bool
}

// DescribeCRD returns the API that a CRD manifest defines. The manifest does not need its schemas.
func DescribeCRD(manifest *unstructured.Unstructured) CRDInfo {
	spec := Get[Fields](manifest.Object, "spec")
	group := Get[string](spec, "group")
	info := CRDInfo{
		Stored:               schema.GroupVersionKind{Group: group, Kind: Get[string](spec, "names", "kind")},
		Served:               schema.GroupVersionResource{Group: group, Resource: Get[string](spec, "names", "plural")},
		HasConversionWebhook: Get[string](spec, "conversion", "strategy") == string(apiextensionsv1.WebhookConverter),
		ClusterScoped:        spec["scope"] == string(apiextensionsv1.ClusterScoped),
	}
	for _, version := range GetItems(spec, "versions") {
		name, isStorage := Get[string](version, "name"), Get[bool](version, "storage")
		if isStorage {
			info.Stored.Version = name
		}
		// Reading in the storage version needs no conversion webhook.
		if Get[bool](version, "served") && (isStorage || info.Served.Version == "") {
			info.Served.Version = name
		}
	}
	return info
}

// IndexCRDsByKind returns the CRDInfo of each CRD in objects, keyed by the kind that it defines.
func IndexCRDsByKind(objects []Object) map[schema.GroupKind]CRDInfo {
	infoByKind := map[schema.GroupKind]CRDInfo{}
	for _, o := range objects {
		if o.GroupKind == CRD {
			info := DescribeCRD(o.Content)
			infoByKind[info.Stored.GroupKind()] = info
		}
	}
	return infoByKind
}
