package cli_test

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/dais-platform/dais/pkg/object"
)

var _ = Describe("With no cluster", func() {
	It("dais render prints the namespace once, and is deterministic", func() {
		rendered := runDaisWithSpec(allComponentsSpec, "render").expectSuccess()
		Expect(rendered).To(HavePrefix("---\napiVersion: v1\nkind: Namespace\n"))
		Expect(strings.Count(rendered, "\nkind: Namespace\n")).To(Equal(1))
		Expect(object.ComputeDigest(runDaisWithSpec(allComponentsSpec, "render").expectSuccess())).To(Equal(object.ComputeDigest(rendered)))
	})

	It("dais render names the invalid setting, and prints nothing", func() {
		Expect(runDaisWithSpec("{components: {ray: {managementState: Managed, workloads: [{name: absent}]}}}", "render")).
			To(And(failWithError("spec.components.ray", "absent", "kuberay-operator"), HaveField("Stdout", BeEmpty())))
	})

	DescribeTable("dais render reports why a file is invalid",
		func(content, expectedError string) {
			Expect(runCommand(content, binaryPath, "render", "-f", "-")).To(failWithError(expectedError))
		},
		Entry("another kind", widgetManifest, "there is no DataScienceCluster"),
		Entry("two DataScienceClusters", buildDSCManifest("{}")+"---\n"+buildDSCManifest("{}"), "stdin:1 and stdin:6"),
		Entry("another version", strings.Replace(buildDSCManifest("{}"), "/v1", "/v2", 1), "apiVersion must be platform.dais.dev/v1"),
		Entry("Open Data Hub's Kind", "{apiVersion: datasciencecluster.opendatahub.io/v2, kind: DataScienceCluster}", "dais import"),
		Entry("a file over the size limit", strings.Repeat("# padding\n", 1<<20), "larger than the limit"),
	)

	It("dais images lists each image that is rendered, and maps it to its mirror", func() {
		images := strings.Fields(runDais("images").expectSuccess())
		imagePattern := regexp.MustCompile(`(?m)^[ -]+image: (\S+)$`)
		for _, match := range imagePattern.FindAllStringSubmatch(runDaisWithSpec(allComponentsSpec, "render").expectSuccess(), -1) {
			Expect(images).To(ContainElement(match[1]))
		}
		mappingResult := runDaisWithSpec(`{images: {mirrors: [{from: example.com, to: mirror.test/m}]},
		  components: {ray: {managementState: Managed,
		  patches: [{target: {kind: Deployment}, patch: 'spec: {template: {spec: {initContainers: [{name: a, image: example.com/init}]}}}'}],
		  workloads: [{name: helper, containers: [{name: helper, image: 'other.test/helper:v2'}]}]}}}`, "images", manifestsV1, "-o", "mapping")
		Expect(mappingResult.expectSuccess()).
			To(Equal("example.com/controller:v1=mirror.test/m/controller:v1\nexample.com/init=mirror.test/m/init\n"))
		Expect(mappingResult.Stderr).To(containSubstrings("other.test/helper:v2"))
		Expect(runDais("images", "-o", "mapping")).To(failWithError("requires -f"))
	})

	It("dais render and dais images accept a proxy URL with credentials", func() {
		const spec = `{proxy: {httpProxy: "http://me:hunter2@proxy.test"}, components: {ray: {managementState: Managed}}}`
		Expect(runDaisWithSpec(spec, "render", manifestsV1).expectSuccess()).
			To(containSubstrings("HTTP_PROXY: " + base64.StdEncoding.EncodeToString([]byte("http://me:hunter2@proxy.test"))))
		Expect(runDaisWithSpec(spec, "images", manifestsV1).expectSuccess()).To(containSubstrings("example.com/controller:v1"))
	})

	It("a command that requires a cluster reports that none is configured", func() {
		Expect(runDais("status")).To(failWithError("no cluster is configured"))
	})

	It("the binary is a kubectl plugin, and completes its flags", func() {
		pluginPath := filepath.Join(GinkgoT().TempDir(), "kubectl-dais")
		Expect(os.Symlink(binaryPath, pluginPath)).To(Succeed())
		Expect(runCommand("", pluginPath, "plan", "--help").expectSuccess()).To(containSubstrings("kubectl dais plan"))
		Expect(runDais("__complete", "plan", "-o", "").expectSuccess()).To(HavePrefix("text\njson\nyaml\n"))
		Expect(runDais("plan", "-o", "xml")).To(failWithError("one of text, json, yaml"))
	})
})

var _ = Describe("Compared with the API server", Ordered, ContinueOnFailure, func() {
	BeforeAll(startCluster)

	DescribeTable("render and plan reject the manifests that it rejects",
		func(manifest string, expectedErrors ...string) {
			Expect(runCommand(manifest, controlPlane.Kubectl, "create", "--dry-run=server", "-f", "-")).To(failWithError(expectedErrors[0]))
			Expect(runCommand(manifest, binaryPath, "render", "-f", "-")).To(failWithError(expectedErrors...))
			Expect(runCommand(manifest, binaryPath, "plan", "-f", "-")).To(failWithError(expectedErrors...))
		},
		Entry("a misspelt state", buildDSCManifest("{components: {ray: {managementState: managed}}}"),
			"spec.components.ray.managementState", `"Managed", "Unmanaged", "Removed"`),
		Entry("a misspelt key", buildDSCManifest("{components: {rya: {}}}"), "spec.components.rya", "mlflow, ray, sparkoperator"),
		Entry("a misspelt key in a list", buildDSCManifest("{images: {mirrors: [{from: a, too: b}]}}"),
			"spec.images.mirrors[0].too", "from, to"),
		Entry("settings with no state", buildDSCManifest("{components: {ray: {adoptExisting: true}}}"),
			"add managementState", "spec.components.ray"),
		Entry("a dependency that is Removed",
			buildDSCManifest("{components: {trainer: {managementState: Managed}, jobset: {managementState: Removed}}}"),
			"trainer needs jobset"),
		Entry("a wrong type", buildDSCManifest("{components: {ray: {managementState: Managed, workloads: [{name: a, replicas: two}]}}}"),
			"workloads[0].replicas", "integer"),
		Entry("a duplicate name", buildDSCManifest("{components: {ray: {managementState: Managed, workloads: [{name: a}, {name: a}]}}}"),
			"Duplicate value"),
		Entry("a list over its length limit",
			buildDSCManifest("{scheduling: {tolerations: ["+strings.Repeat("{key: a},", 65)+"]}}"), "at most 64"),
		Entry("another name", strings.Replace(buildDSCManifest("{}"), "default-dsc", "mine", 1), "its name must be default-dsc"),
		Entry("an invalid label", strings.Replace(buildDSCManifest("{}"), "name:", "labels: {a: 'b c'}, name:", 1), "metadata.labels"),
	)

	DescribeTable("render accepts the manifests that it accepts",
		func(manifest string) {
			runCommand(manifest, controlPlane.Kubectl, "create", "--dry-run=server", "-f", "-").expectSuccess()
			runCommand(manifest, binaryPath, "render", manifestsV1, "-f", "-").expectSuccess()
		},
		Entry("no spec", buildDSCManifest("")),
		Entry("empty and null component entries", buildDSCManifest("{components: {ray: {}, kueue: null}, proxy: {}}")),
		Entry("YAML 1.1's yes", buildDSCManifest("{components: {ray: {managementState: Managed, adoptExisting: yes}}}")),
		Entry("a namespace and a status",
			strings.Replace(buildDSCManifest(managedRaySpec), "name:", "namespace: default, name:", 1)+"status: {phase: Ready}\n"),
	)

	It("the output of dais import is accepted", func() {
		for _, files := range [][]string{{"v1.yaml"}, {"v2-list.json"}, {"initialization.yaml"}, {"v1.yaml", "initialization.yaml"}} {
			args := []string{"import", "-f"}
			for _, file := range files {
				args = append(args, filepath.Join("../../internal/odh/testdata", file))
			}
			importResult := runDais(args...)
			Expect(importResult.Stderr).To(containSubstrings("not carried over"))
			runCommand(importResult.expectSuccess(), controlPlane.Kubectl, "apply", "--dry-run=server", "-f", "-").expectSuccess()
		}
	})

	It("the output of dais render equals the objects that the operator applies", func() {
		startOperator()
		applySpecAndWait(managedRaySpec)
		appliedObjects := takeSnapshot()
		rendered := decodeJSON[unstructured.UnstructuredList](runDaisWithSpec(managedRaySpec, "render", "-o", "json").expectSuccess())
		Expect(rendered.Items).To(HaveLen(len(appliedObjects)))
		for _, item := range rendered.Items {
			Expect(appliedObjects).To(HaveKey(object.NewRef(&item).String()))
		}
		// An apply that differed from the operator's in any field would conflict with it.
		runCommand(runDaisWithSpec(managedRaySpec, "render").expectSuccess(),
			controlPlane.Kubectl, "apply", "--server-side", "--field-manager=other", "-f", "-").expectSuccess()
		Expect(takeSnapshot().listEventsSince(appliedObjects)).To(BeEmpty())
	})
})
