package uninstall

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	coordinationv1 "k8s.io/api/coordination/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/internal/installation"
	"github.com/dais-platform/dais/internal/operator"
	"github.com/dais-platform/dais/pkg/deploy"
	"github.com/dais-platform/dais/pkg/revision"
)

const defaultOperatorNamespace = "dais-system"

// findOperatorNamespace returns the namespace of deployment or, if that is nil, of the subject of the operator's ClusterRoleBinding.
func (p *Plan) findOperatorNamespace(ctx context.Context, deployment *installation.Deployment) (string, error) {
	if deployment != nil {
		return deployment.GetNamespace(), nil
	}
	var binding rbacv1.ClusterRoleBinding
	if err := p.options.Client.Get(ctx, client.ObjectKey{Name: installation.OperatorName}, &binding); client.IgnoreNotFound(err) != nil {
		return "", fmt.Errorf("reading ClusterRoleBinding %s: %w", installation.OperatorName, err)
	}
	if binding.Labels[installation.NameLabel] != installation.OperatorName || len(binding.Subjects) == 0 {
		return defaultOperatorNamespace, nil
	}
	return cmp.Or(binding.Subjects[0].Namespace, defaultOperatorNamespace), nil
}

// planRevisionRemoval adds the stored revisions to PlatformChanges. The garbage collector would orphan those of an Unmanaged component.
func (p *Plan) planRevisionRemoval(ctx context.Context, namespace string) error {
	secrets := &metav1.PartialObjectMetadataList{APIVersion: "v1", Kind: "SecretList"}
	err := p.options.Client.List(ctx, secrets, client.InNamespace(namespace), client.MatchingFields{"type": string(revision.SecretType)})
	if err != nil {
		return fmt.Errorf("listing the Secrets of type %s in namespace %s: %w", revision.SecretType, namespace, err)
	}
	for _, secret := range secrets.Items {
		p.PlatformChanges = append(p.PlatformChanges,
			deploy.Change{Action: deploy.ActionDelete, APIVersion: "v1", Kind: "Secret", Namespace: namespace, Name: secret.Name})
	}
	return nil
}

// planLeaseRemoval adds the operator's Lease to OperatorChanges. The operator cannot release it once its Role is deleted, so the
// next installation would wait for it to expire.
func (p *Plan) planLeaseRemoval(ctx context.Context, namespace string) error {
	lease := deploy.Change{
		Action: deploy.ActionDelete, APIVersion: coordinationv1.SchemeGroupVersion.String(),
		Group: coordinationv1.GroupName, Kind: "Lease", Namespace: namespace, Name: operator.LeaseName,
	}
	live, err := p.getMetadata(ctx, lease)
	if live != nil {
		p.OperatorChanges = append(p.OperatorChanges, lease)
	}
	// The Lease follows the Role that allows recreating it, and the ClusterRoleBinding follows the objects whose namespace it names.
	isClusterScoped := func(change deploy.Change) bool { return change.Namespace == "" }
	isNamespaced := func(change deploy.Change) bool { return !isClusterScoped(change) }
	p.OperatorChanges = slices.Concat(
		slices.DeleteFunc(slices.Clone(p.OperatorChanges), isClusterScoped), slices.DeleteFunc(p.OperatorChanges, isNamespaced))
	return err
}
