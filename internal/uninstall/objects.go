package uninstall

import (
	"context"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/internal/installation"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/deploy"
	"github.com/dais-platform/dais/pkg/object"
)

// deleteObjects executes the deletions among changes, and waits until those objects no longer exist.
func (p *Plan) deleteObjects(ctx context.Context, changes []deploy.Change, reportProgress func(string)) error {
	deletions := slices.DeleteFunc(slices.Clone(changes), func(change deploy.Change) bool { return change.Action != deploy.ActionDelete })
	for _, deletion := range deletions {
		if err := p.options.Client.Delete(ctx, newMetadata(deletion)); installation.IgnoreAbsent(err) != nil {
			return fmt.Errorf("deleting %s: %w", deletion.Ref, err)
		}
	}
	return installation.PollUntilDone(ctx, reportProgress, func(ctx context.Context) error {
		for ; len(deletions) > 0; deletions = deletions[1:] {
			live, err := p.getMetadata(ctx, deletions[0])
			if err != nil {
				return err
			}
			if live != nil {
				return p.newBlockingFinalizersError(ctx, deletions[0].Ref, live.Finalizers)
			}
		}
		return nil
	})
}

// deleteCRDs deletes the CRDs among changes, and with them their objects.
func (p *Plan) deleteCRDs(ctx context.Context, changes []deploy.Change, hasController bool, reportProgress func(string)) error {
	crdChanges := slices.DeleteFunc(slices.Clone(changes), func(change deploy.Change) bool { return change.GroupKind != object.CRD })
	if !hasController {
		for _, change := range crdChanges {
			if err := p.removeControllerFinalizers(ctx, change.Name); err != nil {
				return fmt.Errorf("removing the finalizers from the objects of %s: %w", change.Ref, err)
			}
		}
	}
	return p.deleteObjects(ctx, crdChanges, reportProgress)
}

// removeControllerFinalizers removes the finalizers of a controller that no longer runs: those prefixed with the CRD's API group.
func (p *Plan) removeControllerFinalizers(ctx context.Context, crdName string) error {
	isControllerFinalizer := func(finalizer string) bool {
		return strings.HasPrefix(finalizer, schema.ParseGroupResource(crdName).Group+"/")
	}
	customResources, err := p.listCustomResources(ctx, crdName)
	for _, obj := range customResources {
		if !slices.ContainsFunc(obj.Finalizers, isControllerFinalizer) {
			continue
		}
		patch := client.MergeFromWithOptions(obj.DeepCopy(), client.MergeFromWithOptimisticLock{})
		obj.Finalizers = slices.DeleteFunc(obj.Finalizers, isControllerFinalizer)
		if err := p.options.Client.Patch(ctx, &obj, patch); client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	return err
}

// newBlockingFinalizersError names the finalizers that delay a deletion. For a CRD, it names those of one of its objects.
func (p *Plan) newBlockingFinalizersError(ctx context.Context, ref object.Ref, finalizers []string) error {
	if ref.GroupKind == object.CRD {
		// If the list request fails, the CRD's own finalizer is reported.
		if remaining, _ := p.listCustomResources(ctx, ref.Name, client.Limit(1)); len(remaining) > 0 {
			ref.Kind, ref.Namespace, ref.Name, finalizers = remaining[0].Kind, remaining[0].Namespace, remaining[0].Name, remaining[0].Finalizers
		}
	}
	return conditions.NewStatusErrorf(conditions.Removing, "%s waits for its finalizers: %s", ref, strings.Join(finalizers, ", "))
}

func (p *Plan) listCustomResources(
	ctx context.Context, crdName string, options ...client.ListOption,
) ([]metav1.PartialObjectMetadata, error) {
	gvk, err := p.options.Client.RESTMapper().KindFor(schema.ParseGroupResource(crdName).WithVersion(""))
	if err != nil {
		return nil, installation.IgnoreAbsent(err)
	}
	var list metav1.PartialObjectMetadataList
	list.SetGroupVersionKind(gvk)
	err = p.options.Client.List(ctx, &list, options...)
	for i := range list.Items {
		list.Items[i].SetGroupVersionKind(gvk)
	}
	return list.Items, installation.IgnoreAbsent(err)
}

// getMetadata returns the live metadata of change's object, or nil if it does not exist.
func (p *Plan) getMetadata(ctx context.Context, change deploy.Change) (*metav1.PartialObjectMetadata, error) {
	live := newMetadata(change)
	switch err := p.options.Client.Get(ctx, client.ObjectKeyFromObject(live), live); {
	case err == nil:
		return live, nil
	case installation.IgnoreAbsent(err) == nil:
		return nil, nil
	default:
		return nil, fmt.Errorf("reading %s: %w", change.Ref, err)
	}
}

func newMetadata(change deploy.Change) *metav1.PartialObjectMetadata {
	return &metav1.PartialObjectMetadata{APIVersion: change.APIVersion, Kind: change.Kind, Namespace: change.Namespace, Name: change.Name}
}
