package mutation_test

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"

	"github.com/dais-platform/dais/pkg/deploy/mutation"
	"github.com/dais-platform/dais/pkg/object"
)

func TestFindChangedFields(t *testing.T) {
	for _, test := range []struct{ name, request, response, expected string }{
		{"added field", "{a: 1}", "{a: 1, b: 2}", ""},
		{"omitted zero values", "{a: false, b: 0, c: '', d: [], e: {}, f: null}", "{}", ""},
		{"normalized quantities", "{cpu: 0.5, memory: 1024Mi, count: 1}", "{cpu: 500m, memory: 1Gi, count: '1'}", ""},
		{"normalized duration", "{timeout: 1h}", "{timeout: 1h0m0s}", ""},
		{"preconditions", "{metadata: {resourceVersion: '1'}}", "{metadata: {resourceVersion: '9'}}", ""},
		{"injected list item", "{c: [{name: a, image: x}], args: [p]}", "{c: [{name: b}, {name: a, image: x}], args: [q, p]}", ""},
		{"changed scalar", "{spec: {replicas: 1}}", "{spec: {replicas: 0}}", ".spec.replicas"},
		{"changed zero value", "{automount: false}", "{automount: true}", ".automount"},
		{"removed field", "{labels: {a: b}}", "{}", ".labels.a"},
		{"changed item after an injected one", "{c: [{name: a, image: x}]}", "{c: [{name: b}, {name: a, image: z}]}", ".c[0].image"},
		{"removed list item", "{args: [p, q]}", "{args: [p]}", ".args[1]"},
	} {
		g := NewWithT(t)
		var request, response object.Fields
		g.Expect(utilyaml.Unmarshal([]byte(test.request), &request)).To(Succeed())
		g.Expect(utilyaml.Unmarshal([]byte(test.response), &response)).To(Succeed())
		g.Expect(strings.Join(mutation.FindChangedFields(request, response), " ")).To(Equal(test.expected), test.name)
	}
}
