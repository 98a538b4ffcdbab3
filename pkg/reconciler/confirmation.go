package reconciler

import (
	"context"
	"reflect"
	"sync"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/pkg/conditions"
)

// Confirmations records the objects whose stored status is the result of this process's latest reconcile. The status cannot
// record that, because an unchanged status is not written.
type Confirmations struct {
	// byObject maps a confirmationKey to a confirmation.
	byObject sync.Map
	changed  chan struct{}
}

type confirmationKey struct {
	objectType reflect.Type
	name       client.ObjectKey
}

type confirmation struct {
	uid                  types.UID
	isConfirmed, isReady bool
}

type confirmationsContextKey struct{}

// NewConfirmations returns an empty record.
func NewConfirmations() *Confirmations { return &Confirmations{changed: make(chan struct{}, 1)} }

// WithConfirmations returns a context under which each Reconciler reports to confirmations.
func WithConfirmations(ctx context.Context, confirmations *Confirmations) context.Context {
	return context.WithValue(ctx, confirmationsContextKey{}, confirmations)
}

// Changed receives a value after the result of Get changes for any object.
func (c *Confirmations) Changed() <-chan struct{} { return c.changed }

// Get reports whether the status of obj is confirmed, and whether its latest reconcile was Ready.
func (c *Confirmations) Get(obj client.Object) (isConfirmed, isReady bool) {
	value, _ := c.byObject.Load(newConfirmationKey(obj))
	if recorded, ok := value.(confirmation); ok && recorded.uid == obj.GetUID() {
		return recorded.isConfirmed, recorded.isReady
	}
	return false, false
}

func newConfirmationKey(obj client.Object) confirmationKey {
	return confirmationKey{reflect.TypeOf(obj), client.ObjectKeyFromObject(obj)}
}

// recordConfirmation records the result of a reconcile of obj. statusErr is the error of its status write.
func recordConfirmation(ctx context.Context, obj client.Object, result conditions.Result, statusErr error) {
	confirmations, ok := ctx.Value(confirmationsContextKey{}).(*Confirmations)
	if !ok {
		return
	}
	current := confirmation{uid: obj.GetUID(), isConfirmed: statusErr == nil, isReady: result.Ready}
	if previous, _ := confirmations.byObject.Swap(newConfirmationKey(obj), current); previous != current {
		select {
		case confirmations.changed <- struct{}{}:
		default:
		}
	}
}
