package object_test

import (
	"errors"
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"github.com/dais-platform/dais/pkg/object"
)

func newCRD(g Gomega, schema string, loadErr error) object.Object {
	crds, err := object.DecodeManifest([]byte(formatCRD(`"reference"`)))
	g.Expect(err).NotTo(HaveOccurred())
	crds[0].LoadSchema = func(string) ([]byte, error) { return []byte(schema), loadErr }
	return crds[0]
}

func formatCRD(schema string) string {
	return `{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "a"},
		"spec": {"versions": [{"name": "v1", "schema": {"openAPIV3Schema": ` + schema + `}}, {"name": "v2"}]}}`
}

func TestMarshalManifestIncludesSchemas(t *testing.T) {
	for name, schema := range map[string]string{
		"empty collections":  `{"a": {}, "b": [], "c": [{}, []]}`,
		"nested collections": `{"a": [[1, [2, 3]], {"b": [{"c": {"d": 1}, "e": 2}], "f": null}], "g": true}`,
		"numbers":            `{"a": [0, -1, 1.5, 1e+21, 1e-7, 9223372036854775807]}`,
		"ambiguous strings":  `{"y": ["", "No", "null", "~", "1", "0x1", "1e3", ".inf", "2024-01-01", "a: b", "a #b", "-", " a"], "<<": {}}`,
		"escapes":            `{"a\nb": "\"\\\/\t\r\u0000\u007f\u0085\u2028\ufeff\ud83d\ude00é<&>\n---\n"}`,
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			crd := newCRD(g, schema, nil)
			g.Expect(crd.MarshalManifest()).To(MatchJSON(formatCRD(schema)))
			data, err := crd.MarshalManifestYAML()
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(yaml.YAMLToJSON(data)).To(MatchJSON(formatCRD(schema)))
			g.Expect(crd.Content).To(Equal(newCRD(g, schema, nil).Content), "Content must not be modified")
		})
	}
}

func TestWithContentDropsSchemaLoader(t *testing.T) {
	g := NewWithT(t)
	loadErr := errors.New("read failed")
	crd := newCRD(g, "", loadErr)
	g.Expect(crd.MarshalManifest()).Error().To(MatchError(loadErr))
	g.Expect(crd.WithContent(crd.Content).MarshalManifest()).To(MatchJSON(formatCRD(`"reference"`)))
}
