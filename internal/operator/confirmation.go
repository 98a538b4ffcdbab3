package operator

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	"github.com/dais-platform/dais/pkg/reconciler"
)

// confirmationPollInterval applies while the status is unconfirmed, because no reconcile reports the deletion of an object.
const confirmationPollInterval = time.Second

// confirmationPublisher maintains StatusConfirmedLabel. It runs only in the leader, and reads only from the cache.
type confirmationPublisher struct {
	cache         client.Reader
	confirmations *reconciler.Confirmations
	lock          *leaseLock
}

// Start implements manager.Runnable.
func (p *confirmationPublisher) Start(ctx context.Context) error {
	for {
		isConfirmed := p.isStatusConfirmed(ctx)
		if err := p.lock.setConfirmed(ctx, isConfirmed); err != nil {
			log.FromContext(ctx).V(1).Info("Could not update the Lease before its renewal", "error", err)
		}
		var pollTimer <-chan time.Time
		if !isConfirmed {
			pollTimer = time.After(confirmationPollInterval)
		}
		select {
		case <-ctx.Done():
			return nil
		case <-p.confirmations.Changed():
		case <-pollTimer:
		}
	}
}

// isStatusConfirmed reports whether the statuses of the DataScienceCluster and the components are confirmed and consistent.
// It ignores objects that are being deleted, which `dais uninstall` may have taken over, and components that have no status yet.
func (p *confirmationPublisher) isStatusConfirmed(ctx context.Context) bool {
	dsc := &platformv1.DataScienceCluster{}
	if err := p.cache.Get(ctx, client.ObjectKey{Name: platformv1.InstanceName}, dsc); err != nil || dsc.DeletionTimestamp != nil {
		return client.IgnoreNotFound(err) == nil
	}
	isClusterConfirmed, isClusterReady := p.confirmations.Get(dsc)
	for _, kind := range componentsv1.Kinds {
		component := kind.New()
		switch err := p.cache.Get(ctx, client.ObjectKey{Name: componentsv1.InstanceName}, component); {
		case apierrors.IsNotFound(err):
		case err != nil:
			return false
		case component.GetDeletionTimestamp() == nil && len(component.GetComponentStatus().Conditions) > 0:
			// The DataScienceCluster may have been reconciled before the component's status changed.
			if isConfirmed, isReady := p.confirmations.Get(component); !isConfirmed || isClusterReady && !isReady {
				return false
			}
		}
	}
	return isClusterConfirmed
}
