package components

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/dais-platform/dais/pkg/deploy/cache"
	"github.com/dais-platform/dais/pkg/object"
	"github.com/dais-platform/dais/pkg/render"
)

// projectSelector selects the namespaces that get per-project objects.
const projectSelector = "dais.dev/project=true"

var getCoreResource = corev1.SchemeGroupVersion.WithResource

// getClusterInfo reads the cluster state that rendering input requires, and no more, because each read needs a watch.
func (r *InstanceReconciler) getClusterInfo(ctx context.Context, input render.Input) (render.ClusterInfo, error) {
	info := render.ClusterInfo{ServedAPIs: sets.New[string](), DefaultProxy: r.config.DefaultProxy}
	for _, api := range render.ListOptionalAPIs(r.config.Source) {
		isServed, err := r.cache.IsAPIServed(ctx, api)
		if err != nil {
			return info, err
		}
		if isServed {
			info.ServedAPIs.Insert(api)
		}
	}
	var err error
	if info.UnredactedProxy, err = r.getUnredactedProxy(ctx, &input.Spec.Platform); err != nil {
		return info, err
	}
	if err := r.checkProxySecret(ctx, &input.Spec.Platform); err != nil {
		return info, err
	}
	openShiftBundleRef, trustedBundleRef := render.GetCABundleRefs(r.config.Source, input, info.ServedAPIs)
	if info.OpenShiftCABundle, err = r.getConfigMapValue(ctx, openShiftBundleRef); err != nil {
		return info, err
	}
	if info.TrustedCABundle, err = r.getConfigMapValue(ctx, trustedBundleRef); err != nil {
		return info, err
	}
	requirements, err := r.renderer.GetRequirements(input, info)
	if err != nil {
		return info, err
	}
	if requirements.Projects {
		if info.Projects, err = r.listProjects(ctx); err != nil {
			return info, err
		}
	}
	err = r.addSecretInfo(ctx, &info, input.Spec.ApplicationsNamespace, requirements)
	return info, err
}

// addSecretInfo sets the fields of info that are derived from Secrets in namespace.
func (r *InstanceReconciler) addSecretInfo(
	ctx context.Context, info *render.ClusterInfo, namespace string, requirements render.Requirements,
) error {
	for _, request := range requirements.Certificates {
		set, err := r.getCertificates(ctx, request)
		if err != nil {
			return err
		}
		setEntry(&info.Certificates, request.SecretName, set)
	}
	for _, request := range requirements.GeneratedKeys {
		keys, err := r.getGeneratedKeys(ctx, request)
		if err != nil {
			return err
		}
		setEntry(&info.GeneratedKeys, request.SecretName, keys.data)
		setEntry(&info.KeyResourceVersions, request.SecretName, keys.resourceVersion)
	}
	for _, secretName := range requirements.SecretDigests {
		digest, err := r.getSecretDigest(ctx, types.NamespacedName{Namespace: namespace, Name: secretName})
		if err != nil {
			return err
		}
		setEntry(&info.SecretDigests, secretName, digest.digest)
	}
	return nil
}

// getConfigMapValue returns "" if ref is nil, or if the ConfigMap or the key does not exist.
func (r *InstanceReconciler) getConfigMapValue(ctx context.Context, ref *render.ConfigMapKeyRef) (string, error) {
	if ref == nil {
		return "", nil
	}
	watch, err := r.cache.Watch(ctx, cache.Query{
		Resource: getCoreResource("configmaps"), Namespace: ref.Namespace, FieldSelector: cache.NewNameSelector(ref.Name), FullObjects: true,
	})
	if err != nil {
		return "", err
	}
	if configMap := watch.GetCached(ref.Namespace, ref.Name); configMap != nil {
		return object.Get[string](configMap.Content, "data", ref.Key), nil
	}
	return "", nil
}

func (r *InstanceReconciler) listProjects(ctx context.Context) ([]string, error) {
	watch, err := r.cache.Watch(ctx, cache.Query{Resource: getCoreResource("namespaces"), LabelSelector: projectSelector})
	if err != nil {
		return nil, err
	}
	var projects []string
	for _, namespace := range watch.List() {
		if namespace.DeletionTimestamp == nil {
			projects = append(projects, namespace.Name)
		}
	}
	return projects, nil
}
