// Package datasciencecluster reconciles the DataScienceCluster: it creates, updates and deletes the component objects in
// dependency order, and aggregates their conditions.
package datasciencecluster

import (
	"context"
	"fmt"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/deploy/cache"
	"github.com/dais-platform/dais/pkg/object"
	"github.com/dais-platform/dais/pkg/reconciler"
)

// Reconciler reconciles the DataScienceCluster.
type Reconciler struct {
	// Definitions lists each component after its dependencies.
	Definitions []ComponentDefinition
	Cache       *cache.Cache
	// Version is the operator's version.
	Version string

	client client.Client
}

// SetupWithManager registers the controller.
func (r *Reconciler) SetupWithManager(mgr manager.Manager) error {
	r.client = mgr.GetClient()
	// Events are not mapped by owner reference, because a component that has lost it also needs a reconcile.
	enqueueCluster := handler.EnqueueRequestsFromMapFunc(func(context.Context, client.Object) []reconcile.Request {
		return []reconcile.Request{{Name: platformv1.InstanceName}}
	})
	controllerBuilder := builder.ControllerManagedBy(mgr)
	for _, definition := range r.Definitions {
		controllerBuilder = controllerBuilder.Watches(definition.New(), enqueueCluster)
	}
	return (&reconciler.Reconciler[*platformv1.DataScienceCluster]{
		Client: r.client, Recorder: mgr.GetEventRecorder(object.FieldManager), ReconcileObject: r.reconcileCluster,
		NewObject: func() *platformv1.DataScienceCluster { return &platformv1.DataScienceCluster{} },
		GetStatus: func(dsc *platformv1.DataScienceCluster) reconciler.Status { return &dsc.Status },

		OrdersForegroundDeletion: true,
	}).SetupWithManager(mgr, "datasciencecluster", controllerBuilder)
}

func (r *Reconciler) reconcileCluster(ctx context.Context, dsc *platformv1.DataScienceCluster) conditions.Result {
	currentComponents, err := r.getCurrentComponents(ctx, dsc)
	if err != nil {
		return conditions.NewNotReadyResult(err)
	}
	plans := planComponents(dsc, ComputeDesiredComponents(dsc.Spec, r.Definitions), currentComponents)
	r.applyPlans(ctx, dsc, plans)
	return aggregateStatus(dsc, plans, r.Version)
}

// getCurrentComponents returns the component objects by key. While dsc is being deleted, it omits orphaned ones.
func (r *Reconciler) getCurrentComponents(ctx context.Context, dsc *platformv1.DataScienceCluster) (ComponentsByKey, error) {
	components := ComponentsByKey{}
	for _, definition := range r.Definitions {
		component := definition.New()
		switch err := r.client.Get(ctx, client.ObjectKey{Name: componentsv1.InstanceName}, component); {
		case apierrors.IsNotFound(err):
		case err != nil:
			return nil, fmt.Errorf("reading the %s object: %w", definition.GroupVersionKind().Kind, err)
		case dsc.DeletionTimestamp == nil || metav1.IsControlledBy(component, dsc):
			components[definition.Key] = component
		}
	}
	return components, nil
}

// applyPlans executes the plans concurrently, and records any failure in that plan's result.
func (r *Reconciler) applyPlans(ctx context.Context, dsc *platformv1.DataScienceCluster, plans []*componentPlan) {
	checkNotDeleted := sync.OnceValue(func() error { return r.Cache.CheckNotDeleted(ctx, newOwnerReference(dsc)) })
	var group sync.WaitGroup
	for _, plan := range plans {
		group.Go(func() {
			var err error
			// The garbage collector's work on a component can reach the cache before the deletion of dsc does.
			if plan.objectToWrite != nil && (plan.current == nil || !metav1.IsControlledBy(plan.current, dsc)) {
				err = checkNotDeleted()
			}
			if err == nil {
				err = r.applyPlan(ctx, plan)
			}
			switch {
			case apierrors.IsConflict(err), apierrors.IsAlreadyExists(err):
				plan.result.RequeueAfter = time.Second // The cache is stale, and its next event usually arrives sooner.
			case err != nil:
				plan.result = conditions.NewNotReadyResult(fmt.Errorf("writing the %s object: %w", plan.GroupVersionKind().Kind, err))
			}
		})
	}
	group.Wait()
}

func (r *Reconciler) applyPlan(ctx context.Context, plan *componentPlan) error {
	switch {
	case plan.shouldDelete:
		precondition := client.Preconditions{ResourceVersion: new(plan.current.GetResourceVersion())}
		return client.IgnoreNotFound(r.client.Delete(ctx, plan.current, precondition))
	case plan.objectToWrite == nil:
		return nil
	case plan.current == nil:
		return r.client.Create(ctx, plan.objectToWrite)
	default:
		return client.IgnoreNotFound(r.client.Update(ctx, plan.objectToWrite))
	}
}
