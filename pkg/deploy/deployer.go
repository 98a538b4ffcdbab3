// Package deploy applies, prunes and orphans a set of rendered objects, and reports their readiness. It depends on no
// component and no custom resource: its inputs are objects, an owner reference and an inventory.
package deploy

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/deploy/cache"
	"github.com/dais-platform/dais/pkg/deploy/crd"
	"github.com/dais-platform/dais/pkg/deploy/inventory"
	"github.com/dais-platform/dais/pkg/object"
)

// maxConcurrentRequests limits the requests in flight for one owner.
const maxConcurrentRequests = 16

// The requeue intervals for state that no watch reports.
const (
	shortRequeueInterval  = 200 * time.Millisecond
	mediumRequeueInterval = time.Second
	// LongRequeueInterval is for a cause that usually needs manual intervention.
	LongRequeueInterval = 5 * time.Second
)

// Options configure a Deployer.
type Options struct {
	// DryRun makes every write a server-side dry run. The deployer then assumes that each stage becomes ready, and continues
	// past errors, so that its results list the changes that follow once the errors are resolved.
	DryRun bool
	// ConflictResolution is appended to the error for an existing object that another installer manages.
	ConflictResolution string
	// UnmanagedResolution is appended to an error of CheckHealth that a Sync would resolve.
	UnmanagedResolution string
}

// Deployer manages the objects of one owner. Its methods must not be called concurrently. Its in-memory state only saves
// or delays requests: a new Deployer converges to the same result.
type Deployer struct {
	options Options
	cache   *cache.Subscriber

	repairLimiter       repairRateLimiter
	mutationSchedule    mutationSchedule
	migrator            crd.Migrator
	certificateExpiries map[object.Ref]certificateExpiry
	crdPlanner          crd.UpdatePlanner
	discoveryBackoff    crd.DiscoveryBackoff
}

// New returns a deployer that reads and watches through subscriber.
func New(subscriber *cache.Subscriber, options Options) *Deployer {
	return &Deployer{cache: subscriber, options: options, certificateExpiries: map[object.Ref]certificateExpiry{}}
}

// Owner is the cluster-scoped object on whose behalf a Deployer acts.
type Owner struct {
	// Reference is set on every object that may be deleted.
	Reference metav1.OwnerReference
	// Deleting is set once the owner is being deleted. An object without its reference was then orphaned, and is retained.
	Deleting bool
	// Annotations are the owner's, through which an admin accepts the loss of a volume.
	Annotations map[string]string
	// Namespace is where the owner's namespaced objects are, other than per-project ones.
	Namespace string
	// Inventory is the inventory of the previous Result.
	Inventory inventory.Inventory
}

// SyncOptions are the parameters of one Sync.
type SyncOptions struct {
	Owner Owner
	// RecordInventory stores the inventory. Sync calls it before the first apply of a new object, so that a crash leaks nothing.
	RecordInventory func(context.Context, inventory.Inventory) error
	// AdoptExisting allows taking over objects that another installer created.
	AdoptExisting bool
	Mode          SyncMode
}

// SyncMode limits what Sync may change.
type SyncMode int

const (
	// ModeApply applies every change and prunes, unless a preflight check fails for any object.
	ModeApply SyncMode = iota
	// ModeMaintain is for objects that were applied before. It skips those that fail a preflight check, and prunes nothing.
	ModeMaintain
	// ModeRepairOnly only repairs objects whose desired state has not changed.
	ModeRepairOnly
)

// Result is the outcome of an operation. If Errors is empty, the cluster is in the desired state.
type Result struct {
	// Inventory must be stored before the next operation.
	Inventory inventory.Inventory
	Changes   []Change
	// Errors holds a conditions.StatusError for each cause that is not a failed request.
	Errors []error
	// Warnings need attention, but do not prevent readiness.
	Warnings []conditions.StatusError
	// Blocked is set if Sync was limited to repairs, by its mode or by a failed preflight check.
	Blocked bool
}

func (r *Result) addError(err error) {
	if err != nil {
		r.Errors = append(r.Errors, err)
	}
}

// Action is an operation on one object. `dais plan` prints these values.
type Action string

// The actions.
const (
	ActionNone     Action = ""
	ActionCreate   Action = "Create"
	ActionUpdate   Action = "Update"
	ActionRepair   Action = "Repair"
	ActionAdopt    Action = "Adopt"
	ActionRecreate Action = "Recreate"
	ActionDelete   Action = "Delete"
	// ActionOrphan removes the owner reference.
	ActionOrphan Action = "Release"
	// ActionRetain leaves an object that is no longer desired in place. Only a dry run reports it.
	ActionRetain Action = "Keep"
)

// Change is an action that modified an object or, in a dry run, would.
type Change struct {
	object.Ref
	APIVersion string
	Action     Action
	// Before and After are set by a dry run on a live object, if the API server could compute the outcome. They may be
	// equal, and they contain a Secret's values.
	Before, After *unstructured.Unstructured
	// MigratesStorage is set for a CRD whose objects need a storage version migration.
	MigratesStorage bool
	// TakenOver is set with ActionRetain if another installer now manages the object.
	TakenOver bool
}

// forEachParallel calls process for each item, with at most maxConcurrentRequests calls in progress.
func forEachParallel[T any](items []T, process func(T)) {
	var group errgroup.Group
	group.SetLimit(maxConcurrentRequests)
	for _, item := range items {
		group.Go(func() error {
			process(item)
			return nil
		})
	}
	_ = group.Wait() // No function returns an error.
}
