package operator

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/uuid"
	coordinationv1client "k8s.io/client-go/kubernetes/typed/coordination/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

const (
	// LeaseName is the name of the Lease that the leader holds.
	LeaseName = "dais"
	// StatusConfirmedLabel is "true" on the Lease while every stored status is the result of the leader's latest reconcile.
	StatusConfirmedLabel = "dais.dev/status-confirmed"
)

// These durations tolerate a slow API server. A leader that shuts down gracefully releases the Lease immediately.
const (
	leaseDuration      = 30 * time.Second
	leaseRenewDeadline = 24 * time.Second
	leaseRetryPeriod   = 4 * time.Second
)

// leaseLock is a leader election lock that sets StatusConfirmedLabel in each write, so that a new leader never inherits it.
type leaseLock struct {
	*resourcelock.LeaseLock

	mutex sync.Mutex
	// heldRecord is the last record written, if that names this process as the holder.
	heldRecord *resourcelock.LeaderElectionRecord
	revokeOnce sync.Once
}

func newLeaseLock(restConfig *rest.Config, namespace string) (*leaseLock, error) {
	hostname, err := os.Hostname()
	if err != nil {
		return nil, fmt.Errorf("reading the host name: %w", err)
	}
	restConfig = rest.AddUserAgent(rest.CopyConfig(restConfig), "leader-election")
	restConfig.Timeout = leaseRenewDeadline / 2 // One request that hangs must not cost the Lease.
	leaseClient, err := coordinationv1client.NewForConfig(restConfig)
	if err != nil {
		return nil, fmt.Errorf("creating the client for Lease %s/%s: %w", namespace, LeaseName, err)
	}
	return &leaseLock{LeaseLock: &resourcelock.LeaseLock{
		LeaseMeta:  metav1.ObjectMeta{Namespace: namespace, Name: LeaseName},
		Client:     leaseClient,
		LockConfig: resourcelock.ResourceLockConfig{Identity: hostname + "_" + string(uuid.NewUUID())},
		Labels:     map[string]string{StatusConfirmedLabel: "false"},
	}}, nil
}

// Get implements resourcelock.Interface. Its first call revokes the holder's confirmation, because this process may be the
// replacement of a holder that crashed. A holder that is still running restores the confirmation when it next renews.
func (l *leaseLock) Get(ctx context.Context) (*resourcelock.LeaderElectionRecord, []byte, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	record, rawRecord, err := l.LeaseLock.Get(ctx)
	if err != nil {
		return nil, nil, err
	}
	if record.HolderIdentity != l.Identity() {
		l.heldRecord = nil
	}
	l.revokeOnce.Do(func() {
		if record.HolderIdentity == "" || record.HolderIdentity == l.Identity() {
			return
		}
		if err := l.LeaseLock.Update(ctx, *record); err != nil {
			log.FromContext(ctx).V(1).Info("Could not revoke the status confirmation", "holder", record.HolderIdentity, "error", err)
		}
	})
	return record, rawRecord, nil
}

// Create implements resourcelock.Interface.
func (l *leaseLock) Create(ctx context.Context, record resourcelock.LeaderElectionRecord) error {
	return l.writeRecord(ctx, record, l.LeaseLock.Create)
}

// Update implements resourcelock.Interface.
func (l *leaseLock) Update(ctx context.Context, record resourcelock.LeaderElectionRecord) error {
	return l.writeRecord(ctx, record, l.LeaseLock.Update)
}

func (l *leaseLock) writeRecord(
	ctx context.Context, record resourcelock.LeaderElectionRecord, write func(context.Context, resourcelock.LeaderElectionRecord) error,
) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	err := write(ctx, record)
	l.heldRecord = nil
	if err == nil && record.HolderIdentity == l.Identity() {
		l.heldRecord = &record
	}
	return err
}

// setConfirmed writes a changed StatusConfirmedLabel immediately. If that fails, the next renewal writes it.
func (l *leaseLock) setConfirmed(ctx context.Context, isConfirmed bool) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	value := strconv.FormatBool(isConfirmed)
	if l.Labels[StatusConfirmedLabel] == value {
		return nil
	}
	l.Labels = map[string]string{StatusConfirmedLabel: value}
	if l.heldRecord == nil {
		return nil
	}
	return l.LeaseLock.Update(ctx, *l.heldRecord)
}
