package manifestfile_test

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"

	"github.com/dais-platform/dais/pkg/manifestfile"
)

const sampleManifest = "apiVersion: v1\nkind: Thing\nspec: {size: 3, shared: true, path: a/b}\n"

func TestReadObjectsAcceptsEncodingsAndFormats(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sampleManifest)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	for name, input := range map[string]string{
		"plain YAML":      sampleManifest,
		"BOM and CRLF":    "\ufeff" + strings.ReplaceAll(sampleManifest, "\n", "\r\n"),
		"UTF-16":          utf16,
		"empty documents": "---\n# nothing\n---\n" + sampleManifest + "---\n",
		"YAML 1.1":        strings.Replace(sampleManifest, "true", "yes", 1),
		"a merge key":     "apiVersion: v1\nkind: Thing\nspec: {<<: {size: 1, shared: true}, size: 3, path: a/b}",
		"JSON": "{\n\t\"apiVersion\": \"v1\", \"kind\": \"Thing\",\n" +
			"\t\"spec\": {\"size\": 3, \"shared\": true, \"path\": \"a/b\"}\n}",
		"a List": "apiVersion: v1\nkind: List\nitems:\n- " + strings.ReplaceAll(sampleManifest, "\n", "\n  "),
	} {
		t.Run(name, func(t *testing.T) {
			NewWithT(t).Expect(manifestfile.ReadObjects(strings.NewReader(input), "-")).To(ConsistOf(
				HaveField("Unstructured.Object", HaveKeyWithValue("spec", map[string]any{"size": int64(3), "shared": true, "path": "a/b"}))))
		})
	}
}

func TestReadObjectsDecodesJSONEscapes(t *testing.T) {
	input := "\ufeff" + `{"apiVersion": "example.com\/v1", "kind": "Thing", "text": "\ud83d\uDE00 \u00e9 \\/ \"\n\\ud83d"}`
	NewWithT(t).Expect(manifestfile.ReadObjects(strings.NewReader(input), "-")).To(ConsistOf(HaveField("Unstructured.Object",
		map[string]any{"apiVersion": "example.com/v1", "kind": "Thing", "text": "😀 é \\/ \"\n\\ud83d"})))
}

func TestReadObjectsErrors(t *testing.T) {
	for name, test := range map[string]struct{ input, expectedError string }{
		"a tab":              {sampleManifest + "---\na:\n\tb: c\n", "line 6 is indented with a tab"},
		"a fence":            {"```yaml\n" + sampleManifest + "```\n", "line 1 is a Markdown fence"},
		"a no-break space":   {strings.Replace(sampleManifest, " ", "\u00a0", 1), "line 1 has a no-break space"},
		"no documents":       {"# comment\n", "stdin: the file contains no objects"},
		"a duplicate key":    {sampleManifest + "spec: {}\n", `line 4: "spec" is already set on line 3`},
		"a scalar":           {"hello", "not a Kubernetes object"},
		"no kind":            {"spec: {}", "lacks an apiVersion or a kind"},
		"an oversized file":  {strings.Repeat("#\n", 1<<20), "limit of 1536 KiB"},
		"an alias bomb":      {"a: &a " + strings.Repeat("x", 1<<19) + "\nb: [" + strings.Repeat("*a,", 10000) + "]", "aliases expanded"},
		"a List of scalars":  {"{apiVersion: v1, kind: List, items: [1]}", "stdin:1 items[0]: the value is not a Kubernetes object"},
		"items as a mapping": {"{apiVersion: v1, kind: List, items: {a: b}}", "the items of a List must be a list"},
		"an alias cycle":     {"a: &a [*a]", "aliases expanded"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := manifestfile.ReadObjects(strings.NewReader(test.input), "-")
			NewWithT(t).Expect(err).To(MatchError(And(HavePrefix("stdin:"), ContainSubstring(test.expectedError))))
		})
	}
}

func TestReadObjectsKeepsAKindThatEndsInList(t *testing.T) {
	objects, err := manifestfile.ReadObjects(strings.NewReader("{apiVersion: example.com/v1, kind: AllowList, spec: {}}"), "-")
	NewWithT(t).Expect(objects, err).To(ConsistOf(HaveField("Source", "stdin:1")))
}
