package reconciler

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

const (
	minBackoff = 20 * time.Millisecond
	// maxBackoff is short because no event reports that a permission was granted.
	maxBackoff = 15 * time.Second
	// reconcileTimeout allows for a storage version migration.
	reconcileTimeout = 15 * time.Minute
)

// SetupWithManager registers the controller for T under name. controllerBuilder holds its additional watches.
func (r *Reconciler[T]) SetupWithManager(mgr manager.Manager, name string, controllerBuilder *builder.Builder) error {
	var startTime atomic.Pointer[time.Time]
	// A reconcile that outlasts its timeout is deadlocked, so the liveness probe restarts the process.
	checkLiveness := func(*http.Request) error {
		if started := startTime.Load(); started != nil && time.Since(*started) > reconcileTimeout+time.Minute {
			return fmt.Errorf("a reconcile has been running since %s", started.Format(time.RFC3339))
		}
		return nil
	}
	if err := mgr.AddHealthzCheck(name, checkLiveness); err != nil {
		return err
	}
	return controllerBuilder.Named(name).
		For(r.NewObject(), builder.WithPredicates(predicate.Funcs{UpdateFunc: shouldReconcile})).
		WithOptions(controller.Options{
			RateLimiter:           workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](minBackoff, maxBackoff),
			ReconciliationTimeout: reconcileTimeout,
		}).
		Complete(reconcile.Func(func(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
			startTime.Store(new(time.Now()))
			defer startTime.Store(nil)
			return r.Reconcile(ctx, request)
		}))
}

// shouldReconcile filters out status updates, which the controller itself makes.
func shouldReconcile(update event.UpdateEvent) bool {
	oldObject, newObject := update.ObjectOld, update.ObjectNew
	return oldObject.GetUID() != newObject.GetUID() ||
		oldObject.GetGeneration() != newObject.GetGeneration() ||
		!slices.Equal(oldObject.GetFinalizers(), newObject.GetFinalizers()) ||
		len(oldObject.GetOwnerReferences()) != len(newObject.GetOwnerReferences())
}
