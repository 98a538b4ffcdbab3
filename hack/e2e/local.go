//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"
	"time"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/tarball"

	"github.com/dais-platform/dais/tests/cluster/node"
	"github.com/dais-platform/dais/tests/e2e/images"
)

// localCluster implements the subcommands that use the local node. labels selects the images to build.
type localCluster struct {
	node   *node.Node
	labels []string
}

// imagesByReference maps image references to images.
type imagesByReference map[string]v1.Image

func (c localCluster) runWithCluster(ctx context.Context, argv []string) error {
	if err := c.startCluster(ctx, node.LifetimeParentProcess); err != nil {
		return err
	}
	return errors.Join(c.executeCommand(ctx, argv), c.node.StopCluster(context.WithoutCancel(ctx)))
}

func (c localCluster) startDetached(ctx context.Context, _ []string) error {
	return c.startCluster(ctx, node.LifetimeDetached)
}

func (c localCluster) stopCluster(ctx context.Context, _ []string) error {
	return c.node.StopCluster(ctx)
}

// startCluster builds the images first, so that an idle cluster does not compete with the compiler for CPU.
func (c localCluster) startCluster(ctx context.Context, lifetime node.Lifetime) error {
	builtImages, err := c.buildImages(ctx)
	if err != nil {
		return err
	}
	if err := c.node.StartCluster(ctx, lifetime); err != nil {
		return err
	}
	log.Printf("The node is running; its logs are in %s", c.node.GetLogDirectory())
	return c.publishImages(ctx, builtImages)
}

func (c localCluster) executeCommand(ctx context.Context, argv []string) error {
	cmd, err := c.node.NewCommand(ctx, argv...)
	if err != nil {
		return err
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	// Ginkgo terminates its worker processes on SIGINT; SIGKILL would orphan them.
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = time.Minute
	return cmd.Run()
}

func (c localCluster) loadImages(ctx context.Context, archives []string) error {
	builtImages, err := readArchives(archives)
	if len(archives) == 0 {
		builtImages, err = c.buildImages(ctx)
	}
	if err != nil {
		return err
	}
	return c.publishImages(ctx, builtImages)
}

func (c localCluster) buildImages(ctx context.Context) (imagesByReference, error) {
	builtImages := imagesByReference{}
	for _, definition := range images.SelectDefinitions(c.labels) {
		references, err := listLocalReferences(definition)
		if err != nil {
			return nil, err
		}
		log.Printf("Building %s", references[0])
		spec, err := definition.BuildSpec(ctx)
		if err != nil {
			return nil, err
		}
		spec.Uncompressed = true
		img, err := spec.Build()
		if err != nil {
			return nil, err
		}
		for _, reference := range references {
			builtImages[reference] = img
		}
	}
	return builtImages, nil
}

func listLocalReferences(definition images.Definition) ([]string, error) {
	var references []string
	if definition.Name != "" {
		references = append(references, images.GetReference(definition.Name))
	}
	upstreams, err := definition.ListUpstreams()
	for _, upstream := range upstreams {
		references = append(references, upstream.Reference, upstream.MirrorReference)
	}
	return references, err
}

func readArchives(archives []string) (imagesByReference, error) {
	archiveImages := imagesByReference{}
	for _, archive := range archives {
		reference, path, ok := strings.Cut(archive, "=")
		if !ok {
			return nil, fmt.Errorf("invalid argument %q: expected REFERENCE=TARBALL", archive)
		}
		img, err := tarball.ImageFromPath(path, nil)
		if err != nil {
			return nil, fmt.Errorf("reading image archive %q: %w", path, err)
		}
		archiveImages[reference] = img
	}
	return archiveImages, nil
}

func (c localCluster) publishImages(ctx context.Context, builtImages imagesByReference) error {
	for reference, img := range builtImages {
		if err := c.node.PublishImage(ctx, reference, img); err != nil {
			return err
		}
	}
	return nil
}
