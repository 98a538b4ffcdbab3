package main

import (
	"testing"
	"testing/fstest"

	. "github.com/onsi/gomega"
)

func TestUpdateText(t *testing.T) {
	updater := versionUpdater{version: "v2.0.0", images: []string{"example.com/app"}, tag: "2.0.0"}
	for text, expected := range map[string]string{
		"image: example.com/app:v1-abc\n":        "image: example.com/app:2.0.0\n",
		`{"image": "example.com/app:1.0"}`:       `{"image": "example.com/app:2.0.0"}`,
		"image: example.com/app:1.0-gpu":         "image: example.com/app:2.0.0-gpu",
		"It runs example.com/app:1.0.":           "It runs example.com/app:2.0.0.",
		"image: example.com/app-sidecar:1.0":     "image: example.com/app-sidecar:1.0",
		"version: v1.0.0\nformat:\n  version: 1": "version: v2.0.0\nformat:\n  version: 1",
		"| Version | v1.0.0 |":                   "| Version | v2.0.0 |",
	} {
		NewWithT(t).Expect(string(updater.updateText([]byte(text)))).To(Equal(expected))
	}
}

func TestResolveTag(t *testing.T) {
	g := NewWithT(t)
	releaseFS := fstest.MapFS{
		"tagged.yaml":   {Data: []byte("images: [{name: app, newTag: v1-abc}]")},
		"untagged.yaml": {Data: []byte("resources: [app.yaml]")},
	}
	g.Expect(imageConfig{}.resolveTag(releaseFS, "v1.2.3")).To(Equal("v1.2.3"))
	g.Expect(imageConfig{TagFrom: "tagged.yaml"}.resolveTag(releaseFS, "v1.2.3")).To(Equal("v1-abc"))
	g.Expect(imageConfig{TagFrom: "untagged.yaml"}.resolveTag(releaseFS, "v1.2.3")).Error().
		To(MatchError(ContainSubstring("sets no image tag")))
}
