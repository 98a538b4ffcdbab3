// Package components reconciles the component Kinds. Each Kind gets an instance of the same Reconciler, with its own
// work queue and metrics.
package components

import (
	"context"

	"k8s.io/client-go/tools/events"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	ctrlsource "sigs.k8s.io/controller-runtime/pkg/source"

	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/deploy/inventory"
	"github.com/dais-platform/dais/pkg/object"
	"github.com/dais-platform/dais/pkg/reconciler"
	"github.com/dais-platform/dais/pkg/revision"
)

// Reconciler runs an InstanceReconciler for each object of one Kind. It has a single worker.
type Reconciler struct {
	Config
	// OperatorNamespace is where revisions are stored.
	OperatorNamespace string

	client    client.Client
	recorder  events.EventRecorder
	queue     workqueue.TypedInterface[reconcile.Request]
	instances map[client.ObjectKey]*InstanceReconciler
}

// SetupWithManager registers the controller.
func (r *Reconciler) SetupWithManager(mgr manager.Manager) error {
	r.client, r.recorder = mgr.GetClient(), mgr.GetEventRecorder(object.FieldManager)
	r.GetClusterProxy = r.getClusterProxy
	r.instances = map[client.ObjectKey]*InstanceReconciler{}
	// The watched kinds depend on the rendered objects, so each instance starts its watches and enqueues itself.
	captureQueue := ctrlsource.Func(func(_ context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
		r.queue = queue
		return nil
	})
	return (&reconciler.Reconciler[componentsv1.Component]{
		Client: r.client, Recorder: r.recorder, NewObject: r.Kind.New, ReconcileObject: r.reconcileObject, ReleaseState: r.releaseInstance,
		GetStatus: func(component componentsv1.Component) reconciler.Status { return component.GetComponentStatus() },
	}).SetupWithManager(mgr, r.Kind.Key, watchClusterProxy(builder.ControllerManagedBy(mgr)).WatchesRawSource(captureQueue))
}

func (r *Reconciler) reconcileObject(ctx context.Context, component componentsv1.Component) conditions.Result {
	key := client.ObjectKeyFromObject(component)
	if r.instances[key] == nil {
		r.instances[key] = NewInstanceReconciler(r.Config, InstanceOptions{
			Revisions: &revision.Store{Cache: r.Cache, Namespace: r.OperatorNamespace},
			Enqueue:   func() { r.queue.Add(reconcile.Request{NamespacedName: key}) },
			RecordInventory: func(ctx context.Context, component componentsv1.Component, entries inventory.Inventory) error {
				return reconciler.PatchStatus(ctx, r.client, component, "/status/inventory", entries)
			},
		})
	}
	outcome := r.instances[key].ReconcileComponent(ctx, component)
	r.recordChanges(ctx, component, outcome.Changes)
	r.recordWarnings(component, outcome.Warnings)
	return outcome.GetResult()
}

func (r *Reconciler) releaseInstance(key client.ObjectKey) {
	if instance := r.instances[key]; instance != nil {
		instance.Close()
		delete(r.instances, key)
	}
}
