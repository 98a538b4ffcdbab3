package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/dais-platform/dais/config"
	"github.com/dais-platform/dais/hack/generate/componentapi"
	"github.com/dais-platform/dais/internal/validation"
	"github.com/dais-platform/dais/pkg/object"
)

const (
	targetComponentCount = 25
	// reservedEntrySize is the space in each entry for the planned fields version, rollback and source.
	reservedEntrySize = 700
	// extensionsKey simulates the planned spec.extensions, which has one more copy of the common fields.
	extensionsKey = "extensions"
)

// buildPlatformCRD extends the generated CRD to componentCount components plus extensionsKey, before size reduction.
// Every third synthetic component has Kueue's options, and every eighth has a dependency rule.
func buildPlatformCRD(t *testing.T, componentCount int) (*apiextensionsv1.CustomResourceDefinition, []componentapi.Definition) {
	t.Helper()
	g := NewWithT(t)
	definitions, err := componentapi.LoadDefinitions(os.DirFS("../.."))
	g.Expect(err).NotTo(HaveOccurred())
	data, err := config.FS.ReadFile("crd/datascienceclusters.platform.dais.dev.yaml")
	g.Expect(err).NotTo(HaveOccurred())
	crd := &apiextensionsv1.CustomResourceDefinition{}
	g.Expect(yaml.Unmarshal(data, crd)).To(Succeed())

	specFields := getRootSchema(crd).Properties["spec"].Properties
	componentsSchema, entrySchemas := specFields["components"], getEntrySchemas(crd)
	addEntry := func(key, templateKey string) {
		entrySchemas[key] = *new(entrySchemas[templateKey]).DeepCopy()
		definitions = append(definitions, componentapi.Definition{Key: key})
	}
	for number := len(definitions) + 1; number <= componentCount; number++ {
		key, templateKey := fmt.Sprint("component", number), "ray"
		if number%3 == 0 {
			templateKey = "kueue"
		}
		addEntry(key, templateKey)
		if number%8 == 0 {
			rule := componentsSchema.XValidations[0]
			rule.Rule, rule.Message = strings.ReplaceAll(rule.Rule, "trainer", key), strings.ReplaceAll(rule.Message, "trainer", key)
			componentsSchema.XValidations = append(componentsSchema.XValidations, rule)
		}
	}
	addEntry(extensionsKey, "ray")
	specFields["components"] = componentsSchema
	for _, entrySchema := range entrySchemas {
		// Size reduction never removes a pattern.
		patternLength := reservedEntrySize - len(`"reserved":{"type":"string","pattern":""},`)
		entrySchema.Properties["reserved"] = jsonSchema{Type: "string", Pattern: strings.Repeat("x", patternLength)}
	}
	return crd, definitions
}

func TestPlatformCRDFitsClientSideApply(t *testing.T) {
	for _, componentCount := range []int{14, 20, targetComponentCount} {
		t.Run(fmt.Sprint(componentCount, " components"), func(t *testing.T) {
			g := NewWithT(t)
			crd, definitions := buildPlatformCRD(t, componentCount)
			g.Expect(reduceCRDSize(crd, definitions)).To(Succeed())
			data, err := json.Marshal(newCRDManifest(crd))
			g.Expect(err).NotTo(HaveOccurred())
			t.Logf("%d bytes", len(data))
			g.Expect(len(data)).To(BeNumerically("<", 256<<10))
			for key, entrySchema := range getEntrySchemas(crd) {
				g.Expect(entrySchema.Description).NotTo(BeEmpty(), key)
				g.Expect(entrySchema.Properties["managementState"].Description).To(ContainSubstring("pauses Dais"), key)
			}
		})
	}
}

func TestReduceCRDSizeRejectsOversizedCRD(t *testing.T) {
	NewWithT(t).Expect(reduceCRDSize(buildPlatformCRD(t, 40))).To(MatchError(ContainSubstring("exceeds the limit")))
}

func TestReduceCRDSizeChangesOnlyDescriptionsOfFullSchemas(t *testing.T) {
	g := NewWithT(t)
	crd, definitions := buildPlatformCRD(t, targetComponentCount)
	originalCRD := crd.DeepCopy()
	g.Expect(reduceCRDSize(crd, definitions)).To(Succeed())
	for _, rootSchema := range []*jsonSchema{getRootSchema(crd), getRootSchema(originalCRD)} {
		walkSchema(rootSchema, nil, func(schema *jsonSchema, _ []string) { schema.Description = "" })
	}
	for _, definition := range definitions {
		if definition.FullSchema {
			g.Expect(getEntrySchemas(crd)[definition.Key]).To(Equal(getEntrySchemas(originalCRD)[definition.Key]), definition.Key)
		}
	}
}

func TestReducedCRDReportsInvalidFields(t *testing.T) {
	crd, definitions := buildPlatformCRD(t, targetComponentCount)
	NewWithT(t).Expect(reduceCRDSize(crd, definitions)).To(Succeed())
	validator, err := validation.NewValidator(crd)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())

	const manifestFormat = "{apiVersion: platform.dais.dev/v1, kind: DataScienceCluster, metadata: {name: default-dsc}, " +
		"spec: {components: {%s: {managementState: Managed, workloads: [{name: a, %s}]}}}}"
	const nodePreference = "affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {%s}}]}}"
	const podAntiAffinity = "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{%s}]}}"
	for _, test := range []struct{ name, key, workloadFields, expectedError string }{
		{"valid node affinity", "component25", fmt.Sprintf(nodePreference, "matchFields: []"), ""},
		{"valid quantities", "component25", "containers: [{name: a, resources: {limits: {cpu: 1, memory: 1Gi}}}]", ""},
		{"valid pod anti-affinity", "ray", fmt.Sprintf(podAntiAffinity, "topologyKey: a"), ""},
		{"unknown key", "component26", "", "spec.components.component26: Forbidden: unknown field"},
		{"unknown workload field", "component25", "replicaz: 1", "component25.workloads[0].replicaz: Forbidden: unknown field"},
		{"unknown node affinity field", "component25", fmt.Sprintf(nodePreference, "matchField: []"), "[0].preference.matchField: Forbidden"},
		{"unknown pod anti-affinity field", "ray", fmt.Sprintf(podAntiAffinity, "topologyKei: a"), "[0].topologyKei: Forbidden"},
		{"pod anti-affinity without fullSchema", "component25", fmt.Sprintf(podAntiAffinity, ""), "affinity.podAntiAffinity: Forbidden"},
		{"invalid type", "component25", fmt.Sprintf(nodePreference, "matchFields: a"), "preference.matchFields: Invalid value"},
		{"invalid quantity type", "component25", "containers: [{name: a, resources: {limits: {cpu: true}}}]", "limits.cpu: Invalid value"},
	} {
		t.Run(test.name, func(t *testing.T) {
			g := NewWithT(t)
			var manifest object.Fields
			g.Expect(yaml.Unmarshal(fmt.Appendf(nil, manifestFormat, test.key, test.workloadFields), &manifest)).To(Succeed())
			_, err := validator.ValidateManifest(t.Context(), manifest, nil)
			if test.expectedError == "" {
				g.Expect(err).NotTo(HaveOccurred())
			} else {
				g.Expect(err).To(MatchError(ContainSubstring(test.expectedError)))
			}
		})
	}
}
