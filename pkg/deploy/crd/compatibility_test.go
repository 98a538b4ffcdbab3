package crd_test

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"

	"github.com/dais-platform/dais/pkg/deploy/crd"
)

func parseDefinition(t *testing.T, specSchema, versionSuffix string) *crd.Definition {
	var definition crd.Definition
	manifest := `{status: {storedVersions: [v1]}, spec: {versions: [
 {storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: ` + specSchema + `}}}, ` + versionSuffix + `}}`
	NewWithT(t).Expect(yaml.UnmarshalStrict([]byte(manifest), &definition)).To(Succeed())
	return &definition
}

func TestFindBreakingChanges(t *testing.T) {
	newListSchema := func(items string) string { return "{type: array, items: " + items + "}" }
	newMapSchema := func(values string) string { return "{type: object, additionalProperties: " + values + "}" }
	const (
		v1, v2          = "name: v1}]", "name: v2}]"
		v2WithWebhook   = "name: v2}], conversion: {strategy: Webhook}"
		oneField, empty = "{type: object, properties: {a: {type: integer}}}", "{type: object}"
		freeForm        = "{type: object, x-kubernetes-preserve-unknown-fields: true}"
	)
	for _, test := range []struct{ name, oldSchema, newSchema, newVersion, expectedChange string }{
		{"added field", empty, oneField, v1, ""},
		{"wider type", "{type: integer}", "{x-kubernetes-int-or-string: true}", v1, ""},
		{"schema becomes free-form", oneField, freeForm, v1, ""},
		{"renamed version with the same schema", oneField, oneField, v2, ""},
		{"removed field", oneField, empty, v1, ".spec.a is removed"},
		{"removed field in a list", newListSchema(oneField), newListSchema(empty), v1, ".spec[].a is removed"},
		{"removed field in a map", newMapSchema(oneField), newMapSchema(empty), v1, ".spec.*.a is removed"},
		{"removed field in a new version without a webhook", oneField, empty, v2, ".spec.a is removed"},
		{"free-form content gets a schema", freeForm, oneField, v1, ".spec.* is no longer free-form"},
		{"narrower type", "{type: number}", "{type: integer}", v1, ".spec changes from number to integer"},
		{
			"dropped version with a webhook", oneField, oneField, v2WithWebhook,
			"stored version v1 is dropped, and only an earlier release can convert it",
		},
	} {
		var changes []string
		oldCRD, newCRD := parseDefinition(t, test.oldSchema, v1), parseDefinition(t, test.newSchema, test.newVersion)
		for _, change := range crd.FindBreakingChanges(oldCRD, newCRD) {
			changes = append(changes, change.Description)
		}
		NewWithT(t).Expect(strings.Join(changes, ";")).To(Equal(test.expectedChange), test.name)
	}
}

func TestListAffectingChanges(t *testing.T) {
	const (
		twoFields = "{type: object, properties: {a: {type: integer}, b: {type: string, default: auto}}}"
		oneField  = "{type: object, properties: {a: {type: integer}}}"
		freeForm  = "{type: object, x-kubernetes-preserve-unknown-fields: true}"
		oldList   = "{type: array, items: " + twoFields + "}"
		newList   = "{type: array, items: " + oneField + "}"
	)
	for _, test := range []struct{ name, oldSchema, newSchema, storedSpec, expectedChange string }{
		{"removed field that is unset", twoFields, oneField, "{a: 1}", ""},
		{"removed field that has its default", twoFields, oneField, "{b: auto}", ""},
		{"removed field that is set", twoFields, oneField, "{b: manual}", ".spec.b is removed"},
		{"removed field in no list item", oldList, newList, "[{a: 1}, {a: 2}]", ""},
		{"removed field in one list item", oldList, newList, "[{a: 1}, {b: manual}]", ".spec[].b is removed"},
		{"narrower type that the value has", "{type: number}", "{type: integer}", "2", ""},
		{"narrower type that the value lacks", "{type: number}", "{type: integer}", "2.5", ".spec changes from number to integer"},
		{"free-form content that fits the schema", freeForm, oneField, "{a: 1}", ""},
		{"free-form content that is pruned", freeForm, oneField, "{c: 1}", ".spec.* is no longer free-form"},
	} {
		g := NewWithT(t)
		var content map[string]any
		g.Expect(utilyaml.Unmarshal([]byte("spec: "+test.storedSpec), &content)).To(Succeed())
		changes := crd.FindBreakingChanges(parseDefinition(t, test.oldSchema, "name: v1}]"), parseDefinition(t, test.newSchema, "name: v1}]"))
		g.Expect(strings.Join(crd.ListAffectingChanges(changes, content), ";")).To(Equal(test.expectedChange), test.name)
	}
}
