// Package release builds the artifacts of a Dais version: images, archives and manifests.
package release

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/blang/semver/v4"
	"github.com/distribution/reference"

	"github.com/dais-platform/dais/hack/pkg/olm"
	"github.com/dais-platform/dais/internal/components"
)

// LocalRegistry is the registry of the committed bundle and catalog: the conventional local registry of a kind cluster.
const LocalRegistry = "localhost:5001"

// The repositories in a registry.
const (
	operatorRepository = "dais"
	bundleRepository   = "dais-bundle"
	catalogRepository  = "dais-catalog"
)

// Release is one version of Dais in one registry.
type Release struct {
	// Root is the root directory of the source repository.
	Root    string
	Version semver.Version
	// Registry is a host with an optional path, which prefixes the image repositories.
	Registry      string
	Architectures []string
	RelatedImages components.RelatedImages
	// AllowUnpinned permits a tag reference for an image whose registry is unreachable or denies access.
	AllowUnpinned bool
}

// New validates its arguments, and returns a release whose related images are those in the embedded manifests.
func New(root, version, registry string, architectures []string) (Release, error) {
	r := Release{Root: root, Registry: strings.TrimSuffix(registry, "/"), Architectures: architectures}
	var err error
	if r.Version, err = semver.Parse(version); err != nil || len(r.Version.Build) > 0 {
		return Release{}, fmt.Errorf("version %q is not of the form 1.2.3 or 1.2.3-rc.1", version)
	}
	if _, err := reference.ParseNamed(r.Registry + "/" + operatorRepository); err != nil {
		return Release{}, fmt.Errorf("registry %q is not a host with an optional path, such as registry.example.com/team: %w",
			registry, err)
	}
	if len(architectures) == 0 {
		return Release{}, errors.New("the list of architectures is empty")
	}
	r.RelatedImages, err = components.ListRelatedImages()
	return r, err
}

func (r Release) formatImageTag(repository string) string {
	return fmt.Sprintf("%s/%s:v%s", r.Registry, repository, r.Version)
}

func (r Release) buildBundle(operatorImage string) (*olm.Bundle, error) {
	return olm.NewBundle(os.DirFS(r.Root), olm.Release{
		Version: r.Version, Image: operatorImage, Architectures: r.Architectures, RelatedImages: r.RelatedImages,
	})
}

// WriteBundle replaces the contents of dir with the bundle, which references its images by tag.
func (r Release) WriteBundle(dir string) error {
	bundle, err := r.buildBundle(r.formatImageTag(operatorRepository))
	if err != nil {
		return err
	}
	files, err := bundle.EncodeFiles()
	if err != nil {
		return err
	}
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	return writeFiles(dir, files)
}

// WriteCatalog adds the bundle that WriteBundle writes to the catalog in dir.
func (r Release) WriteCatalog(dir string) error {
	bundle, err := r.buildBundle(r.formatImageTag(operatorRepository))
	if err != nil {
		return err
	}
	catalog, err := os.ReadFile(filepath.Join(dir, olm.CatalogFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if catalog, err = bundle.AddToCatalog(catalog, r.formatImageTag(bundleRepository)); err != nil {
		return err
	}
	return writeFiles(dir, map[string][]byte{olm.CatalogFile: catalog})
}

// WriteSubscription copies the OLM manifests in catalog/install to dir, with LocalRegistry replaced by r.Registry.
func (r Release) WriteSubscription(dir string) error {
	names, err := filepath.Glob(filepath.Join(r.Root, "catalog", "install", "*.yaml"))
	if err != nil {
		return err
	}
	files := map[string][]byte{}
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		files[filepath.Base(name)] = []byte(strings.ReplaceAll(string(data), LocalRegistry, r.Registry))
	}
	return writeFiles(dir, files)
}

func writeFiles(dir string, files map[string][]byte) error {
	for name, data := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, 0o644); err != nil {
			return err
		}
	}
	return nil
}
