package release

import (
	"archive/tar"
	"context"
	"fmt"
	"io"
	"log"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"github.com/google/go-containerregistry/pkg/crane"
	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"

	"github.com/dais-platform/dais/hack/pkg/image"
	"github.com/dais-platform/dais/hack/pkg/olm"
)

const (
	nonRootUID = "65532"
	// catalogDirectory is the catalog's path in the catalog image.
	catalogDirectory = "configs"
)

// Push builds the operator, its bundle and the catalog, and pushes them in that order, each referencing the previous one
// by digest. This version is added to the catalog in the registry, so that existing Subscriptions can upgrade.
func (r Release) Push(ctx context.Context, compiler Compiler) error {
	// The catalog is pulled first, so that a registry error is reported before the slow compilation.
	catalogTag := fmt.Sprintf("%s/%s:%s", r.Registry, catalogRepository, olm.Channel)
	catalog, err := r.pullCatalog(ctx, catalogTag)
	if err != nil {
		return fmt.Errorf("reading the earlier versions from %s: %w", catalogTag, err)
	}

	operatorImage, err := r.pushIndex(ctx, r.formatImageTag(operatorRepository), func(platform Platform) (image.Spec, error) {
		binary, err := compiler.BuildDais(ctx, platform)
		return r.newOperatorSpec(binary), err
	})
	if err != nil {
		return err
	}

	bundle, err := r.buildBundle(operatorImage)
	if err != nil {
		return err
	}
	bundleImage, err := r.pushIndex(ctx, r.formatImageTag(bundleRepository), func(Platform) (image.Spec, error) {
		return newBundleSpec(bundle)
	})
	if err != nil {
		return err
	}

	if catalog, err = bundle.AddToCatalog(catalog, bundleImage); err != nil {
		return err
	}
	_, err = r.pushIndex(ctx, catalogTag, func(platform Platform) (image.Spec, error) {
		toolsDirectory, err := compiler.BuildTools(ctx, "opm", platform)
		return newCatalogSpec(toolsDirectory, catalog), err
	})
	return err
}

func (r Release) newOperatorSpec(binary string) image.Spec {
	return image.Spec{
		Layers: []image.Layer{append(r.listLicenseFiles(), image.File{Path: "/dais", Source: binary})},
		Config: v1.Config{
			Entrypoint: []string{"/dais"}, User: nonRootUID,
			Labels: map[string]string{"org.opencontainers.image.version": r.Version.String()},
		},
	}
}

func (r Release) listLicenseFiles() image.Layer {
	return image.Layer{
		{Path: "LICENSE", Source: filepath.Join(r.Root, "LICENSE")},
		{Path: "NOTICE", Source: filepath.Join(r.Root, "NOTICE")},
	}
}

func newBundleSpec(bundle *olm.Bundle) (image.Spec, error) {
	tarReader, err := bundle.EncodeFiles()
	var layer image.Layer
	for _, name := range slices.Sorted(maps.Keys(tarReader)) {
		layer = append(layer, image.File{Path: name, Data: tarReader[name]})
	}
	return image.Spec{Layers: []image.Layer{layer}, Config: v1.Config{User: nonRootUID, Labels: olm.GetBundleLabels()}}, err
}

// newCatalogSpec returns an image that runs opm serve, with the health probe at the path that OLM executes.
func newCatalogSpec(toolsDirectory string, catalog []byte) image.Spec {
	return image.Spec{
		Layers: []image.Layer{
			{
				{Path: "/bin/opm", Source: filepath.Join(toolsDirectory, "opm")},
				{Path: "/bin/grpc_health_probe", Source: filepath.Join(toolsDirectory, "grpc-health-probe")},
				{Path: "/tmp/", Mode: 0o1777},
			},
			{{Path: path.Join(catalogDirectory, olm.CatalogFile), Data: catalog}},
		},
		Config: v1.Config{
			Entrypoint: []string{"/bin/opm"}, Cmd: []string{"serve", "/" + catalogDirectory},
			Env: []string{"PATH=/bin"}, User: nonRootUID,
			Labels: map[string]string{"operators.operatorframework.io.index.configs.v1": "/" + catalogDirectory},
		},
	}
}

// pushIndex pushes an image for every architecture under one tag, and returns its digest reference.
func (r Release) pushIndex(ctx context.Context, tag string, buildSpec func(Platform) (image.Spec, error)) (string, error) {
	options := crane.GetOptions(crane.WithContext(ctx))
	target, err := name.NewTag(tag)
	if err != nil {
		return "", err
	}
	var index v1.ImageIndex = empty.Index
	for _, architecture := range r.Architectures {
		spec, err := buildSpec(Platform{"linux", architecture})
		if err != nil {
			return "", err
		}
		spec.Architecture = architecture
		builtImage, err := spec.Build()
		if err != nil {
			return "", err
		}
		platform := &v1.Platform{OS: "linux", Architecture: architecture}
		index = mutate.AppendManifests(index, mutate.IndexAddendum{Add: builtImage, Platform: platform})
	}
	if err := remote.WriteIndex(target, index, options.Remote...); err != nil {
		return "", fmt.Errorf("pushing %s: %w", tag, err)
	}
	digest, err := index.Digest()
	log.Printf("Pushed %s as %s", tag, digest)
	return target.Context().Digest(digest.String()).String(), err
}

// pullCatalog returns the catalog in the image at tag, or nil if that image does not exist.
func (r Release) pullCatalog(ctx context.Context, tag string) ([]byte, error) {
	platform := &v1.Platform{OS: "linux", Architecture: r.Architectures[0]}
	catalogImage, err := crane.Pull(tag, crane.WithContext(ctx), crane.WithPlatform(platform))
	if isNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	// The top layer comes first, so opm is not downloaded.
	contents := mutate.Extract(catalogImage)
	defer contents.Close()
	for tarReader, catalogPath := tar.NewReader(contents), path.Join(catalogDirectory, olm.CatalogFile); ; {
		header, err := tarReader.Next()
		if err != nil {
			return nil, fmt.Errorf("finding %s in the image: %w", catalogPath, err)
		}
		if header.Name == catalogPath {
			return io.ReadAll(tarReader)
		}
	}
}
