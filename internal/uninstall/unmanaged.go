package uninstall

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/structured-merge-diff/v7/fieldpath"

	"github.com/dais-platform/dais/pkg/deploy"
	"github.com/dais-platform/dais/pkg/deploy/fieldmanager"
)

// unmanagedAnnotation marks the data of an Unmanaged component. Once the component object is deleted, nothing else
// distinguishes it from the data that a removal retained.
const unmanagedAnnotation = "dais.dev/unmanaged"

// markUnmanaged sets unmanagedAnnotation on change's object. It then transfers the annotation to the operator's field manager,
// so that the operator's next apply removes it if the component becomes Managed again.
func (p *Plan) markUnmanaged(ctx context.Context, change deploy.Change) error {
	setAnnotation := func(live *metav1.PartialObjectMetadata) {
		metav1.SetMetaDataAnnotation(&live.ObjectMeta, unmanagedAnnotation, "true")
	}
	annotationField := fieldpath.NewSet(fieldpath.MakePathOrDie("metadata", "annotations", unmanagedAnnotation))
	transferAnnotation := func(live *metav1.PartialObjectMetadata) {
		selectAnnotation := func(_, otherFields *fieldpath.Set) *fieldpath.Set { return otherFields.Intersection(annotationField) }
		if entries := fieldmanager.TransferFields(live.ManagedFields, change.APIVersion, selectAnnotation); entries != nil {
			live.ManagedFields = entries
		}
	}
	// One patch cannot do both, because the API server assigns each changed field to the request's field manager.
	for _, mutate := range []func(*metav1.PartialObjectMetadata){setAnnotation, transferAnnotation} {
		err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
			live, err := p.getMetadata(ctx, change)
			if live == nil {
				return err
			}
			patch := client.MergeFromWithOptions(live.DeepCopy(), client.MergeFromWithOptimisticLock{})
			mutate(live)
			return p.options.Client.Patch(ctx, live, patch)
		})
		if client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("setting annotation %s on %s: %w", unmanagedAnnotation, change.Ref, err)
		}
	}
	return nil
}

// isMarkedUnmanaged reports whether an earlier uninstallation has set unmanagedAnnotation on change's object.
func (p *Plan) isMarkedUnmanaged(ctx context.Context, change deploy.Change) (bool, error) {
	live, err := p.getMetadata(ctx, change)
	return live != nil && metav1.HasAnnotation(live.ObjectMeta, unmanagedAnnotation), err
}
