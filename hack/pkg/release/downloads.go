package release

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/dais-platform/dais/config"
	"github.com/dais-platform/dais/hack/pkg/image"
	"github.com/dais-platform/dais/pkg/manifestfile"
)

// WriteDownloads writes install.yaml, an archive of the CLI for each of the systems on each architecture, and
// their checksums.
func (r Release) WriteDownloads(ctx context.Context, compiler Compiler, systems []string, dir string) error {
	manifests, err := r.renderInstallManifests(ctx)
	if err != nil {
		return err
	}
	files := map[string][]byte{"install.yaml": manifests}
	for _, system := range systems {
		for _, architecture := range r.Architectures {
			platform := Platform{system, architecture}
			binary, err := compiler.BuildDais(ctx, platform)
			if err != nil {
				return err
			}
			if files[fmt.Sprintf("dais_%s_%s.tar.gz", r.Version, platform)], err = r.buildArchive(binary); err != nil {
				return err
			}
		}
	}
	var checksums []byte
	for _, name := range slices.Sorted(maps.Keys(files)) {
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(files[name]), name)
	}
	files["checksums.txt"] = checksums
	return writeFiles(dir, files)
}

func (r Release) renderInstallManifests(ctx context.Context) ([]byte, error) {
	operatorImage, err := r.pinImage(ctx, r.formatImageTag(operatorRepository))
	if errors.Is(err, errImageNotFound) {
		return nil, fmt.Errorf("%w; push it with `make images`", err)
	}
	if err != nil {
		return nil, err
	}
	objects, err := config.BuildManifestsWithImage(operatorImage, r.RelatedImages)
	if err != nil {
		return nil, err
	}
	return manifestfile.Encode(objects...)
}

// buildArchive returns a reproducible .tar.gz. It uses the image builder, because an image layer has that format.
func (r Release) buildArchive(binary string) ([]byte, error) {
	files := append(r.listLicenseFiles(), image.File{Path: "dais", Source: binary}, image.File{Path: "kubectl-dais", Link: "dais"})
	builtImage, err := image.Spec{Layers: []image.Layer{files}}.Build()
	if err != nil {
		return nil, err
	}
	layers, err := builtImage.Layers()
	if err != nil {
		return nil, err
	}
	compressed, err := layers[0].Compressed()
	if err != nil {
		return nil, err
	}
	defer compressed.Close()
	return io.ReadAll(compressed)
}
