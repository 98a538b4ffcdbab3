// Command components regenerates the files under manifests/ that derive from upstream projects. It runs in the repository root.
//
// Without arguments, it writes the CRDs, ClusterRole, webhook configurations, image tags and version of each component that has a
// tools/<key>/recipe.yaml, for the release that tools/<key>/go.mod pins.
//
// With "split-crds FILE COMMENT", it reads CRDs from stdin and writes their headers to FILE and their schemas next to it.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"
)

func main() {
	log.SetFlags(0)
	if err := runCommand(context.Background(), os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func runCommand(ctx context.Context, args []string) error {
	switch {
	case len(args) == 0:
		return generateComponents(ctx)
	case len(args) == 3 && args[0] == "split-crds":
		data, err := io.ReadAll(os.Stdin)
		if err != nil {
			return fmt.Errorf("reading stdin: %w", err)
		}
		return writeSplitCRDs(args[1], args[2], data)
	default:
		return errors.New("usage: components [split-crds FILE COMMENT]")
	}
}

func generateComponents(ctx context.Context) error {
	controllerGen, err := toolModule("controller-gen").runProgram(ctx, "go", "tool", "-n", "controller-gen")
	if err != nil {
		return err
	}
	configPaths, err := filepath.Glob(filepath.Join("tools", "*", configFileName))
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, configPath := range configPaths {
		key := filepath.Base(filepath.Dir(configPath))
		group.Go(func() error {
			if err := generateComponent(ctx, controllerGen, key); err != nil {
				return fmt.Errorf("generating %s: %w", key, err)
			}
			return nil
		})
	}
	return group.Wait()
}

// generateComponent updates the manifests and the documentation page of the component key to its pinned release.
func generateComponent(ctx context.Context, controllerGen, key string) error {
	module := toolModule(key)
	config, err := readGeneratorConfig(filepath.Join(module.getDirectory(), configFileName))
	if err != nil {
		return err
	}
	release, err := module.resolveRelease(ctx)
	if err != nil {
		return err
	}
	output, err := module.runControllerGen(ctx, controllerGen, release, config)
	if err != nil {
		return err
	}
	manifestsByPath, err := config.adaptManifests(output)
	if err != nil {
		return err
	}
	directory := filepath.Join("manifests", key)
	if err := writeManifests(directory, release, manifestsByPath); err != nil {
		return err
	}
	tag, err := config.Images.resolveTag(os.DirFS(release.Dir), release.Version)
	if err != nil {
		return err
	}
	updater := versionUpdater{version: release.Version, images: config.Images.Names, tag: tag}
	return updater.updateFiles(directory, filepath.Join("docs", "components", key+".md"))
}
