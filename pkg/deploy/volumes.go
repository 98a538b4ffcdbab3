package deploy

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/object"
)

// acceptedLossPrefix, followed by a deleted volume's UID, is the annotation on the owner that allows an empty replacement.
const acceptedLossPrefix = "accepted-loss.dais.dev/"

func isVolume(kind schema.GroupKind) bool {
	return kind == object.PersistentVolumeClaim || kind == object.PersistentVolume
}

// checkVolumeLoss returns an error if plan would replace a deleted volume with an empty one.
func (s *syncOperation) checkVolumeLoss(plan *objectPlan) error {
	annotation := acceptedLossPrefix + string(plan.entry.UID)
	if !isVolume(plan.GroupKind) || plan.entry.UID == "" || plan.PerProject || s.Owner.Annotations[annotation] != "" {
		return nil
	}
	owner := s.Owner.Reference
	ownerRef := object.Ref{GroupKind: schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind).GroupKind(), Name: owner.Name}
	return conditions.NewStatusErrorf(conditions.DataAtRisk,
		"%s was deleted, and its data with it; restore it from a backup, or accept the loss and get an empty one with: %s %s=true",
		plan.Ref, formatKubectlCommand("annotate", ownerRef), annotation).WithRequeueAfter(LongRequeueInterval)
}

// preserveVolumeSize raises the size that plan requests to that of the live PersistentVolumeClaim, which cannot shrink.
func (s *syncOperation) preserveVolumeSize(ctx context.Context, plan *objectPlan) error {
	var live corev1.PersistentVolumeClaim
	if err := s.cache.GetTyped(ctx, plan.resource.GroupVersionResource, plan.Namespace, plan.Name, &live); err != nil {
		return fmt.Errorf("reading %s: %w", plan.Ref, err)
	}
	content := plan.Content.DeepCopy()
	requests, liveSize := object.Get[object.Fields](content.Object, "spec", "resources", "requests"), live.Spec.Resources.Requests.Storage()
	// The apply reports a size that does not parse.
	if desiredSize, err := resource.ParseQuantity(fmt.Sprint(requests["storage"])); err == nil && desiredSize.Cmp(*liveSize) < 0 {
		requests["storage"], plan.Content = liveSize.String(), content
	}
	return nil
}
