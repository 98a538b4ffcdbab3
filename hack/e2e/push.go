//go:build linux

package main

import (
	"context"
	"errors"
	"log"
	"os"

	"github.com/google/go-containerregistry/pkg/crane"

	"github.com/dais-platform/dais/tests/e2e/images"
)

// pushImages builds and pushes the suite images that labels selects, and copies the upstream images to the mirror.
func pushImages(ctx context.Context, labels []string) error {
	if os.Getenv("E2E_REGISTRY") == "" {
		return errors.New("set E2E_REGISTRY to a registry that you can push to and the cluster can pull from")
	}
	for _, definition := range images.SelectDefinitions(labels) {
		if err := errors.Join(pushSuiteImage(ctx, definition), mirrorUpstreamImages(ctx, definition)); err != nil {
			return err
		}
	}
	return nil
}

func pushSuiteImage(ctx context.Context, definition images.Definition) error {
	if definition.Name == "" {
		return nil
	}
	log.Printf("Pushing %s", images.GetReference(definition.Name))
	spec, err := definition.BuildSpec(ctx)
	if err != nil {
		return err
	}
	img, err := spec.Build()
	if err != nil {
		return err
	}
	return crane.Push(img, images.GetReference(definition.Name), crane.WithContext(ctx))
}

func mirrorUpstreamImages(ctx context.Context, definition images.Definition) error {
	upstreams, err := definition.ListUpstreams()
	if err != nil {
		return err
	}
	for _, upstream := range upstreams {
		log.Printf("Mirroring %s", upstream.Reference)
		if err := crane.Copy(upstream.Reference, upstream.MirrorReference, crane.WithContext(ctx)); err != nil {
			return err
		}
	}
	return nil
}
