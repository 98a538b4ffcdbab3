package source_test

import (
	"io/fs"
	"path"
	"strings"
	"testing"
	"testing/fstest"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/manifestfile"
	"github.com/dais-platform/dais/pkg/object"
	"github.com/dais-platform/dais/pkg/source"
)

const (
	crdPath      = "app/crds/widgets.yaml"
	v1SchemaPath = "app/crds/schemas/widgets.example.test.v1.json"
	crdManifest  = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.test}
spec:
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        description: |
          Text that resembles YAML structure:

          openAPIV3Schema:
          ---
# An unindented comment.
        type: object
    storage: true
  - name: v2
    schema:
      openAPIV3Schema:
        type: string`
)

func newPlainFS(manifest string) fstest.MapFS { return fstest.MapFS{crdPath: {Data: []byte(manifest)}} }

func newSplitFS(g Gomega, manifest string) fstest.MapFS {
	split, err := source.SplitCRDFile(crdPath, []byte(manifest))
	g.Expect(err).NotTo(HaveOccurred())
	header, err := manifestfile.Encode(split.Headers[0].Content)
	g.Expect(err).NotTo(HaveOccurred())
	files := newPlainFS(string(header))
	for schemaPath, reference := range source.GetSchemaPaths(split.Headers[0]) {
		files[path.Join("app/crds", schemaPath)] = &fstest.MapFile{Data: []byte(string(split.Schemas[reference]) + "\n")}
	}
	return files
}

func loadCRD(g Gomega, fsys fs.FS) object.Object {
	files, err := source.Load(fsys, "app", nil).LoadCRDFiles()
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(files).To(HaveExactElements(HaveField("CRDs", HaveLen(1))))
	g.Expect(string(files[0].Headers)).NotTo(ContainSubstring("type: "))
	return files[0].CRDs[0]
}

func TestPlainAndSplitCRDsMarshalToTheOriginalManifest(t *testing.T) {
	manifestJSON, err := yaml.YAMLToJSON([]byte(crdManifest))
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	for name, manifest := range map[string]string{
		"final newline":    crdManifest + "\n",
		"no final newline": crdManifest,
		"CRLF and a BOM":   "\ufeff" + strings.ReplaceAll(crdManifest, "\n", "\r\n"),
		"more indentation": strings.ReplaceAll(crdManifest, "\n  ", "\n      "),
		"less indentation": strings.ReplaceAll(crdManifest, "\n  ", "\n "),
		"JSON":             string(manifestJSON),
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			plainFS, splitFS := newPlainFS(manifest), newSplitFS(g, manifest)
			g.Expect(loadCRD(g, plainFS).MarshalManifestYAML()).To(MatchYAML(manifest))
			g.Expect(loadCRD(g, splitFS).MarshalManifestYAML()).To(MatchYAML(manifest))
			g.Expect(source.Load(splitFS, "app", nil).GetDigest()).To(Equal(source.Load(plainFS, "app", nil).GetDigest()))
		})
	}
}

func TestModifiedSchemaIsNotCombinedWithAStaleHeader(t *testing.T) {
	g := NewWithT(t)
	files := newSplitFS(g, crdManifest)
	originalDigest := source.Load(files, "app", nil).GetDigest()
	modifiedFiles := newSplitFS(g, strings.Replace(crdManifest, "object", "number", 1))
	g.Expect(source.Load(modifiedFiles, "app", nil).GetDigest()).NotTo(Equal(originalDigest))

	files[v1SchemaPath] = modifiedFiles[v1SchemaPath]
	g.Expect(source.Load(files, "app", nil).GetDigest()).To(Equal(originalDigest), "loading must not read schema files")
	g.Expect(loadCRD(g, files).MarshalManifest()).Error().To(MatchError(ContainSubstring(v1SchemaPath + " has digest-")))
}

func TestInvalidCRDFileIsNamed(t *testing.T) {
	g := NewWithT(t)
	missingSchema, unreferencedSchema := newSplitFS(g, crdManifest), newSplitFS(g, crdManifest)
	delete(missingSchema, v1SchemaPath)
	unreferencedSchema["app/crds/schemas/extra.json"] = unreferencedSchema[v1SchemaPath]
	for expectedPath, files := range map[string]fstest.MapFS{
		v1SchemaPath: missingSchema, "app/crds/schemas/extra.json": unreferencedSchema, crdPath: newPlainFS(crdManifest + "\n---\na: [b"),
	} {
		src := source.Load(files, "app", nil)
		g.Expect(src.LoadCRDFiles()).Error().To(And(
			MatchError(ContainSubstring(expectedPath)), HaveField("Reason", conditions.InvalidManifests)))
		g.Expect(src.GetDigest()).To(BeEmpty())
	}
}

func TestOptionDefaultsAreScalarsOrLists(t *testing.T) {
	g := NewWithT(t)
	files := fstest.MapFS{"app/component.yaml": {Data: []byte("options: {a: text, b: 10000000, c: true, d: null, e: [], f: [x, 1]}")}}
	g.Expect(source.Load(files, "app", nil).Options).To(Equal(map[string]source.OptionValue{
		"a": {Scalar: "text"}, "b": {Scalar: "10000000"}, "c": {Scalar: "true"}, "d": {},
		"e": {List: []any{}}, "f": {List: []any{"x", int64(1)}},
	}))
	files["app/component.yaml"].Data = []byte("options: {storage: {size: 1Gi}}")
	g.Expect(source.Load(files, "app", nil).LoadCRDFiles()).Error().To(MatchError(ContainSubstring("is a map")))
}

func TestSortByDependencies(t *testing.T) {
	g := NewWithT(t)
	newSource := func(key string, dependencies ...string) *source.Source {
		return &source.Source{Key: key, DependsOn: dependencies}
	}
	a, b, c := newSource("a", "c"), newSource("b"), newSource("c")
	g.Expect(source.SortByDependencies([]*source.Source{a, b, c})).To(HaveExactElements(b, c, a))
	g.Expect(source.SortByDependencies([]*source.Source{a, b})).Error().To(MatchError(ContainSubstring("a/component.yaml: dependsOn [c]")))
	g.Expect(source.SortByDependencies([]*source.Source{a, newSource("c", "a")})).Error().To(MatchError(ContainSubstring("cycle")))
}
