package integration_test

import (
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	"github.com/dais-platform/dais/internal/operator"
	"github.com/dais-platform/dais/pkg/conditions"
)

// installBuiltInComponents installs the built-in components with the given keys on a dedicated control plane.
func installBuiltInComponents(keys ...string) {
	GinkgoHelper()
	startDedicatedControlPlane()
	env.stopOperator = env.runOperator(operator.Options{})
	env.applySpec("components: {" + strings.Join(keys, ": {managementState: Managed}, ") + ": {managementState: Managed}}")
	Eventually(newConditionReader(conditions.Ready)).WithTimeout(5 * time.Minute).WithPolling(200 * time.Millisecond).
		Should(HavePrefix("True"))
}

// listResourcesWithStatus returns the namespaced resources of the installed components that have a status subresource.
func listResourcesWithStatus() []authorizationv1.ResourceAttributes {
	GinkgoHelper()
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinitionList"))
	Expect(adminClient.List(ctx, list, client.HasLabels{"dais.dev/component"})).To(Succeed())
	var resources []authorizationv1.ResourceAttributes
	for _, item := range list.Items {
		var crd apiextensionsv1.CustomResourceDefinition
		Expect(runtime.DefaultUnstructuredConverter.FromUnstructured(item.Object, &crd)).To(Succeed())
		for _, version := range crd.Spec.Versions {
			hasStatus := version.Subresources != nil && version.Subresources.Status != nil
			if version.Storage && hasStatus && crd.Spec.Scope == apiextensionsv1.NamespaceScoped {
				resources = append(resources, authorizationv1.ResourceAttributes{Group: crd.Spec.Group, Resource: crd.Spec.Names.Plural})
			}
		}
	}
	return resources
}

var _ = Describe("The user roles of the built-in components", func() {
	isAllowed := func(user, verb string, attributes authorizationv1.ResourceAttributes, subresource string) bool {
		GinkgoHelper()
		attributes.Namespace, attributes.Verb, attributes.Subresource = "default", verb, subresource
		review := &authorizationv1.SubjectAccessReview{
			Spec: authorizationv1.SubjectAccessReviewSpec{User: user, ResourceAttributes: &attributes},
		}
		Expect(adminClient.Create(ctx, review)).To(Succeed())
		return review.Status.Allowed
	}

	It("allow reading, but not writing, the status of each kind that they allow reading", func() {
		var keys []string
		for _, kind := range componentsv1.Kinds {
			keys = append(keys, kind.Key)
		}
		installBuiltInComponents(keys...)
		resources := listResourcesWithStatus()
		for _, role := range []string{"view", "edit", "admin"} {
			Expect(adminClient.Create(ctx, &rbacv1.RoleBinding{
				Name: role, Namespace: "default",
				RoleRef:  rbacv1.RoleRef{Kind: "ClusterRole", Name: role},
				Subjects: []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: role}},
			})).To(Succeed())
			Eventually(func(g Gomega) {
				var readable, statusReadable, statusWritable []string
				for _, resource := range resources {
					if isAllowed(role, "get", resource, "") {
						readable = append(readable, resource.Resource)
					}
					if isAllowed(role, "get", resource, "status") {
						statusReadable = append(statusReadable, resource.Resource)
					}
					if isAllowed(role, "update", resource, "status") || isAllowed(role, "patch", resource, "status") {
						statusWritable = append(statusWritable, resource.Resource)
					}
				}
				g.Expect(readable).To(ContainElements("sparkapplications", "rayclusters", "rayjobs", "pytorchjobs", "inferenceservices"))
				g.Expect(statusReadable).To(ConsistOf(readable))
				g.Expect(statusWritable).To(BeEmpty())
			}).WithPolling(time.Second).Should(Succeed(), "role %s", role)
		}
	})
})
