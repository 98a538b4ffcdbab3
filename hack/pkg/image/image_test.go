package image_test

import (
	"archive/tar"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	. "github.com/onsi/gomega"

	"github.com/dais-platform/dais/hack/pkg/image"
)

// writeSourceTree writes an executable and a symbolic link to it, and returns their directory.
func writeSourceTree(t *testing.T, mode fs.FileMode, modTime time.Time) string {
	t.Helper()
	g, dir := NewWithT(t), t.TempDir()
	g.Expect(os.WriteFile(filepath.Join(dir, "tool"), []byte("program"), mode)).To(Succeed())
	g.Expect(os.Chtimes(filepath.Join(dir, "tool"), modTime, modTime)).To(Succeed())
	g.Expect(os.Symlink("tool", filepath.Join(dir, "alias"))).To(Succeed())
	return dir
}

// listLayerEntries describes each entry of the image's only layer.
func listLayerEntries(g Gomega, builtImage v1.Image) []string {
	layers, err := builtImage.Layers()
	g.Expect(err).NotTo(HaveOccurred())
	content, err := layers[0].Uncompressed()
	g.Expect(err).NotTo(HaveOccurred())
	defer content.Close()
	var lines []string
	for entries := tar.NewReader(content); ; {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return lines
		}
		g.Expect(err).NotTo(HaveOccurred())
		data, err := io.ReadAll(entries)
		g.Expect(err).NotTo(HaveOccurred())
		lines = append(lines, fmt.Sprintf("%s %s:%s%s", header.FileInfo().Mode(), header.Name, header.Linkname, data))
	}
}

func TestLayerContent(t *testing.T) {
	source := writeSourceTree(t, 0o700, time.Now())
	for name, test := range map[string]struct {
		layer           image.Layer
		expectedEntries []string
	}{
		"each parent directory is written once": {
			image.Layer{{Path: "/etc/a", Data: []byte("1")}, {Path: "etc/b", Data: []byte("2"), Mode: 0o755}},
			[]string{"drwxr-xr-x etc:", "-rw-r--r-- etc/a:1", "-rwxr-xr-x etc/b:2"},
		},
		"a directory has the specified mode": {
			image.Layer{{Path: "/tmp/", Mode: 0o1777}, {Path: "/tmp/a"}},
			[]string{"dtrwxrwxrwx tmp:", "-rw-r--r-- tmp/a:"},
		},
		"a tree preserves symbolic links, and its executables get mode 0755": {
			image.Layer{{Path: "/bin", Source: source}},
			[]string{"drwxr-xr-x bin:", "Lrwxr-xr-x bin/alias:tool", "-rwxr-xr-x bin/tool:program"},
		},
		"a source that is a link is followed": {
			image.Layer{{Path: "/run", Source: filepath.Join(source, "alias")}},
			[]string{"-rwxr-xr-x run:program"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			builtImage, err := image.Spec{Layers: []image.Layer{test.layer}}.Build()
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(listLayerEntries(g, builtImage)).To(Equal(test.expectedEntries))
		})
	}
}

func TestDigestIgnoresTimeAndUmask(t *testing.T) {
	g := NewWithT(t)
	computeDigest := func(source string) (v1.Hash, error) {
		builtImage, err := image.Spec{Layers: []image.Layer{{{Path: "/", Source: source}}}}.Build()
		g.Expect(err).NotTo(HaveOccurred())
		return builtImage.Digest()
	}
	expectedDigest, err := computeDigest(writeSourceTree(t, 0o700, time.Now()))
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(computeDigest(writeSourceTree(t, 0o755, time.Unix(1, 0)))).To(Equal(expectedDigest))
}

func TestUncompressedLayerHasTheSameFiles(t *testing.T) {
	g := NewWithT(t)
	layers := []image.Layer{{{Path: "/bin", Source: writeSourceTree(t, 0o700, time.Now())}}}
	compressed, err := image.Spec{Layers: layers}.Build()
	g.Expect(err).NotTo(HaveOccurred())
	uncompressed, err := image.Spec{Layers: layers, Uncompressed: true}.Build()
	g.Expect(err).NotTo(HaveOccurred())

	g.Expect(listLayerEntries(g, uncompressed)).To(Equal(listLayerEntries(g, compressed)))
	config, err := compressed.ConfigFile()
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(uncompressed.Manifest()).To(HaveField("Layers", ConsistOf(HaveField("Digest", config.RootFS.DiffIDs[0]))))
}

func TestConfigAndPlatform(t *testing.T) {
	g := NewWithT(t)
	config := v1.Config{Entrypoint: []string{"/tool"}, User: "65532", Labels: map[string]string{"a": "b"}}
	builtImage, err := image.Spec{Config: config, Architecture: "s390x"}.Build()
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(builtImage.ConfigFile()).To(And(HaveField("Config", config), HaveField("OS", "linux"), HaveField("Architecture", "s390x")))
}

func TestMissingSourceIsAnError(t *testing.T) {
	_, err := image.Spec{Layers: []image.Layer{{{Path: "/tool", Source: filepath.Join(t.TempDir(), "absent")}}}}.Build()
	NewWithT(t).Expect(err).To(MatchError(fs.ErrNotExist))
}
