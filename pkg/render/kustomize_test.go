package render_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/dais-platform/dais/pkg/render"
)

func encodeUTF16(g Gomega, text string) string {
	encoded, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	g.Expect(err).NotTo(HaveOccurred())
	return encoded
}

func TestBuildKustomizationEqualsKustomizeBuild(t *testing.T) {
	g := NewWithT(t)
	files := newFiles(
		"kustomization.yaml", `
resources: [resource.yaml]
generators: [plugin.yaml]
configMapGenerator:
- name: files
  files: [crlf.yaml, bom.yaml, renamed=data/stream.json, utf16.yaml, markers.yml, template.yaml, resource.yaml, crds/runtimes.yaml]
  envs: [settings.env]`,
		"resource.yaml", "apiVersion: v1\r\nkind: ConfigMap\r\nmetadata: {name: a}\r\ndata: {y: on}\r\n---\r\n"+
			"{apiVersion: v1, kind: ConfigMap, metadata: {name: b}}\r\n",
		"plugin.yaml", "{apiVersion: builtin, kind: ConfigMapGenerator, metadata: {name: plugin}, files: [plugin-data.yaml]}",
		"plugin-data.yaml", "apiVersion: v1\r\n...\r\na: b\r\n",
		"crlf.yaml", "apiVersion: v1\r\na: b\r\n",
		"bom.yaml", "\ufeffa: b\n",
		"data/stream.json", "{\"apiVersion\": \"a\\/b\"}\n {\"b\": \"\\ud83d\\ude00\"}\n",
		"utf16.yaml", encodeUTF16(g, "a: b\n"),
		"markers.yml", "apiVersion: v1\n...\na: b\r",
		"template.yaml", "{{ not: [YAML",
		"settings.env", "A=b\r\n")
	directory := t.TempDir()
	g.Expect(os.CopyFS(directory, files)).To(Succeed())
	expected, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(filesys.MakeFsOnDisk(), filepath.Join(directory, "app"))
	g.Expect(err).NotTo(HaveOccurred())

	objects, err := render.BuildKustomization(files, "app")
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(objects).To(HaveLen(expected.Size()))
	for i, resource := range expected.Resources() {
		expectedJSON, err := resource.MarshalJSON()
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(objects[i].MarshalManifest()).To(MatchJSON(expectedJSON))
	}
}

func TestEveryDocumentOfAPatchFileApplies(t *testing.T) {
	g := NewWithT(t)
	const first = `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "config"}, "data": {"a": "1"}}`
	second := strings.Replace(first, `"a": "1"`, `"b": "2"`, 1)
	for name, patch := range map[string]string{
		"CRLF and a BOM": "\ufeff" + first + "\r\n---\r\n" + second,
		"UTF-16":         encodeUTF16(g, first+"\n---\n"+second),
		"a JSON stream":  first + second,
	} {
		files := newFiles("kustomization.yaml", "{resources: [objects.yaml], patches: [{path: patch}]}", "patch", patch)
		g.Expect(renderFiles(t, files, parseInput(t, ""))).To(HaveKeyWithValue("ConfigMap", ContainSubstring(`"a":"1","b":"2"`)), name)
	}
}

func TestGeneratorDataThatNeedsConversionCannotAlsoBeAResource(t *testing.T) {
	g := NewWithT(t)
	files := newFiles("objects.yaml", encodeUTF16(g, appManifests),
		"kustomization.yaml", "{resources: [objects.yaml], configMapGenerator: [{name: a, files: [objects.yaml]}]}")
	g.Expect(render.BuildKustomization(files, "app")).Error().To(MatchError(ContainSubstring("app/objects.yaml is both")))
}

func TestKustomizationPatchesACRDAndKeepsItsSchema(t *testing.T) {
	files := newFiles("kustomization.yaml", `
resources: [crds/runtimes.yaml]
patches: [{target: {kind: CustomResourceDefinition}, patch: '[{"op": "add", "path": "/spec/versions/0/served", "value": false}]'}]`)
	NewWithT(t).Expect(renderFiles(t, files, parseInput(t, ""))).
		To(HaveKeyWithValue("CustomResourceDefinition", ContainSubstring(`{"openAPIV3Schema":{"type":"object"}},"served":false`)))
}
