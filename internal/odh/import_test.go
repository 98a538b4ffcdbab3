package odh_test

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"github.com/dais-platform/dais/internal/odh"
	"github.com/dais-platform/dais/pkg/manifestfile"
)

func TestImport(t *testing.T) {
	for name, test := range map[string]struct {
		files        []string
		expectedSpec string
		// expectedWarnings has one substring per warning.
		expectedWarnings []string
	}{
		"v1, with retired components and empty component entries": {
			files: []string{"testdata/v1.yaml", "testdata/initialization.yaml"},
			expectedSpec: `{components: {ray: {managementState: Managed},
			  kserve: {managementState: Managed, rawDeploymentServiceConfig: Headed}, workbenches: {managementState: Removed}}}`,
			expectedWarnings: []string{
				"applicationsNamespace: not carried over: uninstalling Open Data Hub", "will run in dais-platform",
				"spec.monitoring: not", "customCABundle: not carried over: Dais reads certificates from a ConfigMap",
				"trustedCABundle.managementState: not",
				"metadata.name: changed", "metadata.namespace: not", "metadata.labels.team: not", "codeflare: not",
				"dashboard: not carried over: it was Removed", "ray.devFlags: not", "kserve.serving: not",
				"workbenches: has no managementState", "workbenchNamespace: not",
			},
		},
		"v2, as kubectl get prints it": {
			files: []string{"testdata/v2-list.json"},
			expectedSpec: `{components: {kueue: {managementState: Unmanaged, defaultLocalQueueName: team},
			  mlflow: {managementState: Managed}, trainer: {managementState: Managed}}}`,
			expectedWarnings: []string{
				"applicationsNamespace: not carried over: uninstalling Open Data Hub", "will run in dais-platform",
				"items[2]: ConfigMap other", "creates no default queues", "defaultClusterQueueName: not carried over: with it",
				"becomes mlflow", "installs JobSet", "trainer.futureSetting: not carried over: Dais has no such setting",
			},
		},
		"v3, with nested management states": {
			files: []string{"testdata/v3.yaml"},
			expectedSpec: `{components: {kserve: {managementState: Managed, rawDeploymentServiceConfig: Headless},
			  kueue: {managementState: Removed, defaultLocalQueueName: research}, sparkoperator: {managementState: Managed},
			  workbenches: {managementState: Managed}}}`,
			expectedWarnings: []string{
				"will run in dais-platform", "aiHub: not carried over: Dais has no such component; mlflow",
				"aigateway: not carried over: Dais", "dashboard: not carried over: Dais", "data: not carried over: it was Removed",
				"databaseservice: not carried over: it was Removed", "kserve.modelCache: not", "ogx: not", "workbenchesV2: not",
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			objects, err := manifestfile.ReadObjects(nil, test.files...)
			g.Expect(err).NotTo(HaveOccurred())
			manifest, warnings, err := odh.Import(t.Context(), objects)
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(yaml.Marshal(manifest["spec"])).To(MatchYAML(test.expectedSpec))
			var matchers []OmegaMatcher
			for _, substring := range test.expectedWarnings {
				matchers = append(matchers, ContainSubstring(substring))
			}
			g.Expect(warnings).To(ConsistOf(matchers))
		})
	}
}

func TestImportAvoidsOpenDataHubNamespaces(t *testing.T) {
	const header = "apiVersion: dscinitialization.opendatahub.io/v2\nkind: DSCInitialization\nspec: "
	for spec, expectedNamespace := range map[string]string{
		"{applicationsNamespace: dais-platform}":                                           "dais-platform-2",
		"{applicationsNamespace: dais-platform-2, monitoring: {namespace: dais-platform}}": "dais-platform-3",
	} {
		g := NewWithT(t)
		objects, err := manifestfile.ReadObjects(strings.NewReader(header+spec), "-")
		g.Expect(err).NotTo(HaveOccurred())
		manifest, warnings, err := odh.Import(t.Context(), objects)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(manifest["spec"]).To(HaveKeyWithValue("applicationsNamespace", expectedNamespace))
		g.Expect(warnings).To(ContainElement(ContainSubstring("will run in " + expectedNamespace + ",")))
	}
}

func TestImportErrors(t *testing.T) {
	const header = "apiVersion: datasciencecluster.opendatahub.io/v1\nkind: DataScienceCluster\n"
	for input, expectedError := range map[string]string{
		"{apiVersion: v1, kind: ConfigMap}":                                          "neither",
		"{apiVersion: v1, kind: datasciencecluster}":                                 `they contain: kind "datasciencecluster" in "v1"`,
		header + "---\n" + header:                                                    "stdin:1 and stdin:4",
		strings.Replace(header, "/v1", "/v4", 1):                                     "v4 is not a version",
		"{apiVersion: dscinitialization.opendatahub.io/v3, kind: DSCInitialization}": "v3 is not a version",
		header + "spec: {components: [ray]}":                                         "spec.components must be a mapping",
		header + "spec: {components: {ray: Managed}}":                                "spec.components.ray must be a mapping",
		header + "spec: {components: {ray: {managementState: Force}}}":               `ray.managementState is "Force"`,
	} {
		g := NewWithT(t)
		objects, err := manifestfile.ReadObjects(strings.NewReader(input), "-")
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(odh.Import(t.Context(), objects)).Error().To(MatchError(ContainSubstring(expectedError)))
	}
}
