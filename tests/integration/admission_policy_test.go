package integration_test

import (
	"fmt"
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/tests/cluster/controlplane"
	"github.com/dais-platform/dais/tests/cluster/process"
)

const (
	daisPolicy manifest = `
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: dais-custom-resources}`
	daisPolicyBinding manifest = `
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: dais-custom-resources}`
)

// newDryRunClient returns a client whose requests are dry runs as username.
func newDryRunClient(username string) client.Client {
	GinkgoHelper()
	config := rest.CopyConfig(controlPlane.Config)
	config.Impersonate.UserName = username
	userClient, err := client.New(config, client.Options{Mapper: adminClient.RESTMapper(), DryRun: new(true)})
	Expect(err).NotTo(HaveOccurred())
	return userClient
}

// newClientWithRoles binds the ClusterRoles cluster-wide to a new ServiceAccount, and returns a dry-run client for it.
func newClientWithRoles(roleNames ...string) client.Client {
	GinkgoHelper()
	for _, roleName := range roleNames {
		binding := clusterRoleBinding.replaceText("ClusterRole, name: KEY-NS", "ClusterRole, name: "+roleName).
			replaceText("{name: KEY-NS,", "{name: writer-NS-"+roleName+",").replaceText("name: KEY}", "name: writer, namespace: NS}")
		binding.createObject()
		DeferCleanup(adminClient.Delete, ctx, binding.parseObject())
	}
	return newDryRunClient(controlplane.GetServiceAccountUsername(env.namespace, "writer"))
}

// createWriterRole creates a ClusterRole with additionalRules and every verb on Dais's resources, as OLM's role for admin has.
func createWriterRole(name, labels, additionalRules string) {
	GinkgoHelper()
	role := manifest(fmt.Sprintf(`
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: %s, labels: {%s}}
rules: [{apiGroups: [platform.dais.dev, components.dais.dev], verbs: ["*"],
  resources: [datascienceclusters, datascienceclusters/status, rays, rays/status, kueues]}, %s]`, name, labels, additionalRules))
	role.createObject()
	DeferCleanup(adminClient.Delete, ctx, role.parseObject())
}

// tryWrites returns the result of each kind of write to Dais's custom resources.
func tryWrites(userClient client.Client) []error {
	kueueCR := rayCR.replaceText("Ray", "Kueue").replaceText("}}", "}, spec: {managementState: Managed}}")
	errs := []error{userClient.Create(ctx, kueueCR.parseObject())}
	for _, m := range []manifest{clusterCR, rayCR} {
		errs = append(errs,
			userClient.Patch(ctx, m.parseObject(), parsePatch(`{spec: {scheduling: {priorityClassName: high}}}`)),
			userClient.Status().Patch(ctx, m.parseObject(), parsePatch(`{status: {version: other}}`)),
			userClient.Delete(ctx, m.parseObject()))
	}
	return errs
}

var _ = Describe("Dais's admission policy", func() {
	beRejectedAsNonAdmin := MatchError(ContainSubstring("equivalent to cluster-admin"))
	foreground := client.PropagationPolicy(metav1.DeletePropagationForeground)
	// waitForEnforcement waits until the API server has loaded the policy, which is asynchronous.
	waitForEnforcement := func() {
		GinkgoHelper()
		Eventually(func() error { return adminClient.Delete(ctx, rayCR.parseObject(), foreground, client.DryRunAll) }).
			Should(MatchError(ContainSubstring("would skip the check")))
	}

	DescribeTable("rejects every write with a cluster-wide role that OLM extends", func(roleName string) {
		createWriterRole("olm-NS", "rbac.authorization.k8s.io/aggregate-to-edit: 'true'", "")
		userClient := newClientWithRoles(roleName)
		Eventually(func() error { return userClient.Create(ctx, clusterCR.parseObject()) }).Should(beRejectedAsNonAdmin)
		env.installRay(configMap)
		Expect(tryWrites(userClient)).To(HaveEach(beRejectedAsNonAdmin))
		Expect(userClient.DeleteAllOf(ctx, rayCR.parseObject())).To(beRejectedAsNonAdmin)
		Expect(userClient.Get(ctx, client.ObjectKeyFromObject(clusterCR.parseObject()), clusterCR.parseObject())).To(Succeed())
	},
		Entry("edit", "edit"),
		Entry("admin", "admin"),
	)

	DescribeTable("admits every write by a ServiceAccount", func(rules string) {
		env.installRay(configMap)
		waitForEnforcement()
		createWriterRole("gitops-NS", "", rules)
		Eventually(tryWrites).WithArguments(newClientWithRoles("gitops-NS")).Should(HaveEach(Succeed()))
	},
		Entry("with every permission, as Argo CD's and Flux's have", `{apiGroups: ["*"], resources: ["*"], verbs: ["*"]}`),
		Entry("that administers RBAC", `{apiGroups: [rbac.authorization.k8s.io], resources: ["*"], verbs: ["*"]}`),
		Entry("with an explicit grant", `{apiGroups: [platform.dais.dev, components.dais.dev], resources: ["*/finalizers"], verbs: [update]}`),
	)

	It("admits the garbage collector's requests under its default role", func() {
		env.installRay(configMap)
		waitForEnforcement()
		collector := newDryRunClient(controlplane.GetServiceAccountUsername("kube-system", "generic-garbage-collector"))
		Expect(collector.Patch(ctx, rayCR.parseObject(), parsePatch(`{metadata: {ownerReferences: null}}`))).To(Succeed())
		Expect(collector.Delete(ctx, rayCR.parseObject(), client.PropagationPolicy(metav1.DeletePropagationBackground))).To(Succeed())
	})

	It("is applied at start, before the operator is ready, and is not written by a restart", func() {
		daisPolicyBinding.deleteObject()
		daisPolicy.patchObject(`{spec: {matchConditions: [{name: disabled, expression: "false"}]}}`)
		ports, err := process.FindFreePorts(1)
		Expect(err).NotTo(HaveOccurred())
		env.writeManifests("ray", "", configMap)
		options := env.getOperatorOptions()
		options.ProbeAddress = fmt.Sprint("127.0.0.1:", ports[0])
		readinessURL := "http://" + options.ProbeAddress + "/readyz"
		env.rejectRequests(http.MethodPost, "/validatingadmissionpolicybindings", http.StatusInternalServerError)
		env.stopOperator = env.runOperator(options)
		Eventually(fetchURL).WithArguments(readinessURL, "").
			Should(SatisfyAll(ContainSubstring("[+]synced"), ContainSubstring("[-]admission-policy")))
		env.injectFault(nil)
		Eventually(fetchURL).WithArguments(readinessURL, "").Should(HavePrefix("200"))
		Expect(daisPolicyBinding.isPresent()).To(BeTrue())
		Expect(daisPolicy.newFieldReader("{.spec.matchConditions}")()).To(BeEmpty())

		env.stopOperator()
		listRequests := env.recordRequests()
		env.stopOperator = env.runOperator(options)
		Eventually(fetchURL).WithArguments(readinessURL, "").Should(HavePrefix("200"))
		Expect(filterWrites(listRequests())).To(BeEmpty())
		env.installRay(configMap)
		waitForEnforcement()
	})

	DescribeTable("keeps a component in use through a foreground deletion of the cluster CR", func(isOperatorStopped bool, unblock func()) {
		env.installRay(listBaseManifests(widgetCRD)...)
		waitForEnforcement()
		userWidget.createObject()
		ownedUIDs := getUIDs(listBaseManifests(rayCR)...)
		getOwnedUIDs := func() []string { return getUIDs(listBaseManifests(rayCR)...) }
		if isOperatorStopped {
			env.stopOperator()
		}
		clusterCR.deleteObject(foreground)
		if isOperatorStopped {
			Consistently(getOwnedUIDs).Should(Equal(ownedUIDs))
			env.startOperator()
		}
		env.waitForNotReady(conditions.RemovalBlocked, "Widget NS/mine")
		Consistently(getOwnedUIDs).Should(Equal(ownedUIDs))
		Expect(listPodNames("ray")).To(HaveLen(1))
		unblock()
		waitForDeletion(listBaseManifests(clusterCR, rayCR)...)
	},
		Entry("until it is forced", false, func() { env.applySpec(buildRaySpec("removalPolicy: Force")) }),
		Entry("that starts during the operator's downtime, until it is unused", true, func() { userWidget.deleteObject() }),
	)

	It("lets a foreground deletion remove unused components in dependency order, and retain Unmanaged ones", func() {
		env.writeManifests("jobset", "", configMap, deployment)
		env.writeManifests("ray", "dependsOn: [jobset]", configMap, deployment)
		env.writeManifests("kueue", "", configMap)
		env.startOperator()
		env.applySpec(`components: {ray: {managementState: Managed}, kueue: {managementState: Managed}}`)
		env.waitForReady()
		waitForEnforcement()
		env.stopOperator()
		env.applySpec(`components: {ray: {managementState: Managed}, kueue: {managementState: Unmanaged}}`)
		clusterCR.deleteObject(foreground)
		listRequests := env.recordRequests()
		env.startOperator()
		waitForDeletion(clusterCR, rayCR, deployment, deployment.withComponentKey("jobset"))
		expectRequestOrder(filterWrites(listRequests()), "deployments/ray", "configmaps/ray-settings", "deployments/jobset")
		Consistently(configMap.withComponentKey("kueue").isPresent).Should(BeTrue())
	})
})
