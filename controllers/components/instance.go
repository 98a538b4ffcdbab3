package components

import (
	"cmp"
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	"github.com/dais-platform/dais/pkg/deploy"
	"github.com/dais-platform/dais/pkg/deploy/cache"
	"github.com/dais-platform/dais/pkg/deploy/inventory"
	"github.com/dais-platform/dais/pkg/render"
	"github.com/dais-platform/dais/pkg/revision"
	"github.com/dais-platform/dais/pkg/source"
)

// Config holds what all objects of one Kind share.
type Config struct {
	Kind   componentsv1.Kind
	Source *source.Source
	Cache  *cache.Cache
	// DefaultProxy is the operator's own proxy, which applies if the spec has none.
	DefaultProxy commonv1.Proxy
	// GetClusterProxy, if set, returns the DataScienceCluster's spec.proxy, whose credentials are redacted in the component's spec.
	GetClusterProxy func(context.Context) (*commonv1.Proxy, error)
}

// InstanceOptions connect an InstanceReconciler to its caller: the controller, `dais plan` or `dais uninstall`.
type InstanceOptions struct {
	// DryRun makes a reconcile persist nothing; see deploy.Options.
	DryRun bool
	// Enqueue, if set, is called when state that a reconcile has read changes. It must not block.
	Enqueue func()
	// RecordInventory stores the inventory during a reconcile. It is required to apply objects, unless DryRun is set.
	RecordInventory func(context.Context, componentsv1.Component, inventory.Inventory) error
	// Revisions, if set, stores the last Ready revision.
	Revisions *revision.Store
}

// InstanceReconciler reconciles one component object, and holds its in-memory state. It is not safe for concurrent use.
type InstanceReconciler struct {
	config      Config
	options     InstanceOptions
	cache       *cache.Subscriber
	renderer    *render.Renderer
	deployer    *deploy.Deployer
	secrets     secretCache
	lastApplied loadedRevision
}

// NewInstanceReconciler returns the reconciler for one object of config.Kind.
func NewInstanceReconciler(config Config, options InstanceOptions) *InstanceReconciler {
	if options.Enqueue == nil {
		options.Enqueue = func() {}
	}
	return newInstanceReconciler(config, options, config.Cache.NewSubscriber(config.Kind.Key, options.Enqueue))
}

func newInstanceReconciler(config Config, options InstanceOptions, subscriber *cache.Subscriber) *InstanceReconciler {
	return &InstanceReconciler{
		config: config, options: options, cache: subscriber, renderer: render.NewRenderer(config.Source),
		deployer: deploy.New(subscriber, deploy.Options{
			DryRun:              options.DryRun,
			ConflictResolution:  "set managementState: Unmanaged to use that installation, or adoptExisting: true to take it over",
			UnmanagedResolution: "set managementState: Managed to restore it",
		}),
	}
}

// Close ends the instance's watch subscriptions.
func (r *InstanceReconciler) Close() { r.cache.Close() }

// RecoverInventory returns the component's live objects, for use when the stored inventory is lost, as after a restore.
func (r *InstanceReconciler) RecoverInventory(ctx context.Context, applicationsNamespace string) (inventory.Inventory, error) {
	// Manifests that do not render have installed nothing, and must not block a removal.
	knownObjects, _ := r.renderer.RenderAllVariants()
	return r.deployer.RecoverInventory(ctx, knownObjects, cmp.Or(applicationsNamespace, commonv1.DefaultApplicationsNamespace))
}

// HasOwnedObjects reports whether a removal of component still has objects to delete.
func (r *InstanceReconciler) HasOwnedObjects(ctx context.Context, component componentsv1.Component) bool {
	return r.deployer.HasOwnedObjects(ctx, r.newOwner(component))
}

func (r *InstanceReconciler) newOwner(component componentsv1.Component) deploy.Owner {
	return deploy.Owner{
		Reference:   *metav1.NewControllerRef(component, r.config.Kind.GroupVersionKind()),
		Deleting:    component.GetDeletionTimestamp() != nil,
		Annotations: component.GetAnnotations(),
		Namespace:   component.GetComponentSpec().ApplicationsNamespace,
		Inventory:   component.GetComponentStatus().Inventory,
	}
}

func (r *InstanceReconciler) newSyncOptions(component componentsv1.Component) deploy.SyncOptions {
	return deploy.SyncOptions{
		Owner: r.newOwner(component), AdoptExisting: component.GetComponentSpec().AdoptExisting,
		RecordInventory: func(ctx context.Context, entries inventory.Inventory) error {
			return r.options.RecordInventory(ctx, component, entries)
		},
	}
}
