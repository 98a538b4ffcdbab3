package components

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/render"
)

// watchClusterProxy enqueues the component when the DataScienceCluster's proxy changes, because a change of only the
// credentials does not change the component's spec.
func watchClusterProxy(controllerBuilder *builder.Builder) *builder.Builder {
	enqueueComponent := handler.EnqueueRequestsFromMapFunc(func(context.Context, client.Object) []reconcile.Request {
		return []reconcile.Request{{Name: componentsv1.InstanceName}}
	})
	getProxy := func(dsc client.Object) *commonv1.Proxy { return dsc.(*platformv1.DataScienceCluster).Spec.Proxy }
	return controllerBuilder.Watches(&platformv1.DataScienceCluster{}, enqueueComponent, builder.WithPredicates(predicate.Funcs{
		CreateFunc: func(e event.CreateEvent) bool { return getProxy(e.Object) != nil },
		UpdateFunc: func(e event.UpdateEvent) bool {
			return !equality.Semantic.DeepEqual(getProxy(e.ObjectOld), getProxy(e.ObjectNew))
		},
		DeleteFunc: func(event.DeleteEvent) bool { return false },
	}))
}

// getClusterProxy implements Config.GetClusterProxy with the manager's cache.
func (r *Reconciler) getClusterProxy(ctx context.Context) (*commonv1.Proxy, error) {
	var dsc platformv1.DataScienceCluster
	if err := r.client.Get(ctx, client.ObjectKey{Name: platformv1.InstanceName}, &dsc); client.IgnoreNotFound(err) != nil {
		return nil, fmt.Errorf("reading the proxy of %s %s: %w", platformv1.Kind, platformv1.InstanceName, err)
	}
	return dsc.Spec.Proxy, nil
}

// getUnredactedProxy returns the proxy of platform with the credentials that the DataScienceCluster does not copy to components.
func (r *InstanceReconciler) getUnredactedProxy(ctx context.Context, platform *commonv1.Platform) (commonv1.Proxy, error) {
	if platform.Proxy == nil {
		return commonv1.Proxy{}, nil
	}
	proxy, isComplete := render.RestoreProxy(*platform.Proxy, commonv1.Proxy{})
	if !isComplete && r.config.GetClusterProxy != nil {
		clusterProxy, err := r.config.GetClusterProxy(ctx)
		if err != nil {
			return commonv1.Proxy{}, err
		}
		if clusterProxy != nil {
			proxy, isComplete = render.RestoreProxy(proxy, *clusterProxy)
		}
	}
	if isComplete {
		return proxy, nil
	}
	// The component is orphaned, or keeps earlier settings during its removal. Its Secret has the credentials that were last applied.
	secretName := render.GetProxySecretName(r.config.Kind.Key)
	secret, err := r.readSecret(ctx, types.NamespacedName{Namespace: platform.ApplicationsNamespace, Name: secretName})
	if err != nil {
		return commonv1.Proxy{}, err
	}
	appliedProxy := render.ProxyFromEnvironment(func(name string) string { return string(secret.Data[name]) })
	if proxy, isComplete = render.RestoreProxy(proxy, appliedProxy); !isComplete {
		return commonv1.Proxy{}, nil // Render reports the missing credentials.
	}
	return proxy, nil
}

// checkProxySecret returns an error if spec.proxy.secretName has no URL, in which case pods would bypass the proxy.
func (r *InstanceReconciler) checkProxySecret(ctx context.Context, platform *commonv1.Platform) error {
	if platform.Proxy == nil || platform.Proxy.SecretName == "" {
		return nil
	}
	key := types.NamespacedName{Namespace: platform.ApplicationsNamespace, Name: platform.Proxy.SecretName}
	secret, err := r.getSecretDigest(ctx, key)
	if err != nil || slices.Contains(secret.keys, render.HTTPProxyKey) || slices.Contains(secret.keys, render.HTTPSProxyKey) {
		return err
	}
	return conditions.NewStatusErrorf(conditions.ObjectMissing,
		"spec.proxy.secretName: no key %s or %s in Secret %s; add one, or correct the spec", render.HTTPProxyKey, render.HTTPSProxyKey, key)
}
