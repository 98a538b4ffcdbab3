package cli_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("dais uninstall, with the admission policy,", func() {
	BeforeEach(startCluster)

	It("completes a foreground deletion without the operator, and deletes the policy only with the operator", func() {
		listPolicyObjects := func() string {
			return runKubectl("get", "validatingadmissionpolicies,validatingadmissionpolicybindings", "-o", "name")
		}
		operator := startOperator(manifestsV1)
		applySpecAndWait(managedRaySpec)
		Eventually(func() commandResult {
			return runCommand("", controlPlane.Kubectl, "delete", "rays.components.dais.dev", "default", "--cascade=foreground", "--dry-run=server")
		}).Should(HaveField("Stderr", ContainSubstring("would skip the check")))
		operator.Stop()
		before := takeSnapshot()
		runKubectl("delete", "datascienceclusters.platform.dais.dev", "default-dsc", "--cascade=foreground", "--wait=false")

		By("retaining the policy for an operator that OLM manages")
		runKubectl("label", "deployment", "dais", "-n", "dais-system", "olm.owner=dais.v0.2.0")
		output := runDais("uninstall", manifestsV1, "--yes", "--timeout=1m").expectSuccess()
		Expect(parseObjectNames(output, "keep")).To(ContainElement("ValidatingAdmissionPolicy dais-custom-resources"))
		Expect(runKubectl("get", "dais", "-o", "name")).To(BeEmpty())
		Expect(listPolicyObjects()).NotTo(BeEmpty())

		runKubectl("delete", "deployment", "dais", "-n", "dais-system")
		output += runDais("uninstall", manifestsV1, "--yes", "--timeout=1m").expectSuccess()
		expectUninstalled(output, before)
		Expect(listPolicyObjects()).To(BeEmpty())
	})
})
