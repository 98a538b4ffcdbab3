package operator

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

// addCacheSyncCheck adds a readiness check that succeeds once the informers of kinds have synced. Standby replicas run it too,
// so that a rollout does not replace a functioning leader with a replica that cannot read its Kinds.
func addCacheSyncCheck(mgr manager.Manager, kinds []client.Object) error {
	checker := &cacheSyncChecker{informers: mgr.GetCache(), kinds: kinds}
	return errors.Join(mgr.Add(checker), mgr.AddReadyzCheck("synced", checker.checkSynced))
}

// cacheSyncChecker creates its informers in Start, because a manager that has informers before it starts cannot be stopped
// until they have synced.
type cacheSyncChecker struct {
	informers cache.Informers
	kinds     []client.Object
	synced    atomic.Bool
}

// NeedLeaderElection implements manager.LeaderElectionRunnable.
func (c *cacheSyncChecker) NeedLeaderElection() bool { return false }

// Start implements manager.Runnable.
func (c *cacheSyncChecker) Start(ctx context.Context) error {
	var group errgroup.Group
	for _, kind := range c.kinds {
		group.Go(func() error {
			_, err := c.informers.GetInformer(ctx, kind)
			return err
		})
	}
	err := group.Wait()
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("syncing the informers of Dais's Kinds, whose CRDs must be installed: %w", err)
	}
	c.synced.Store(err == nil)
	return nil
}

func (c *cacheSyncChecker) checkSynced(*http.Request) error {
	if !c.synced.Load() {
		return errors.New("the informers of Dais's Kinds have not synced")
	}
	return nil
}
