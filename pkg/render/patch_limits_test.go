package render_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/render"
)

func formatItems(format string, count int) string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(items, ",")
}

func newPatchInput(t *testing.T, kind, patch string, patchCount int) render.Input {
	t.Helper()
	input := parseInput(t, "")
	input.Spec.Patches = slices.Repeat([]commonv1.Patch{{Target: &commonv1.PatchTarget{Kind: kind}, Patch: patch}}, patchCount)
	return input
}

const envPatchFormat = "spec: {template: {spec: {containers: [{name: manager, env: [%s]}]}}}"

func TestExpensivePatchesAreRejectedAtAStatedLimit(t *testing.T) {
	const addList = "[{op: add, path: /a, value: [[]]}"
	largeValue := strings.Repeat("x", 60<<10)
	for _, test := range []struct {
		name, kind, patch string
		patchCount        int
		expectedError     string
	}{
		{"tiny documents", "", strings.Repeat("{}\n---\n", 9000), 16, "limit of 256 documents"},
		{"documents across patches", "ConfigMap", strings.Repeat("{}\n---\n", 17), 16, "patches[15]: the patches exceed the limit of 256"},
		{"doubling copies", "ConfigMap", addList + strings.Repeat(", {op: copy, from: /a, path: /a/-}", 480) + "]", 1, "limit of 64 KiB"},
		{"deepening copies", "ConfigMap", addList + strings.Repeat(", {op: copy, from: /a, path: /a/0/0}", 100) + "]", 1, "the limit of 64"},
		{"growth", "Runtime", "[{op: add, path: /spec/containers/-, value: " + largeValue + "}]", 9, "limit of 512 KiB"},
		{"large objects", "", "[{op: add, path: /a, value: " + largeValue + "}]", 64, "limit of 16 MiB"},
		{"a deep value", "ConfigMap", "a: " + strings.Repeat("[", 5000) + strings.Repeat("]", 5000), 1, "nesting depth 5001"},
		{"a deep path", "ConfigMap", "[{op: remove, path: " + strings.Repeat("/a", 65) + "}]", 1, "path depth 65"},
		{"a long list", "Deployment", fmt.Sprintf(envPatchFormat, formatItems("{name: A%d}", 4000)), 1, "list of 4000 items"},
	} {
		t.Run(test.name, func(t *testing.T) {
			g := NewWithT(t)
			renderer, input := newRenderer(newFiles()), newPatchInput(t, test.kind, test.patch, test.patchCount)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := renderer.Render(input, render.ClusterInfo{})
			runtime.ReadMemStats(&after)
			g.Expect(err).To(SatisfyAll(HaveField("Reason", conditions.InvalidSpec), MatchError(ContainSubstring(test.expectedError))))
			// Unlike elapsed time, the allocated bytes do not depend on the machine's load.
			g.Expect(after.TotalAlloc - before.TotalAlloc).To(BeNumerically("<", 128<<20))
		})
	}
}

func TestPatchesWithinTheLimitsApply(t *testing.T) {
	g := NewWithT(t)
	g.Expect(renderFiles(t, newFiles(), newPatchInput(t, "", strings.Repeat("metadata: {labels: {a: b}}\n---\n", 4), 64))).
		To(HaveKeyWithValue("Runtime", ContainSubstring(`"a":"b"`)))
	g.Expect(renderFiles(t, newFiles(), newPatchInput(t, "Deployment", fmt.Sprintf(envPatchFormat, formatItems("{name: A%d}", 255)), 2))).
		To(HaveKeyWithValue("Deployment", ContainSubstring("A254")))
}
