package cli_test

import (
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/dais-platform/dais/tests/cluster/controlplane"
)

// parseObjectNames returns the objects that the output of uninstall lists with action.
func parseObjectNames(output, action string) (names []string) {
	for line := range strings.Lines(output) {
		if fields := strings.Fields(line); len(fields) > 2 && fields[1] == action {
			names = append(names, strings.Join(fields[2:], " "))
		}
	}
	return names
}

// expectUninstalled asserts that the only remaining component objects are those that output lists as retained, and that
// no object of the operator remains.
func expectUninstalled(output string, before snapshot) {
	GinkgoHelper()
	after := takeSnapshot()
	for name, original := range before {
		if after[name] == nil {
			Expect(parseObjectNames(output, "delete")).To(ContainElement(name))
		} else {
			Expect(parseObjectNames(output, "keep")).To(ContainElement(name))
			Expect(after[name].GetUID()).To(Equal(original.GetUID()))
			Expect(after[name].GetOwnerReferences()).To(BeEmpty())
		}
	}
	Expect(runKubectl("get", "crd,clusterrole,clusterrolebinding,role,rolebinding,deployment,service,serviceaccount", "-A",
		"-l", "app.kubernetes.io/name=dais", "-o", "name")).To(BeEmpty())
	Expect(runKubectl("get", "lease,secret", "-n", "dais-system", "-o", "name")).To(BeEmpty())
}

// listDeletedNames returns the names of the objects that user has deleted, in request order.
func listDeletedNames(user string) (names []string) {
	requests, err := controlPlane.ListRequests(user)
	Expect(err).NotTo(HaveOccurred())
	for _, request := range requests {
		if request.Verb == "delete" {
			names = append(names, request.Name)
		}
	}
	return names
}

var _ = Describe("dais uninstall", func() {
	BeforeEach(startCluster)

	It("prompts for confirmation, retains data and works without the operator", func() {
		operator := startOperator(manifestsV1)
		applySpecAndWait(managedRaySpec)
		applyManifest(widgetManifest)
		operator.Stop()
		runKubectl("delete", "deployment", "dais", "-n", "dais-system")
		before := takeSnapshot()

		By("deleting nothing without --force and confirmation")
		Expect(runDais("uninstall", manifestsV1, "--yes")).
			To(And(failWithError("--force"), HaveField("Stdout", containSubstrings("Widget default/mine"))))
		Expect(runDais("uninstall", manifestsV1, "--dry-run")).To(And(HaveField("ExitCode", 2),
			HaveField("Stdout", MatchRegexp(`\n! ray is in use by Widget default/mine\n.*pass --force.*\n$`))))
		Expect(runCommand("no\n", binaryPath, "uninstall", manifestsV1, "--force")).To(failWithError("[y/N]", "nothing was deleted"))
		Expect(runDais("uninstall", manifestsV1, "--force")).To(failWithError("--yes"))
		runDais("uninstall", manifestsV1, "--delete-data", "--yes", "--dry-run").expectSuccess()
		Expect(takeSnapshot().listEventsSince(before)).To(BeEmpty())

		By("naming the blocking finalizer, and resuming on the next run")
		runKubectl("delete", "dsc", "default-dsc", "--wait=false")
		runKubectl("patch", "configmap", "settings", "-n", "dais-platform", "-p", `{"metadata": {"finalizers": ["example.com/busy"]}}`)
		dryRunOutput := runDais("uninstall", manifestsV1, "--force", "--dry-run").expectSuccess()
		Eventually(func() commandResult {
			return runCommand("yes\n", binaryPath, "uninstall", manifestsV1, "--force", "--timeout=3s")
		}).Should(failWithError("example.com/busy", "again"))
		runKubectl("patch", "configmap", "settings", "-n", "dais-platform", "-p", `{"metadata": {"finalizers": null}}`)
		runCommand("y\n", binaryPath, "uninstall", manifestsV1, "--force").expectSuccess()
		expectUninstalled(dryRunOutput, before)
		Expect(takeSnapshot()).To(And(HaveLen(3), HaveKey("PersistentVolumeClaim dais-platform/data")))
		runKubectl("get", "widget", "mine")

		By("deleting the data only with --delete-data")
		Expect(runDais("uninstall", manifestsV1, "--yes").Stderr).To(containSubstrings("nothing to delete"))

		By("removing only the finalizers of the uninstalled controller")
		runKubectl("patch", "widget", "mine", "--type=merge", "-p", `{"metadata": {"finalizers": ["example.com/in-use", "other.test/backup"]}}`)
		Eventually(func() commandResult {
			return runDais("uninstall", manifestsV1, "--delete-data", "--yes", "--timeout=2s")
		}).Should(failWithError("Widget default/mine waits for its finalizers: other.test/backup;"))
		runKubectl("patch", "widget", "mine", "--type=merge", "-p", `{"metadata": {"finalizers": null}}`)
		runDais("uninstall", manifestsV1, "--delete-data", "--yes").expectSuccess()
		Expect(takeSnapshot()).To(And(HaveLen(1), HaveKey("Namespace dais-platform")))
	})

	It("finishes after OLM v1 has deleted the CRDs together with the operator", func() {
		operator := startOperator(manifestsV1)
		applySpecAndWait(managedRaySpec)
		operator.Stop()
		before := takeSnapshot()
		runKubectl("delete", "crd,clusterrole,clusterrolebinding,role,rolebinding,deployment,service,serviceaccount", "-A",
			"-l", "app.kubernetes.io/name=dais", "--wait=false")
		Eventually(func() commandResult { return runDais("status") }).Should(reportNotReady("run `dais uninstall`"))
		Expect(runDais("install", imageFlag)).To(failWithError("is being deleted", "dais uninstall"))
		expectUninstalled(runDais("uninstall", manifestsV1, "--yes").expectSuccess(), before)
		Expect(takeSnapshot()).To(And(HaveLen(3), HaveKey("PersistentVolumeClaim dais-platform/data")))
	})

	It("deletes every built-in component except an Unmanaged one while the operator runs", func() {
		// Like a real operator, it loses the permission to recreate its Lease.
		runKubectl("delete", "clusterrolebinding", "synthetic-component")
		startOperator()
		applySpecAndWait(allComponentsSpec)
		applySpecAndWait(strings.Replace(allComponentsSpec, "ray: *on", "ray: {managementState: Unmanaged}", 1))
		before := takeSnapshot()
		expectUninstalled(runDais("uninstall", "--delete-data", "--yes").expectSuccess(), before)

		By("checking that the operator deleted nothing, and that trainer was deleted before its dependency jobset")
		Expect(listDeletedNames(controlplane.GetServiceAccountUsername("dais-system", "dais"))).To(BeEmpty())
		deletedNames := listDeletedNames(controlplane.AdminUser)
		Expect(deletedNames[slices.Index(deletedNames, "jobsets.jobset.x-k8s.io"):]).NotTo(ContainElement(ContainSubstring("trainer-")))
		getComponentKey := func(item metav1.Object) string { return item.GetLabels()["dais.dev/component"] }
		Expect(takeSnapshot()).To(And(HaveKey("Deployment dais-platform/kuberay-operator"), HaveKey("CustomResourceDefinition rayjobs.ray.io"),
			HaveEach(WithTransform(getComponentKey, BeElementOf("ray", "")))))
	})
})
