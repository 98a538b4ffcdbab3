package render_test

import (
	"testing"
	"testing/fstest"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/resource"
)

type testOptions struct {
	Queue   string      `json:"queue,omitempty"`
	Count   int32       `json:"count,omitempty"`
	Enabled bool        `json:"enabled,omitempty"`
	Hosts   []string    `json:"hosts,omitempty"`
	Storage testStorage `json:"storage,omitzero"`
}

type testStorage struct {
	Class string             `json:"class"`
	Size  *resource.Quantity `json:"size,omitempty"`
}

// newOptionFiles returns a component whose only object is a Runtime with the given spec.
func newOptionFiles(spec string, pairs ...string) fstest.MapFS {
	return newFiles(append([]string{
		"objects.yaml", "{apiVersion: example.test/v1, kind: Runtime, metadata: {name: a}, spec: " + spec + "}",
		"component.yaml", "options: {queue: default, count: 1, enabled: false, hosts: [a, b], storage.class: slow, storage.size: 1Gi}",
	}, pairs...)...)
}

func TestOptionsAreSubstituted(t *testing.T) {
	files := newOptionFiles(`{hosts: "${dais:hosts}", scalars: ["${dais:count}", "${dais:enabled}", "${dais:queue}"],
		storage: "${dais:storage.class}/${dais:storage.size}"}`)
	for expected, options := range map[string]*testOptions{
		`{"hosts":["a","b"],"scalars":["1","false","default"],"storage":"slow/1Gi"}`: {},
		`{"hosts":["${dais:count}"],"scalars":["10000000","true","${dais:hosts}"],"storage":"fast/2Ti"}`: {
			Queue: "${dais:hosts}", Count: 10000000, Enabled: true, Hosts: []string{"${dais:count}"},
			Storage: testStorage{Class: "fast", Size: new(resource.MustParse("2Ti"))},
		},
	} {
		input := parseInput(t, "")
		input.Options = options
		NewWithT(t).Expect(renderFiles(t, files, input)).To(HaveKeyWithValue("Runtime", ContainSubstring(expected)))
	}
}

func TestUnsubstitutedPlaceholdersAreRejected(t *testing.T) {
	for expectedError, files := range map[string]fstest.MapFS{
		"${dais:hosts} is a list":                            newOptionFiles(`{a: "--hosts=${dais:hosts}"}`),
		"${dais:queue} cannot be substituted in the map key": newOptionFiles(`{"a/${dais:queue}": b}`),
		"data.key: ${dais:queue} cannot be substituted in a ": newOptionFiles("{}",
			"kustomization.yaml", `secretGenerator: [{name: a, literals: ["key=${dais:queue}"]}]`),
	} {
		NewWithT(t).Expect(renderFiles(t, files, parseInput(t, ""))).Error().To(MatchError(ContainSubstring(expectedError)))
	}
}

func TestNonEmptyListSelectsVariant(t *testing.T) {
	g := NewWithT(t)
	files := newOptionFiles(`{hosts: "${dais:hosts}"}`,
		"component.yaml", "{options: {hosts: []}, variants: [{path: exposed, when: [{option: hosts}]}]}",
		"exposed/kustomization.yaml", "{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, commonAnnotations: {exposed: a}}")
	input := parseInput(t, "")
	g.Expect(renderFiles(t, files, input)).
		To(HaveKeyWithValue("Runtime", And(ContainSubstring(`"hosts":[]`), Not(ContainSubstring("exposed")))))
	input.Options = &testOptions{Hosts: []string{"a"}}
	g.Expect(renderFiles(t, files, input)).To(HaveKeyWithValue("Runtime", ContainSubstring("exposed")))
	g.Expect(newRenderer(files).RenderAllVariants()).To(ContainElement(
		HaveField("Content.Object", HaveKeyWithValue("spec", HaveKeyWithValue("hosts", ConsistOf("example"))))))
}
