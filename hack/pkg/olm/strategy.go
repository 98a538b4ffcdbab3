package olm

import (
	"errors"
	"fmt"
	"slices"

	"github.com/operator-framework/api/pkg/operators/v1alpha1"
	appsv1 "k8s.io/api/apps/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
)

// omittedKinds are not bundled: OLM derives them from the install strategy, or they exist before the install.
var omittedKinds = []string{"Namespace", "ServiceAccount", "Deployment", "RoleBinding", "ClusterRoleBinding"}

// buildInstallStrategy converts the Deployment and the roles bound to its ServiceAccount to an install strategy.
// It also returns the remaining objects, without a namespace, because OLM sets the one that the admin chooses.
func buildInstallStrategy(objects []*unstructured.Unstructured) (v1alpha1.NamedInstallStrategy, []*unstructured.Unstructured, error) {
	strategy := v1alpha1.NamedInstallStrategy{StrategyName: v1alpha1.InstallStrategyNameDeployment}
	deployments, deploymentsErr := convertObjectsOfKind[appsv1.Deployment](objects, "Deployment")
	// The namespaced and cluster-scoped kinds have the same fields.
	bindings, bindingsErr := convertObjectsOfKind[rbacv1.RoleBinding](objects, "RoleBinding", "ClusterRoleBinding")
	roles, rolesErr := convertObjectsOfKind[rbacv1.Role](objects, "Role", "ClusterRole")
	if err := errors.Join(deploymentsErr, bindingsErr, rolesErr); err != nil {
		return strategy, nil, err
	}

	spec := &strategy.StrategySpec
	for _, deployment := range deployments {
		spec.DeploymentSpecs = append(spec.DeploymentSpecs, v1alpha1.StrategyDeploymentSpec{
			Name: deployment.Name, Label: deployment.Labels, Spec: deployment.Spec,
		})
	}
	serviceAccountByRole := map[rbacv1.RoleRef]string{}
	for _, binding := range bindings {
		serviceAccountByRole[binding.RoleRef] = binding.Subjects[0].Name
	}
	permissionsByKind := map[string]*[]v1alpha1.StrategyDeploymentPermissions{
		"Role": &spec.Permissions, "ClusterRole": &spec.ClusterPermissions,
	}
	for _, role := range roles {
		if serviceAccount, isBound := serviceAccountByRole[newRoleRef(role.Kind, role.Name)]; isBound {
			*permissionsByKind[role.Kind] = append(*permissionsByKind[role.Kind], v1alpha1.StrategyDeploymentPermissions{
				ServiceAccountName: serviceAccount, Rules: role.Rules,
			})
		}
	}

	var remainingObjects []*unstructured.Unstructured
	for _, object := range objects {
		_, isBound := serviceAccountByRole[newRoleRef(object.GetKind(), object.GetName())]
		if !isBound && !slices.Contains(omittedKinds, object.GetKind()) {
			object.SetNamespace("")
			remainingObjects = append(remainingObjects, object)
		}
	}
	return strategy, remainingObjects, nil
}

func newRoleRef(kind, name string) rbacv1.RoleRef {
	return rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: kind, Name: name}
}

// convertObjectsOfKind returns the objects of the given kinds as a Go type.
func convertObjectsOfKind[T any](objects []*unstructured.Unstructured, kinds ...string) ([]T, error) {
	var typedObjects []T
	for _, object := range objects {
		if !slices.Contains(kinds, object.GetKind()) {
			continue
		}
		var typedObject T
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &typedObject); err != nil {
			return nil, fmt.Errorf("converting %s %s: %w", object.GetKind(), object.GetName(), err)
		}
		typedObjects = append(typedObjects, typedObject)
	}
	return typedObjects, nil
}
