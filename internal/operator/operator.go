// Package operator wires the controllers into a manager.
package operator

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/rest"
	ctrlcache "sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/dais-platform/dais"
	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	componentcontroller "github.com/dais-platform/dais/controllers/components"
	"github.com/dais-platform/dais/controllers/datasciencecluster"
	"github.com/dais-platform/dais/controllers/operatorcondition"
	"github.com/dais-platform/dais/internal/admissionpolicy"
	"github.com/dais-platform/dais/internal/components"
	"github.com/dais-platform/dais/pkg/deploy/cache"
	"github.com/dais-platform/dais/pkg/object"
	"github.com/dais-platform/dais/pkg/reconciler"
	"github.com/dais-platform/dais/pkg/render"
)

// Options configure the operator. An address of "0" disables that listener.
type Options struct {
	// Manifests is a directory whose subdirectories replace built-in components, or empty.
	Manifests      string
	MetricsAddress string
	ProbeAddress   string
	LeaderElect    bool
	LeaseNamespace string
}

// NewScheme returns a scheme with Dais's own types.
func NewScheme() (*runtime.Scheme, error) {
	scheme := runtime.NewScheme()
	return scheme, errors.Join(platformv1.AddToScheme(scheme), componentsv1.AddToScheme(scheme))
}

// Run runs the operator until ctx is done or it loses its Lease.
func Run(ctx context.Context, restConfig *rest.Config, options Options) error {
	// Every cache compares resource versions, so a restore of etcd invalidates all of the manager's state.
	for {
		managerCtx, stopManager := context.WithCancelCause(ctx)
		managerConfig := rest.CopyConfig(restConfig)
		managerConfig.Wrap(func(delegate http.RoundTripper) http.RoundTripper {
			return &restoreDetector{delegate: delegate, onRestore: stopManager, interruptedPaths: sets.New[string]()}
		})
		err := runManager(managerCtx, managerConfig, options)
		stopManager(nil)
		cause := context.Cause(managerCtx)
		if err != nil || ctx.Err() != nil || !errors.Is(cause, errStorageRestored) {
			return err
		}
		log.FromContext(ctx).Info("Restarting the controllers", "cause", cause)
	}
}

func runManager(ctx context.Context, restConfig *rest.Config, options Options) error {
	// Watches stop after the controllers, or the last reconcile would report their end as a failure.
	watchCtx, stopWatches := context.WithCancel(context.WithoutCancel(ctx))
	defer stopWatches()

	mgr, err := newManager(restConfig, options)
	if err != nil {
		return fmt.Errorf("creating the controller manager: %w", err)
	}
	clusterCache, err := cache.New(watchCtx, restConfig)
	if err != nil {
		return fmt.Errorf("creating the cache: %w", err)
	}
	if err := setupControllers(mgr, clusterCache, options); err != nil {
		return err
	}
	go releaseMemoryWhenIdle(watchCtx)
	return mgr.Start(ctx)
}

func setupControllers(mgr manager.Manager, clusterCache *cache.Cache, options Options) error {
	definitions, err := components.Load(options.Manifests, os.Getenv)
	if err != nil {
		return err
	}
	watchedKinds := []client.Object{&platformv1.DataScienceCluster{}}
	for _, definition := range definitions {
		componentReconciler := &componentcontroller.Reconciler{
			Kind: definition.Kind, Source: definition.Source, Cache: clusterCache, DefaultProxy: render.ProxyFromEnvironment(os.Getenv),
			OperatorNamespace: options.LeaseNamespace,
		}
		if err := componentReconciler.SetupWithManager(mgr); err != nil {
			return fmt.Errorf("setting up the controller of component %q: %w", definition.Key, err)
		}
		watchedKinds = append(watchedKinds, definition.New())
	}
	clusterReconciler := &datasciencecluster.Reconciler{Definitions: definitions, Cache: clusterCache, Version: dais.GetVersion()}
	if err := clusterReconciler.SetupWithManager(mgr); err != nil {
		return fmt.Errorf("setting up the DataScienceCluster controller: %w", err)
	}
	if name := os.Getenv(operatorcondition.NameEnvVar); name != "" {
		// OLM creates the OperatorCondition in the operator's namespace, which also has the Lease.
		if err := operatorcondition.SetupWithManager(mgr, client.ObjectKey{Namespace: options.LeaseNamespace, Name: name}); err != nil {
			return fmt.Errorf("setting up the OperatorCondition controller: %w", err)
		}
	}
	if err := admissionpolicy.SetupWithManager(mgr); err != nil {
		return fmt.Errorf("setting up the admission policy: %w", err)
	}
	return errors.Join(addCacheSyncCheck(mgr, watchedKinds), mgr.Add(newStatusMetrics(mgr.GetCache())))
}

func newManager(restConfig *rest.Config, options Options) (manager.Manager, error) {
	scheme, err := NewScheme()
	if err != nil {
		return nil, err
	}
	lock, err := newLeaseLock(restConfig, options.LeaseNamespace)
	if err != nil {
		return nil, err
	}
	confirmations := reconciler.NewConfirmations()
	mgr, err := manager.New(restConfig, manager.Options{
		BaseContext: func() context.Context { return reconciler.WithConfirmations(context.Background(), confirmations) },
		Scheme:      scheme,
		Cache:       ctrlcache.Options{DefaultTransform: ctrlcache.TransformStripManagedFields()},
		// A reconcile that read a stale inventory would apply every object again.
		Client: client.Options{FieldOwner: object.FieldManager, Cache: &client.CacheOptions{EnableReadYourWritesConsistency: new(true)}},
		// Names must be unique only within a manager, and tests run several in one process.
		Controller: config.Controller{SkipNameValidation: new(true)},
		Metrics: metricsserver.Options{
			BindAddress: options.MetricsAddress, SecureServing: true, FilterProvider: newAuthFilter,
		},
		HealthProbeBindAddress:              options.ProbeAddress,
		LeaderElection:                      options.LeaderElect,
		LeaderElectionID:                    LeaseName,
		LeaderElectionResourceLockInterface: lock,
		LeaderElectionReleaseOnCancel:       true,
		LeaseDuration:                       new(leaseDuration),
		RenewDeadline:                       new(leaseRenewDeadline),
		RetryPeriod:                         new(leaseRetryPeriod),
	})
	if err != nil || !options.LeaderElect {
		return mgr, err
	}
	return mgr, mgr.Add(&confirmationPublisher{cache: mgr.GetCache(), confirmations: confirmations, lock: lock})
}
