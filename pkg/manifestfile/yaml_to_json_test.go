package manifestfile_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"github.com/dais-platform/dais/pkg/manifestfile"
)

var (
	// sampleKeys are distinct after conversion to JSON.
	sampleKeys = []string{"name", "a.b/c", "on", "N", "'yes'", "0x10", "1.5", "2026-01-02", `"é\t"`, `""`}
	// sampleScalars are valid in both block and flow context.
	sampleScalars = []string{
		"text", "two words", "a<b&c", "y", "Yes", "ON", "off", "n", "yEs", "true", "FALSE", "~", "null", "Null", `"yes"`, "'1'", `""`,
		"0", "-0", "+7", "0644", "0o17", "089", "0x1F", "0b101", "-0b11", "1_000", "9007199254740993", "18446744073709551615",
		"99999999999999999999", "1.0", "1.10", ".5", "1e3", "1e-9", "6.02e+23", "1e999", "1.2.3", "12:30", "100m", "=", "<<",
		"2026-01-02", "2026-01-02T03:04:05Z", "!!str 1", "!!str yes", "!!bool yes", `!!int "3"`, "!!float 2", "!!binary aGk=", "!custom on",
		`"\u00e9\n\"\\\x01\u2028"`, `"\U0001F600"`, "'it''s'",
	}
)

// documentGenerator generates random YAML documents with anchors, aliases and merge keys.
type documentGenerator struct {
	random *rand.Rand
	// anchorCount is the number of complete mappings, which have the anchors m0, m1 and so on.
	anchorCount int
}

func (g *documentGenerator) generateValue(depth int) string {
	switch choice := g.random.IntN(10); {
	case choice == 0 && g.anchorCount > 0:
		return g.generateAlias()
	case choice < 5 || depth > 3:
		return sampleScalars[g.random.IntN(len(sampleScalars))]
	case choice == 5:
		header := []string{"|", "|-", "|+", ">", ">-"}[g.random.IntN(5)]
		return header + joinLines(depth, []string{"yes", "...", "--- # text"})
	case choice == 6:
		return fmt.Sprintf("[%s, {}, []]", sampleScalars[g.random.IntN(len(sampleScalars))])
	case choice == 7:
		return joinLines(depth, []string{"- " + g.generateValue(depth+1), "- " + g.generateValue(depth+1), "-"})
	default:
		return g.generateMapping(depth)
	}
}

func (g *documentGenerator) generateMapping(depth int) string {
	var entries []string
	mergeIndex := g.random.IntN(8)
	for i, keyIndex := range g.random.Perm(len(sampleKeys))[:1+g.random.IntN(5)] {
		if i == mergeIndex && g.anchorCount > 0 {
			mergeValues := []string{g.generateAlias(), fmt.Sprintf("[%s, %s, {name: inline}]", g.generateAlias(), g.generateAlias())}
			entries = append(entries, "<<: "+mergeValues[g.random.IntN(2)])
		}
		entries = append(entries, sampleKeys[keyIndex]+": "+g.generateValue(depth+1))
	}
	g.anchorCount++
	return fmt.Sprintf("&m%d%s", g.anchorCount-1, joinLines(depth, entries))
}

func (g *documentGenerator) generateAlias() string {
	return fmt.Sprintf("*m%d", g.random.IntN(g.anchorCount))
}

func joinLines(depth int, lines []string) string {
	separator := "\n" + strings.Repeat("  ", depth)
	return separator + strings.Join(lines, separator)
}

func TestDecodeMatchesKubectl(t *testing.T) {
	g := NewWithT(t)
	for seed := range uint64(2000) {
		generator := documentGenerator{random: rand.New(rand.NewPCG(seed, 0))}
		input := []byte(generator.generateMapping(0))
		expected, err := yaml.YAMLToJSON(input)
		g.Expect(err).NotTo(HaveOccurred(), "seed %d:\n%s", seed, input)
		documents, err := manifestfile.Decode("file", input)
		g.Expect(documents, err).To(HaveLen(1), "seed %d:\n%s", seed, input)

		// A byte comparison also covers key order and integer precision.
		var actual bytes.Buffer
		json.HTMLEscape(&actual, documents[0].JSON)
		g.Expect(actual.String()).To(Equal(string(expected)), "seed %d:\n%s", seed, input)
	}
}

// generateSchema returns an OpenAPI schema with 5^depth leaf properties.
func generateSchema(depth int) map[string]any {
	schema := map[string]any{"description": strings.Repeat("A sentence that describes the field.\n", 3), "type": "object"}
	if depth == 0 {
		schema["type"], schema["minimum"], schema["nullable"] = "integer", 1, true
		return schema
	}
	properties := map[string]any{}
	for i := range 5 {
		properties[fmt.Sprintf("field%d", i)] = generateSchema(depth - 1)
	}
	schema["properties"], schema["required"] = properties, []string{"field0"}
	return schema
}

func BenchmarkDecode(b *testing.B) {
	g := NewWithT(b)
	input, err := manifestfile.Encode(generateSchema(5))
	g.Expect(err).NotTo(HaveOccurred())
	for name, convert := range map[string]func() error{
		"manifestfile": func() error { _, err := manifestfile.Decode("file", input); return err },
		"kubectl":      func() error { _, err := yaml.YAMLToJSON(input); return err },
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(input)))
			b.ReportAllocs()
			for b.Loop() {
				NewWithT(b).Expect(convert()).To(Succeed())
			}
		})
	}
}
