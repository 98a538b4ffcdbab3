package integration_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/dais-platform/dais/internal/components"
	"github.com/dais-platform/dais/tests/cluster/controlplane"
)

// syntheticRoleName names the ClusterRole that covers the synthetic manifests.
const syntheticRoleName = "synthetic-components"

var roleUpdateCount int

// grantPermissions grants the operator the RBAC rules that the synthetic manifests need, derived as its shipped role is.
func (env *testEnvironment) grantPermissions() {
	GinkgoHelper()
	definitions, err := components.Load(env.getOperatorOptions().Manifests, nil)
	Expect(err).NotTo(HaveOccurred())
	for _, component := range definitions {
		if env.componentKeys[component.Key] {
			_, _ = env.permissions.AllowDeploying([]components.Component{component}) // Invalid manifests need no rules.
		}
	}
	env.bindRole(syntheticRoleName, env.permissions.BuildRules())
}

// bindRole binds a role to the operator, and waits until the authorizer enforces it.
func (env *testEnvironment) bindRole(name string, rules []rbacv1.PolicyRule) {
	GinkgoHelper()
	roleUpdateCount++
	markerAttributes := &authorizationv1.NonResourceAttributes{Verb: "get", Path: fmt.Sprint("/edit/", roleUpdateCount)}
	Expect(adminClient.Update(ctx, &rbacv1.ClusterRole{
		Name:  name,
		Rules: append(rules, rbacv1.PolicyRule{Verbs: []string{markerAttributes.Verb}, NonResourceURLs: []string{markerAttributes.Path}}),
	})).To(Succeed())
	Expect(adminClient.Update(ctx, &rbacv1.ClusterRoleBinding{
		Name:     name,
		RoleRef:  rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: name},
		Subjects: []rbacv1.Subject{{Kind: "ServiceAccount", Namespace: "dais-system", Name: "dais"}},
	})).To(Succeed())
	Eventually(func() (bool, error) {
		review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
			User: controlplane.GetServiceAccountUsername("dais-system", "dais"), NonResourceAttributes: markerAttributes,
		}}
		err := adminClient.Create(ctx, review)
		return review.Status.Allowed, err
	}).Should(BeTrue())
}
