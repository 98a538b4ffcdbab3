package installation

import (
	"context"
	"fmt"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/internal/operator"
)

// LeaseStatus is the state of the operator's leader election Lease.
type LeaseStatus struct {
	Exists bool
	// Held is the Lease if it has a holder and has not expired, and nil otherwise.
	Held *coordinationv1.Lease
}

// GetLeaseStatus finds the operator's Lease in any namespace.
func GetLeaseStatus(ctx context.Context, reader client.Reader) (LeaseStatus, error) {
	var leases coordinationv1.LeaseList
	if err := reader.List(ctx, &leases, client.MatchingFields{"metadata.name": operator.LeaseName}); err != nil {
		return LeaseStatus{}, fmt.Errorf("listing Leases named %q: %w", operator.LeaseName, err)
	}
	for _, lease := range leases.Items {
		duration := time.Duration(ptr.Deref(lease.Spec.LeaseDurationSeconds, 0)) * time.Second
		if ptr.Deref(lease.Spec.HolderIdentity, "") != "" && lease.Spec.RenewTime != nil && time.Since(lease.Spec.RenewTime.Time) < duration {
			return LeaseStatus{Exists: true, Held: &lease}, nil
		}
	}
	return LeaseStatus{Exists: len(leases.Items) > 0}, nil
}
