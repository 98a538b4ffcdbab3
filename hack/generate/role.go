package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/yaml"

	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	"github.com/dais-platform/dais/internal/components"
)

// prunableResourcesPath is an append-only list: after an upgrade, the operator must be able to prune any earlier release's objects.
const prunableResourcesPath = "hack/generate/prunable-resources.yaml"

// writeRole derives the operator's ClusterRole from the manifests and from crdNames, the names of the operator's CRDs.
func writeRole(crdNames []string) error {
	definitions, err := components.Load("", nil)
	if err != nil {
		return err
	}
	var permissions components.Permissions
	currentResources, err := permissions.AllowDeploying(definitions)
	if err != nil {
		return err
	}
	prunableResources, err := recordPrunableResources(currentResources)
	if err != nil {
		return err
	}
	for _, resource := range prunableResources {
		permissions.Allow(resource, "get", "list", "watch", "patch", "delete")
	}
	addOperatorRules(&permissions, crdNames)
	return writeYAML("config/rbac/role.yaml", rbacv1.ClusterRole{
		APIVersion: rbacv1.SchemeGroupVersion.String(), Kind: "ClusterRole", Name: "dais",
		Rules: permissions.BuildRules(),
	})
}

// recordPrunableResources adds currentResources to the file at prunableResourcesPath and returns the merged list.
func recordPrunableResources(currentResources []string) ([]string, error) {
	data, err := os.ReadFile(prunableResourcesPath)
	if err != nil {
		return nil, err
	}
	var resources []string
	if err := yaml.Unmarshal(data, &resources); err != nil {
		return nil, fmt.Errorf("parsing %s: %w", prunableResourcesPath, err)
	}
	resources = slices.Compact(slices.Sorted(slices.Values(append(resources, currentResources...))))
	return resources, writeYAML(prunableResourcesPath, resources)
}

// addOperatorRules adds the permissions that the operator requires regardless of the manifests.
func addOperatorRules(permissions *components.Permissions, crdNames []string) {
	for _, crdName := range crdNames {
		permissions.Allow(crdName, "get", "list", "watch", "patch")
		permissions.Allow(crdName+"/status", "patch")
		// OwnerReferencesPermissionEnforcement requires this to set blockOwnerDeletion, and Dais's admission policy for any write.
		permissions.Allow(crdName+"/finalizers", "update")
		if strings.HasSuffix(crdName, componentsv1.GroupVersion.Group) {
			permissions.Allow(crdName, "create", "update", "delete")
		}
	}
	// For the admission policy that protects those CRDs' objects.
	for _, resource := range []string{"validatingadmissionpolicies", "validatingadmissionpolicybindings"} {
		permissions.Allow(resource+".admissionregistration.k8s.io", "get", "create", "patch")
	}
	// For the objects that spec.trustedCABundle and spec.proxy add.
	for _, resource := range []string{"configmaps", "secrets"} {
		permissions.Allow(resource, "get", "list", "watch", "create", "patch", "delete")
	}
	// For diagnosing unhealthy workloads, detecting autoscalers and tracking API availability.
	for _, resource := range []string{"pods", "events", "horizontalpodautoscalers.autoscaling", "apiservices.apiregistration.k8s.io"} {
		permissions.Allow(resource, "list", "watch")
	}
	permissions.Allow("customresourcedefinitions.apiextensions.k8s.io/status", "patch")
	permissions.Allow("events.events.k8s.io", "create", "patch")
	// For authenticating and authorizing requests to the metrics endpoint.
	permissions.Allow("tokenreviews.authentication.k8s.io", "create")
	permissions.Allow("subjectaccessreviews.authorization.k8s.io", "create")
}
