// Package reconciler implements the steps that all of Dais's controllers share: get the object, handle deletion and
// the finalizer, call the controller, and write the status.
package reconciler

import (
	"context"
	"errors"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/dais-platform/dais/pkg/conditions"
)

const (
	// Finalizer delays a deletion until the object's children are deleted in order, which the garbage collector cannot do.
	Finalizer = "dais.dev/ordered-removal"
	// UninstallFinalizer marks a deletion that `dais uninstall` performs, and keeps the inventory readable until it ends.
	UninstallFinalizer = "dais.dev/uninstall"
	// resyncInterval bounds the effect of a missed watch event. A steady-state reconcile makes no request.
	resyncInterval = 10 * time.Minute
)

// Reconciler reconciles objects of type T.
type Reconciler[T client.Object] struct {
	// Client must provide read-your-writes consistency.
	Client    client.Client
	Recorder  events.EventRecorder
	NewObject func() T
	GetStatus func(T) Status
	// ReconcileObject makes progress toward the spec or, if the object is being deleted, toward its removal. It may set
	// the Kind's own status fields. For a deleted object, a Ready result removes the finalizer.
	ReconcileObject func(context.Context, T) conditions.Result
	// ReleaseState, if set, frees what the controller keeps in memory for an object that no longer exists.
	ReleaseState func(client.ObjectKey)
	// OrdersForegroundDeletion is set if an admission policy keeps the garbage collector from deleting the object's children.
	// ReconcileObject then handles a foreground deletion like a background one.
	OrdersForegroundDeletion bool
}

// Reconcile implements reconcile.Reconciler.
func (r *Reconciler[T]) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	stored := r.NewObject()
	if err := r.Client.Get(ctx, request.NamespacedName, stored); err != nil {
		if apierrors.IsNotFound(err) && r.ReleaseState != nil {
			r.ReleaseState(request.NamespacedName)
		}
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	deleting := stored.GetDeletionTimestamp() != nil
	switch hasFinalizer := controllerutil.ContainsFinalizer(stored, Finalizer); {
	case deleting && !hasFinalizer:
		return reconcile.Result{}, nil
	case deleting && r.isDeletionDelegated(stored):
		return reconcile.Result{}, r.patchFinalizers(ctx, stored, controllerutil.RemoveFinalizer)
	case !hasFinalizer:
		return reconcile.Result{}, r.patchFinalizers(ctx, stored, controllerutil.AddFinalizer)
	}

	updated := stored.DeepCopyObject().(T)
	result := r.ReconcileObject(ctx, updated)
	if deleting && result.Ready {
		return reconcile.Result{}, r.patchFinalizers(ctx, stored, controllerutil.RemoveFinalizer)
	}
	err := r.updateStatus(ctx, stored, updated, result)
	recordConfirmation(ctx, updated, result, err)
	if err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(fmt.Errorf("writing the status of %q: %w", stored.GetName(), err))
	}
	return toReconcileResult(result)
}

// isDeletionDelegated reports whether the garbage collector or `dais uninstall` deletes or orphans the children.
// Neither waits for Finalizer, so there is nothing to block or to order.
func (r *Reconciler[T]) isDeletionDelegated(obj T) bool {
	finalizers := sets.New(obj.GetFinalizers()...)
	return finalizers.HasAny(metav1.FinalizerOrphanDependents, UninstallFinalizer) ||
		finalizers.Has(metav1.FinalizerDeleteDependents) && !r.OrdersForegroundDeletion
}

// patchFinalizers adds or removes Finalizer. The caller ends the reconcile, because the write triggers the next one.
func (r *Reconciler[T]) patchFinalizers(ctx context.Context, stored T, mutate func(client.Object, string) bool) error {
	updated := stored.DeepCopyObject().(T)
	mutate(updated, Finalizer)
	return client.IgnoreNotFound(r.Client.Patch(ctx, updated, client.MergeFromWithOptions(stored, client.MergeFromWithOptimisticLock{})))
}

// toReconcileResult schedules the next reconcile. Only a failed request is an error, so every other state keeps the resync.
func toReconcileResult(result conditions.Result) (reconcile.Result, error) {
	switch {
	case result.Retry:
		return reconcile.Result{}, errors.New(result.Message)
	case result.RequeueAfter > 0:
		return reconcile.Result{RequeueAfter: min(result.RequeueAfter, resyncInterval)}, nil
	default:
		return reconcile.Result{RequeueAfter: resyncInterval}, nil
	}
}
