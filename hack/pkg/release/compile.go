package release

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// Platform is a GOOS and a GOARCH.
type Platform struct{ OS, Architecture string }

// Host is the platform of the running process.
var Host = Platform{runtime.GOOS, runtime.GOARCH}

func (p Platform) String() string { return p.OS + "_" + p.Architecture }

// Compiler builds the executables of a release.
type Compiler struct {
	// BuildDais returns the path of the dais executable.
	BuildDais func(context.Context, Platform) (string, error)
	// BuildTools returns a directory with the executables that tools/<module> pins.
	BuildTools func(ctx context.Context, module string, platform Platform) (string, error)
}

// NewCompiler returns a Compiler that writes static executables to the bin directory under root.
// Builds are reproducible for a given source tree and Go version.
func NewCompiler(root string) Compiler {
	compileModule := func(ctx context.Context, module string, platform Platform, args ...string) (string, error) {
		dir, err := filepath.Abs(filepath.Join(root, "bin", platform.String()))
		if err != nil {
			return "", err
		}
		log.Printf("Compiling %s for %s", module, platform)
		args = append([]string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", dir + string(filepath.Separator)}, args...)
		command := exec.CommandContext(ctx, "go", args...)
		command.Dir = filepath.Join(root, module)
		command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+platform.OS, "GOARCH="+platform.Architecture)
		if output, err := command.CombinedOutput(); err != nil {
			return "", fmt.Errorf("compiling %s for %s: %w\n%s", module, platform, err, output)
		}
		return dir, nil
	}
	return Compiler{
		BuildDais: func(ctx context.Context, platform Platform) (string, error) {
			dir, err := compileModule(ctx, "cmd/dais", platform)
			return filepath.Join(dir, "dais"), err
		},
		// The tools serve or validate one small package, so optimization is disabled to shorten the build.
		BuildTools: func(ctx context.Context, module string, platform Platform) (string, error) {
			return compileModule(ctx, "tools/"+module, platform, "-tags=containers_image_openpgp", "-gcflags=all=-N -l -dwarf=false", "tool")
		},
	}
}
