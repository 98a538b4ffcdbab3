package deploy

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/dais-platform/dais/pkg/deploy/cache"
)

// findInstaller names the installer whose marks live has, or returns "". A manual edit leaves no such mark.
func findInstaller(live *cache.Object) string {
	_, hasLastApplied := live.Annotations[corev1.LastAppliedConfigAnnotation]
	isKubectlApply := func(entry metav1.ManagedFieldsEntry) bool {
		return entry.Manager == "kubectl" && entry.Operation == metav1.ManagedFieldsOperationApply
	}
	switch controller := metav1.GetControllerOf(live); {
	case live.Annotations[cache.HelmReleaseAnnotation] != "":
		return "Helm, as the release " + live.Annotations[cache.HelmReleaseAnnotation]
	case live.Labels["olm.managed"] != "" || live.Labels["olm.owner"] != "":
		return strings.TrimSuffix("OLM, for "+live.Labels["olm.owner"], ", for ")
	case live.Labels["olm.operatorframework.io/owner-name"] != "":
		return "OLM, for " + live.Labels["olm.operatorframework.io/owner-name"]
	case live.Labels["kustomize.toolkit.fluxcd.io/name"] != "":
		return "Flux, for the Kustomization " + live.Labels["kustomize.toolkit.fluxcd.io/name"]
	case live.Annotations[cache.ArgoTrackingAnnotation] != "":
		return "Argo CD"
	case controller != nil:
		return controller.Kind + " " + controller.Name
	case hasLastApplied || slices.ContainsFunc(live.ManagedFields, isKubectlApply):
		return cmp.Or(live.Labels["app.kubernetes.io/managed-by"], "kubectl apply")
	default:
		return ""
	}
}

// describeInstaller is like findInstaller, but falls back to the client that created live.
func describeInstaller(live *cache.Object) string {
	manager := "an unknown client"
	if len(live.ManagedFields) > 0 {
		manager = live.ManagedFields[0].Manager
	}
	return cmp.Or(findInstaller(live), live.Labels["app.kubernetes.io/managed-by"], manager)
}

// isTakenOver reports whether another installer has taken over live while it had no reference to an owner of this kind.
func isTakenOver(live *cache.Object, owner metav1.OwnerReference) bool {
	return findInstaller(live) != "" && !slices.ContainsFunc(live.OwnerReferences, func(reference metav1.OwnerReference) bool {
		return reference.APIVersion == owner.APIVersion && reference.Kind == owner.Kind
	})
}
