package images

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/dais-platform/dais/tests/cluster/programs"
)

// CompileOperator compiles Dais with version as the content of the file VERSION, and returns the path of the binary. The OLM
// spec builds its releases from it. They have no Definition, because most clusters skip that spec.
func CompileOperator(ctx context.Context, version string) (string, error) {
	repositoryRoot, err := programs.FindRepositoryRoot(ctx)
	if err != nil {
		return "", err
	}
	tempDirectory, err := os.MkdirTemp("", "dais-overlay")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(tempDirectory)
	versionPath, overlayPath := filepath.Join(tempDirectory, "VERSION"), filepath.Join(tempDirectory, "overlay.json")
	overlayJSON, err := json.Marshal(map[string]map[string]string{"Replace": {filepath.Join(repositoryRoot, "VERSION"): versionPath}})
	err = errors.Join(err, os.WriteFile(versionPath, []byte(version), 0o600), os.WriteFile(overlayPath, overlayJSON, 0o600))
	if err != nil {
		return "", fmt.Errorf("writing the build overlay for version %s: %w", version, err)
	}
	layer, err := compileBinary(ctx, ".", "dais-"+version, "/dais", "-overlay", overlayPath, "-ldflags=-s -w", "./cmd/dais")
	if err != nil {
		return "", err
	}
	return layer[0].Source, nil
}
