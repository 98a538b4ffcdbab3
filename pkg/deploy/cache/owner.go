package cache

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/dais-platform/dais/pkg/conditions"
)

// CheckNotDeleted returns an error unless a live read shows that the cluster-scoped owner exists and is not being deleted.
func (c *Cache) CheckNotDeleted(ctx context.Context, owner metav1.OwnerReference) error {
	deletedErr := conditions.NewStatusErrorf(conditions.Progressing, "%s %s is being deleted", owner.Kind, owner.Name)
	resource, err := c.ResolveResource(ctx, schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind))
	if err != nil {
		return err
	}
	if resource == nil {
		return deletedErr
	}
	live, err := c.Metadata.Resource(resource.GroupVersionResource).Get(ctx, owner.Name, metav1.GetOptions{})
	switch {
	case apierrors.IsNotFound(err), err == nil && (live.UID != owner.UID || live.DeletionTimestamp != nil):
		return deletedErr
	case err != nil:
		return fmt.Errorf("reading %s %s: %w", owner.Kind, owner.Name, err)
	}
	return nil
}
