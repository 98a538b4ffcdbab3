package cache

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/dais-platform/dais/pkg/deploy/fieldmanager"
	"github.com/dais-platform/dais/pkg/deploy/health"
	"github.com/dais-platform/dais/pkg/object"
)

// The annotations by which other installers mark their objects.
const (
	HelmReleaseAnnotation  = "meta.helm.sh/release-name"
	ArgoTrackingAnnotation = "argocd.argoproj.io/tracking-id"
)

// Object is the reduced form of a live object. It is immutable once stored.
type Object struct {
	// ObjectMeta has only the annotations that Dais reads, and only other managers' managed fields.
	metav1.ObjectMeta
	// ManagedFieldsDigest is a digest of the set of fields that Dais manages, or empty if it manages none. It changes
	// when another manager changes or removes one of them.
	ManagedFieldsDigest string
	// HasConversionWebhook is set for a CRD to which Dais has applied one.
	HasConversionWebhook bool
	// HasStatus is set once any manager has written the status.
	HasStatus bool
	// Health is set for a workload or a pod in a watch with FullObjects.
	Health health.State
	// Content is set for any other object in a watch with FullObjects.
	Content object.Fields
}

// GetComponentKey returns the value of the object's component label.
func (o *Object) GetComponentKey() string { return o.Labels[object.ComponentLabel] }

// IsOwnedBy reports whether the object has an owner reference with ownerUID.
func (o *Object) IsOwnedBy(ownerUID types.UID) bool {
	return slices.ContainsFunc(o.OwnerReferences, func(reference metav1.OwnerReference) bool { return reference.UID == ownerUID })
}

func (o *Object) getKey() types.NamespacedName {
	return types.NamespacedName{Namespace: o.Namespace, Name: o.Name}
}

// NewCachedObject reduces an object from the API server. It may modify source.
func NewCachedObject(source metav1.Object) *Object {
	cached := &Object{
		Namespace: source.GetNamespace(), Name: source.GetName(), UID: source.GetUID(),
		ResourceVersion: source.GetResourceVersion(), Generation: source.GetGeneration(),
		CreationTimestamp: source.GetCreationTimestamp(), DeletionTimestamp: source.GetDeletionTimestamp(),
		Labels: source.GetLabels(), OwnerReferences: source.GetOwnerReferences(), Finalizers: source.GetFinalizers(),
	}
	for name, value := range source.GetAnnotations() {
		switch {
		case strings.Contains(name, "dais.dev/"), name == HelmReleaseAnnotation, name == ArgoTrackingAnnotation:
			metav1.SetMetaDataAnnotation(&cached.ObjectMeta, name, value)
		case name == corev1.LastAppliedConfigAnnotation:
			metav1.SetMetaDataAnnotation(&cached.ObjectMeta, name, "") // Its value is a copy of the object.
		}
	}
	for _, entry := range source.GetManagedFields() {
		switch {
		case fieldmanager.IsDaisApply(entry):
			cached.ManagedFieldsDigest, cached.HasConversionWebhook = fieldmanager.ComputeDigest(entry), fieldmanager.HasConversionWebhook(entry)
		case entry.Subresource == "status":
			cached.HasStatus = true
		default:
			cached.ManagedFields = append(cached.ManagedFields, entry)
		}
	}
	if fullObject, ok := source.(*unstructured.Unstructured); ok {
		var hasHealth bool
		if cached.Health, hasHealth = health.Compute(fullObject); !hasHealth {
			delete(fullObject.Object, "metadata")
			cached.Content = fullObject.Object
		}
	}
	return cached
}
