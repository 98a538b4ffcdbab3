package cli_test

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/dais-platform/dais/internal/plan"
	"github.com/dais-platform/dais/pkg/deploy"
	"github.com/dais-platform/dais/tests/cluster/controlplane"
	"github.com/dais-platform/dais/tests/cluster/process"
)

// listPlannedEvents returns the changes of result in the format of listEventsSince.
func listPlannedEvents(result plan.Plan) (events []string) {
	for _, component := range result.Components {
		for _, change := range component.Changes {
			switch {
			case component.Reason != "", change.Action == deploy.ActionRetain:
				continue
			case slices.Contains([]deploy.Action{deploy.ActionCreate, deploy.ActionRecreate, deploy.ActionDelete}, change.Action):
				events = append(events, fmt.Sprint(change.Action, " ", change.GetRef()))
			default:
				events = append(events, fmt.Sprint("Change ", change.GetRef()))
			}
			if change.Restarts {
				events = append(events, fmt.Sprint("Restart ", change.GetRef()))
			}
		}
	}
	return events
}

// verifyPlan calls runPlan and asserts that it wrote nothing. It then calls applyChange and asserts that the operator makes
// exactly the planned changes.
func verifyPlan(runPlan func() commandResult, applyChange func()) plan.Plan {
	GinkgoHelper()
	before := takeSnapshot()
	earlierRequests, err := controlPlane.ListRequests(controlplane.AdminUser)
	Expect(err).NotTo(HaveOccurred())
	result := runPlan()
	actualPlan := decodeJSON[plan.Plan](result.Stdout)
	Expect(result.ExitCode).To(Equal(map[bool]int{true: 2}[actualPlan.IsBlocked()]), result.Stderr)
	requests, err := controlPlane.ListRequests(controlplane.AdminUser)
	Expect(err).NotTo(HaveOccurred())
	Expect(requests[len(earlierRequests):]).To(HaveEach(Satisfy(func(r controlplane.Request) bool {
		return !r.IsWrite() || strings.Contains(r.URI, "dryRun=All")
	})))

	applyChange()
	if !actualPlan.IsBlocked() {
		runDais("status", "--wait").expectSuccess()
	}
	for _, component := range actualPlan.Components {
		if component.Reason != "" {
			Eventually(func() string { return runDais("status").Stdout }).
				Should(containSubstrings(string(component.Reason), strings.Split(component.Message, "\n")[0]))
		}
	}
	Eventually(func() []string { return takeSnapshot().listEventsSince(before) }).Should(ConsistOf(listPlannedEvents(actualPlan)))
	return actualPlan
}

// planAndApply calls verifyPlan for a change of the DataScienceCluster to spec.
func planAndApply(spec string, flags ...string) plan.Plan {
	GinkgoHelper()
	runPlan := func() commandResult {
		return runDaisWithSpec(spec, append([]string{"plan", "-o", "json"}, flags...)...)
	}
	return verifyPlan(runPlan, func() { applyManifest(buildDSCManifest(spec)) })
}

var _ = Describe("dais plan predicts the operator's changes", Ordered, func() {
	var operator *process.Process
	BeforeAll(func() {
		startCluster()
		operator = startOperator(manifestsV1)
	})

	It("for a conflict", func() {
		runKubectl("create", "namespace", "dais-platform")
		runKubectl("create", "configmap", "settings", "-n", "dais-platform", "--from-literal=level=external")
		Expect(planAndApply(managedRaySpec, manifestsV1).Components).
			To(ConsistOf(HaveField("Message", containSubstrings("ConfigMap dais-platform/settings", "adoptExisting"))))
		Expect(runDaisWithSpec("{components: {ray: {managementState: Managed, adoptExisting: true}}}", "plan", manifestsV1).expectSuccess()).
			To(containSubstrings("~ adopt     ConfigMap dais-platform/settings", "-  level: external", "+  level: low"))
		runKubectl("delete", "configmap", "settings", "-n", "dais-platform")
		Eventually(func() int { return runDais("status").ExitCode }).Should(BeZero())
	})

	It("for no change", func() {
		Expect(runDaisWithSpec(managedRaySpec, "plan", manifestsV1).expectSuccess()).
			To(Equal("ray: Managed, v1, no changes\nPlan: no changes.\n"))
	})

	It("for an edit that scales one workload and restarts another", func() {
		Expect(listPlannedEvents(planAndApply(`{components: {ray: {managementState: Managed, workloads: [{name: controller, replicas: 2},
		  {name: helper, containers: [{name: helper, args: [--verbose]}]}]}}}`, manifestsV1))).To(ConsistOf(
			"Change Deployment dais-platform/controller", "Change Deployment dais-platform/helper", "Restart Deployment dais-platform/helper"))
		planAndApply(managedRaySpec, manifestsV1)
	})

	It("for a file that omits a field of the last applied file, and one that another client set", func() {
		applySpecAndWait("{components: {ray: {managementState: Managed, workloads: [{name: controller, replicas: 2}]}}}")
		runKubectl("patch", "datascienceclusters.platform.dais.dev", "default-dsc", "--type=merge", "-p",
			`{"spec": {"components": {"ray": {"patches": [{"target": {"name": "dropped"},
			  "patch": "[{op: add, path: /data, value: {set: by-patch}}]"}]}}}}`)
		runDais("status", "--wait").expectSuccess()
		Expect(listPlannedEvents(planAndApply(managedRaySpec, manifestsV1))).To(ConsistOf("Change Deployment dais-platform/controller"))
		Expect(listPlannedEvents(planAndApply("{components: {ray: {managementState: Managed, patches: null}}}", manifestsV1))).
			To(ConsistOf("Change ConfigMap dais-platform/dropped"))
	})

	It("for an object that the API server rejects", func() {
		spec := `{components: {ray: {managementState: Managed, patches: [{target: {name: helper},
		  patch: '[{"op": "add", "path": "/spec/minReadySeconds", "value": -1}]'}]}}}`
		Expect(planAndApply(spec, manifestsV1).Components).To(ConsistOf(HaveField("Message", containSubstrings("spec.minReadySeconds"))))
		applySpecAndWait(managedRaySpec)
	})

	It("for a change to Unmanaged and back", func() {
		Expect(listPlannedEvents(planAndApply("{components: {ray: {managementState: Unmanaged}}}", manifestsV1))).To(HaveLen(5))
		runKubectl("delete", "configmap", "dropped", "-n", "dais-platform")
		Expect(listPlannedEvents(planAndApply(managedRaySpec, manifestsV1))).To(ContainElement("Create ConfigMap dais-platform/dropped"))
	})

	It("for a removal that a custom resource blocks", func() {
		applyManifest(widgetManifest)
		Expect(planAndApply("{}", manifestsV1).Components).To(ConsistOf(HaveField("Message", containSubstrings("Widget default/mine"))))
		Expect(runDaisWithSpec("{}", "plan", manifestsV1).Stdout).To(HaveSuffix("Plan: ray is blocked.\n"))
		applySpecAndWait(managedRaySpec)
	})

	It("for an upgrade that would lose data", func() {
		actualPlan := verifyPlan(func() commandResult { return runDais("plan", manifestsV2, "-o", "json") }, func() {
			operator.Stop()
			operator = startOperator(manifestsV2)
		})
		Expect(actualPlan.Components).To(ConsistOf(HaveField("Message", containSubstrings("widgets.example.com", "size"))))
		operator.Stop()
		operator = startOperator(manifestsV1)
		Eventually(func() int { return runDais("status").ExitCode }).Should(BeZero())
		runKubectl("delete", "widget", "mine")
	})

	It("for an upgrade, and shows no value of a Secret", func() {
		text := runDais("plan", manifestsV2).expectSuccess()
		Expect(text).To(containSubstrings("ray: Managed, v1 to v2", "+ create    ServiceAccount dais-platform/added",
			"-  level: low", "+  level: high",
			"~ update    Deployment dais-platform/controller, and restart its pods", "± recreate  Deployment dais-platform/helper",
			"+      tier: back", "- delete    ConfigMap dais-platform/dropped", "= keep      PersistentVolumeClaim dais-platform/data",
			"+  token: (hidden, new)", "   constant: (hidden)"))
		for _, value := range []string{"first-secret-value", "second-secret-value", "constant-secret-value"} {
			Expect(text).NotTo(Or(containSubstrings(value), containSubstrings(base64.StdEncoding.EncodeToString([]byte(value)))))
		}
		verifyPlan(func() commandResult { return runDais("plan", manifestsV2, "-o", "json") }, func() {
			operator.Stop()
			operator = startOperator(manifestsV2)
		})
	})

	It("for a removal", func() {
		Expect(listPlannedEvents(planAndApply("{}", manifestsV2))).To(HaveLen(5))
	})

	It("and rejects a change to an immutable field", func() {
		Expect(runDaisWithSpec("{applicationsNamespace: elsewhere}", "plan")).To(failWithError("spec.applicationsNamespace", "immutable"))
	})

	It("for a change of only the proxy's password, which it does not show", func() {
		const specFormat = `{proxy: {httpProxy: "http://me:%s@proxy.test"}, components: {ray: {managementState: Managed}}}`
		applySpecAndWait(fmt.Sprintf(specFormat, "hunter2"))
		Expect(runDaisWithSpec(fmt.Sprintf(specFormat, "hunter2"), "plan", manifestsV2).expectSuccess()).
			NotTo(containSubstrings("dais-ray-proxy"))
		Expect(runDaisWithSpec(fmt.Sprintf(specFormat, "hunter3"), "plan", manifestsV2).expectSuccess()).
			To(And(containSubstrings("Secret dais-platform/dais-ray-proxy"), Not(containSubstrings("hunter"))))
	})

	It("and renders with the operator's proxy variables", func() {
		applySpecAndWait(managedRaySpec)
		runKubectl("set", "env", "deployment/dais", "-n", "dais-system", "HTTPS_PROXY=http://proxy.example.com:3128")
		Expect(runDais("plan", manifestsV2).expectSuccess()).To(containSubstrings("value: http://proxy.example.com:3128"))

		runKubectl("create", "secret", "generic", "proxy", "-n", "dais-system",
			"--from-literal=HTTPS_PROXY=http://me:hunter2@proxy.example.com")
		runKubectl("set", "env", "deployment/dais", "-n", "dais-system", "--from=secret/proxy")
		Expect(runDais("plan", manifestsV2).expectSuccess()).
			To(And(containSubstrings("+ create    Secret dais-platform/dais-ray-proxy"), Not(containSubstrings("hunter2"))))

		runKubectl("create", "configmap", "no-proxy", "-n", "dais-system", "--from-literal=PROXY=.corp.example.com")
		runKubectl("patch", "deployment/dais", "-n", "dais-system", "-p",
			`{"spec": {"template": {"spec": {"containers": [{"name": "manager",
			  "envFrom": [{"prefix": "NO_", "configMapRef": {"name": "no-proxy"}}]}]}}}}`)
		Expect(runDais("plan", manifestsV2).expectSuccess()).To(containSubstrings("value: .corp.example.com,"))
	})
})

var _ = Describe("dais plan on the built-in components", Ordered, func() {
	BeforeAll(startCluster)

	It("predicts the installation of all components, one as a dependency, and their removal", func() {
		startOperator()
		specWithoutJobSet := strings.Replace(allComponentsSpec,
			"jobset: &on {managementState: Managed}, kserve: *on", "kserve: &on {managementState: Managed}", 1)
		Expect(planAndApply(specWithoutJobSet).Components).
			To(ContainElement(And(HaveField("Key", "jobset"), HaveField("RequiredBy", ConsistOf("trainer")))))
		Expect(runDais("plan").expectSuccess()).To(HaveSuffix("Plan: no changes.\n"))
		planAndApply("{}")
	})
})
