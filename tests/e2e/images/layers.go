package images

import (
	"context"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"github.com/dais-platform/dais/hack/pkg/image"
	"github.com/dais-platform/dais/tests/cluster/debian"
	"github.com/dais-platform/dais/tests/cluster/programs"
)

// LayerBuilder builds or installs the files of one layer.
type LayerBuilder func(context.Context) (image.Layer, error)

// newFileLayer returns a builder for a layer that contains files.
func newFileLayer(files ...image.File) LayerBuilder {
	return func(context.Context) (image.Layer, error) { return files, nil }
}

// newDirectoryLayer returns a builder that copies directory, relative to the repository root, to targetPath in the image.
func newDirectoryLayer(directory, targetPath string) LayerBuilder {
	return func(ctx context.Context) (image.Layer, error) {
		repositoryRoot, err := programs.FindRepositoryRoot(ctx)
		return image.Layer{{Path: targetPath, Source: filepath.Join(repositoryRoot, directory)}}, err
	}
}

// newProgramLayer returns a builder that compiles packagePath, such as "./cmd/dais", to targetPath in the image.
func newProgramLayer(packagePath, targetPath string) LayerBuilder {
	return func(ctx context.Context) (image.Layer, error) {
		return compileBinary(ctx, ".", path.Base(packagePath), targetPath, packagePath)
	}
}

// newToolLayer returns a builder that compiles the tool that tools/<module> pins to targetPath in the image. Without
// optimization and debug information, a controller compiles several times faster.
func newToolLayer(module, targetPath string) LayerBuilder {
	return func(ctx context.Context) (image.Layer, error) {
		return compileBinary(ctx, filepath.Join("tools", module), module, targetPath,
			"-gcflags=all=-N -l -dwarf=false", "-ldflags=-s -w", "tool")
	}
}

// compileBinary writes to a persistent cache directory, so that Go skips linking when the binary is up to date.
func compileBinary(ctx context.Context, module, name, targetPath string, args ...string) (image.Layer, error) {
	repositoryRoot, err := programs.FindRepositoryRoot(ctx)
	if err != nil {
		return nil, err
	}
	cacheDirectory, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	binaryPath := filepath.Join(cacheDirectory, "dais", "e2e-programs", name)
	goArgs := append([]string{"-C", filepath.Join(repositoryRoot, module), "build", "-o", binaryPath}, args...)
	buildCommand := exec.CommandContext(ctx, "go", goArgs...)
	buildCommand.Env = append(os.Environ(), "CGO_ENABLED=0")
	_, err = programs.RunCommand(buildCommand)
	return image.Layer{{Path: targetPath, Source: binaryPath}}, err
}

// buildBusyboxLayer installs the BusyBox applets in /bin, and adds /usr/bin/env and /tmp.
func buildBusyboxLayer(ctx context.Context) (image.Layer, error) {
	busyboxPath, err := debian.InstallBusybox(ctx)
	if err != nil {
		return nil, err
	}
	applets, err := programs.RunCommand(exec.CommandContext(ctx, busyboxPath, "--list"))
	if err != nil {
		return nil, err
	}
	layer := image.Layer{
		{Path: "/bin/busybox", Source: busyboxPath},
		{Path: "/usr/bin/env", Link: "/bin/busybox"},
		{Path: "/tmp/", Mode: 0o1777},
	}
	for applet := range strings.FieldsSeq(applets) {
		if applet != "busybox" {
			layer = append(layer, image.File{Path: "/bin/" + applet, Link: "busybox"})
		}
	}
	return layer, nil
}

// buildLibcLayer copies the host's C library, which conda packages require.
func buildLibcLayer(ctx context.Context) (image.Layer, error) {
	files, err := programs.RunCommand(exec.CommandContext(ctx, "dpkg-query", "--listfiles", "libc6"))
	var layer image.Layer
	for file := range strings.FieldsSeq(files) {
		if strings.Contains(path.Base(file), ".so.") {
			// The dynamic loader must be in /lib64, even if the host has a merged /usr.
			layer = append(layer, image.File{Path: strings.TrimPrefix(file, "/usr"), Source: file})
		}
	}
	return layer, err
}

// newCondaLayer returns a builder that installs packages from conda-forge into the environment name, and links /opt/conda to
// it. The image also needs buildLibcLayer.
func newCondaLayer(name string, packages ...string) LayerBuilder {
	return func(ctx context.Context) (image.Layer, error) {
		prefix, err := programs.InstallCondaPackages(ctx, name, packages...)
		// A conda environment embeds its absolute prefix, so it is not relocatable.
		return image.Layer{{Path: prefix, Source: prefix, KeepTimes: true}, {Path: "/opt/conda", Link: prefix}}, err
	}
}
