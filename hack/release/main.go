// Command release writes the bundle and the catalog, pushes the images and builds the downloads. Run it from the
// root of the repository, through the targets in make/release.mk.
package main

import (
	"cmp"
	"context"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/dais-platform/dais"
	"github.com/dais-platform/dais/hack/pkg/release"
)

const outputDirectory = "dist"

var compiler = release.NewCompiler(".")

// releaseAction implements a subcommand.
type releaseAction func(context.Context, release.Release) error

func main() {
	log.SetFlags(0)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := newCommand().ExecuteContext(ctx)
	stop()
	if err != nil {
		os.Exit(1)
	}
}

func newCommand() *cobra.Command {
	root := &cobra.Command{Use: "release", Short: "Build the release artifacts of Dais", SilenceUsage: true}
	flags := root.PersistentFlags()
	registry := flags.String("registry", release.LocalRegistry, "registry host, with an optional path, that prefixes the image repositories")
	architectures := flags.StringSlice("architectures", []string{"amd64", "arm64"}, "GOARCH values of the images and the archives")
	systems := flags.StringSlice("systems", []string{"linux", "darwin"}, "GOOS values of the archives")
	allowUnpinned := flags.Bool("allow-unpinned", false, "reference an image by tag if its registry is unreachable or denies access")

	addSubcommand := func(use, short string, action releaseAction) {
		root.AddCommand(&cobra.Command{Use: use, Short: short, Args: cobra.NoArgs, RunE: func(command *cobra.Command, _ []string) error {
			r, err := release.New(".", dais.GetVersion(), *registry, *architectures)
			if err != nil {
				return err
			}
			r.AllowUnpinned = *allowUnpinned
			return action(command.Context(), r)
		}})
	}
	addSubcommand("bundle", "Write bundle/", func(_ context.Context, r release.Release) error { return r.WriteBundle("bundle") })
	addSubcommand("catalog", "Add this version to catalog/", func(_ context.Context, r release.Release) error {
		return r.WriteCatalog("catalog")
	})
	addSubcommand("validate", "Validate bundle/ with operator-sdk and catalog/ with opm", validateOLMFiles)
	addSubcommand("images", "Push the operator, the bundle and the catalog, and write dist/olm", withPinnedImages(pushImages))
	addSubcommand("downloads", "Write the archives, install.yaml and their checksums to dist/",
		withPinnedImages(func(ctx context.Context, r release.Release) error {
			return r.WriteDownloads(ctx, compiler, *systems, outputDirectory)
		}))
	return root
}

func validateOLMFiles(ctx context.Context, _ release.Release) error {
	if err := runTool(ctx, "operator-sdk", "bundle", "validate", "./bundle", "--select-optional=suite=operatorframework"); err != nil {
		return err
	}
	return runTool(ctx, "opm", "validate", "catalog")
}

func pushImages(ctx context.Context, r release.Release) error {
	if err := r.Push(ctx, compiler); err != nil {
		return err
	}
	return r.WriteSubscription(filepath.Join(outputDirectory, "olm"))
}

// withPinnedImages applies the RELATED_IMAGE environment variables and resolves the images to digests before it calls action.
func withPinnedImages(action releaseAction) releaseAction {
	return func(ctx context.Context, r release.Release) error {
		for variable, image := range r.RelatedImages {
			r.RelatedImages[variable] = cmp.Or(os.Getenv(variable), image)
		}
		r, err := r.PinRelatedImages(ctx)
		if err != nil {
			return err
		}
		return action(ctx, r)
	}
}

func runTool(ctx context.Context, name string, args ...string) error {
	dir, err := compiler.BuildTools(ctx, name, release.Host)
	if err != nil {
		return err
	}
	tool := exec.CommandContext(ctx, filepath.Join(dir, name), args...)
	tool.Stdout, tool.Stderr = os.Stdout, os.Stderr
	return tool.Run()
}
