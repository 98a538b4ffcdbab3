package admissionpolicy

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

var retryBackoff = wait.Backoff{Duration: 100 * time.Millisecond, Factor: 2, Steps: math.MaxInt, Cap: 15 * time.Second}

// SetupWithManager applies the policy once when mgr starts. The readiness check fails until then, so that an installer that
// waits for the operator's rollout also waits for the policy.
func SetupWithManager(mgr manager.Manager) error {
	dynamicClient, err := dynamic.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return fmt.Errorf("creating the dynamic client: %w", err)
	}
	runnable := &installer{client: dynamicClient}
	return errors.Join(mgr.Add(runnable), mgr.AddReadyzCheck("admission-policy", runnable.checkApplied))
}

type installer struct {
	client  dynamic.Interface
	applied atomic.Bool
}

// NeedLeaderElection implements manager.LeaderElectionRunnable. A new replica must become ready while the old one is the leader.
func (i *installer) NeedLeaderElection() bool { return false }

// Start implements manager.Runnable.
func (i *installer) Start(ctx context.Context) error {
	// The loop fails only when ctx is done, which is a normal shutdown.
	_ = retryBackoff.DelayFunc().Until(ctx, true, true, func(ctx context.Context) (bool, error) {
		err := ApplyObjects(ctx, i.client)
		if err != nil && ctx.Err() == nil {
			log.FromContext(ctx).Error(err, "Applying the admission policy failed, and is retried")
		}
		i.applied.Store(err == nil)
		return err == nil, nil
	})
	return nil
}

func (i *installer) checkApplied(*http.Request) error {
	if !i.applied.Load() {
		return errors.New("the admission policy has not been applied")
	}
	return nil
}
