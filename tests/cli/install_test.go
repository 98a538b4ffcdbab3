package cli_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/dais-platform/dais/tests/cluster/controlplane"
)

const imageFlag = "--image=example.com/dais:v1"

var _ = Describe("dais install", Ordered, func() {
	BeforeAll(func() { startControlPlane(controlplane.Options{}) })
	// Only the stored revisions in the operator's namespace belong to the platform.
	retainOperator := HaveField("Stdout", Not(MatchRegexp(`dais-system/dais\n`)))

	It("does not modify an empty cluster with invalid flags or read-only commands", func() {
		Expect(runDais("install")).To(failWithError(`"image"`))
		Expect(runDais("install", "--image=No Image")).To(failWithError("not the name of an image"))
		Expect(runDais("install", imageFlag, "--replicas=0")).To(failWithError("--replicas"))
		Expect(runDais("install", imageFlag, "--manifests=/manifests", "--manifests-volume={typo: {}}")).To(failWithError("typo"))
		Expect(runDais("install", imageFlag, "--manifests-volume={emptyDir: {}}")).To(failWithError("absolute path"))
		Expect(runDais("install", imageFlag, "--dry-run").expectSuccess()).
			To(containSubstrings("kind: CustomResourceDefinition", "image: example.com/dais:v1"))
		Expect(runDais("status")).To(reportNotReady("dais install"))
		Expect(runDaisWithSpec(managedRaySpec, "plan").expectSuccess()).
			To(containSubstrings("+ create    Deployment dais-platform/kuberay-operator"))
		Expect(runDais("uninstall")).To(And(HaveField("ExitCode", 0), HaveField("Stderr", containSubstrings("nothing to delete"))))
		Expect(runKubectl("get", "crd", "-o", "name")).To(BeEmpty())
	})

	It("reports why the operator does not become ready", func() {
		simulatePullFailures()
		Eventually(func() commandResult { return runDais("install", "--image=example.com/dais:missing", "--timeout=2s") }).
			Should(failWithError("timed out after", "example.com/dais:missing"))
	})

	It("installs a functioning operator from the embedded manifests", func() {
		Expect(runDais("install", imageFlag).expectSuccess()).To(containSubstrings("Deployment dais-system/dais applied"))
		Expect(runKubectl("get", "pods", "-n", "dais-system", "-o", "jsonpath={..image}")).To(containSubstrings("example.com/dais:v1"))
		startOperator()
		applySpecAndWait(managedRaySpec)
		// The API server's admission plugins discover new CRDs only every 30 seconds.
		Expect(runKubectl("get", "events.events.k8s.io", "-o", "jsonpath={..reason}")).
			To(And(containSubstrings("Progressing"), Not(containSubstrings("PermissionDenied")), Not(containSubstrings("ObjectRejected"))))
	})

	It("keeps the replicas, added flags and --manifests with its volumes, unless a flag sets them", func() {
		runInstall := func(flags ...string) string {
			runDais(append([]string{"install", imageFlag, "--wait=false"}, flags...)...).expectSuccess()
			return runKubectl("get", "deployment/dais", "-n", "dais-system", "-o",
				"jsonpath=replicas={.spec.replicas} {.spec..args} {.spec..volumeMounts} {.spec..volumes}")
		}
		configured := runInstall("--replicas=2", "--manifests=/manifests",
			"--manifests-volume=persistentVolumeClaim: {claimName: custom}")
		Expect(configured).To(containSubstrings("replicas=2", "--manifests=/manifests", `"mountPath":"/manifests"`, `"claimName":"custom"`))
		Expect(runInstall()).To(Equal(configured))
		Expect(runInstall("--replicas=1", "--manifests=")).To(And(containSubstrings("replicas=1"), Not(containSubstrings("manifests"))))

		runKubectl("patch", "deployment/dais", "-n", "dais-system", "-p", `{"spec": {"replicas": 3, "template": {"spec": {
		  "volumes": [{"name": "ray", "configMap": {"name": "ray"}}],
		  "containers": [{"name": "manager", "args": ["manager", "--leader-elect", "-v", "2", "--manifests", "/custom"],
		    "volumeMounts": [{"name": "ray", "mountPath": "/custom/ray"}]}]}}}}`)
		Expect(runInstall()).
			To(containSubstrings("replicas=3", `"-v","2","--manifests=/custom"`, "/custom/ray", `"configMap"`, "--metrics-bind"))
	})

	It("does not modify an operator that OLM v1 manages", func() {
		runKubectl("label", "deployment/dais", "-n", "dais-system",
			"olm.operatorframework.io/owner-kind=ClusterExtension", "olm.operatorframework.io/owner-name=platform")
		Expect(runDais("install", imageFlag)).To(failWithError("OLM", "ClusterExtension platform"))
		Expect(runDais("uninstall", "--dry-run")).
			To(And(retainOperator, HaveField("Stderr", containSubstrings("delete the ClusterExtension"))))
	})

	It("does not modify an operator that OLM manages", func() {
		runKubectl("label", "deployment/dais", "-n", "dais-system", "olm.owner=dais.v0.1.0")
		Expect(runDais("install", imageFlag)).To(failWithError("OLM", "dais.v0.1.0"))
		Expect(runDais("uninstall", "--dry-run")).
			To(And(retainOperator, HaveField("Stderr", containSubstrings("Subscription"))))
	})
})
