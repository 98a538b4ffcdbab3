package cli_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"

	"github.com/dais-platform/dais/internal/status"
	"github.com/dais-platform/dais/tests/cluster/process"
)

var _ = Describe("dais status", Ordered, func() {
	var operator *process.Process
	BeforeAll(startCluster)

	It("reports that no DataScienceCluster exists", func() {
		Expect(runDais("status")).To(reportNotReady("there is no DataScienceCluster"))
	})

	It("reports an unobserved generation, and exits after the timeout", func() {
		applyManifest(buildDSCManifest(managedRaySpec))
		Expect(runDais("status", "--wait", "--timeout=1s")).
			To(And(reportNotReady("has not observed generation 1"), HaveField("Stderr", containSubstrings("not Ready after 1s"))))
	})

	It("shows progress until Ready", func() {
		watchSession := startCommand("", binaryPath, "status", "--watch", "--wait")
		DeferCleanup(func() { watchSession.Kill() })
		Eventually(watchSession).Should(gbytes.Say(`default-dsc +Progressing`))
		operator = startOperator(manifestsV1)
		Eventually(watchSession).Should(gexec.Exit(0))
		Expect(watchSession).To(gbytes.Say(`\d\d:\d\d:\d\d  ray +Ready +v1`))
		Expect(string(watchSession.Out.Contents())).NotTo(containSubstrings("if that lasts"), "--watch omits progress messages")
	})

	It("prints JSON, YAML, or a tree that has no ANSI styles in a pipe", func() {
		Expect(runDais("status").expectSuccess()).To(MatchRegexp(`^default-dsc +Ready +\S+\n└─ ray +Ready +v1\noperator +Running\n$`))
		Expect(decodeJSON[status.Report](runDais("status", "-o", "json").expectSuccess())).
			To(And(HaveField("Ready", true), HaveField("Components", ConsistOf(HaveField("Key", "ray")))))
		Expect(runDais("status", "-o", "yaml").expectSuccess()).To(containSubstrings("ready: true"))
	})

	It("accepts kubectl's flags", func() {
		Expect(runDais("status", "--context=nowhere")).To(failWithError(`"nowhere"`))
		Expect(runDais("status", "--kubeconfig=absent")).To(failWithError("absent"))
		Expect(runDais("__complete", "status", "--context", "").expectSuccess()).To(HavePrefix(runKubectl("config", "current-context")))
	})

	It("works for a user who may read only the DataScienceCluster", func() {
		Expect(runDais("status", "--as=viewer")).To(failWithError("forbidden"))
		runKubectl("create", "clusterrole", "viewer", "--verb=get", "--resource=datascienceclusters")
		runKubectl("create", "clusterrolebinding", "viewer", "--clusterrole=viewer", "--user=viewer")
		Eventually(func() commandResult { return runDais("status", "--as=viewer") }).
			Should(And(HaveField("ExitCode", 0), HaveField("Stdout", MatchRegexp(`operator +Unknown`))))
	})

	It("names the object and the cause", func() {
		simulatePullFailures()
		applyManifest(buildDSCManifest(missingImageSpec))
		Eventually(func() commandResult { return runDais("status") }).
			Should(reportNotReady("ImagePullFailed", "   └─ Deployment dais-platform/helper", "example.com/helper:missing"))
	})

	It("stops waiting when the platform is Stalled", func() {
		applyManifest(buildDSCManifest("{components: {ray: {managementState: Managed, workloads: [{name: absent, replicas: 1}]}}}"))
		Expect(runDais("status", "--wait", "--timeout=1h")).To(reportNotReady("Stalled", "InvalidSpec", "absent"))
	})

	It("does not report Ready while the operator's ClusterRoleBinding is deleted", func() {
		applySpecAndWait(managedRaySpec)
		bindings := runKubectl("get", "clusterrolebinding", "dais", "synthetic-component", "-o", "yaml")
		runKubectl("delete", "clusterrolebinding", "dais", "synthetic-component")
		Expect(runDais("status", "--wait", "--timeout=6s")).To(reportNotReady("Unconfirmed", "dais-system/dais", "ClusterRoleBinding"))
		runCommand(bindings, controlPlane.Kubectl, "create", "-f", "-").expectSuccess()
		runDais("status", "--wait").expectSuccess()
	})

	It("does not stop waiting on the confirmation of an operator that has crashed", func() {
		operator.Kill()
		waitSession := startCommand("", binaryPath, "status", "--wait")
		DeferCleanup(func() { waitSession.Kill() })
		Consistently(waitSession, "2s").ShouldNot(gexec.Exit())
		runKubectl("delete", "lease", "dais", "-n", "dais-system")
		operator = startOperator(manifestsV1)
		Eventually(waitSession).Should(gexec.Exit(0))
	})

	It("does not report Ready while the operator is down", func() {
		operator.Stop()
		Expect(runDais("status")).To(reportNotReady("the operator is not running", "its Lease has no holder"))
		runKubectl("set", "image", "deployment/dais", "-n", "dais-system", "manager=example.com/dais:missing")
		Eventually(func() commandResult { return runDais("status") }).
			Should(reportNotReady("Deployment dais-system/dais", "example.com/dais:missing"))
	})
})
