//go:build linux

package node

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"time"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/remote"

	"github.com/dais-platform/dais/hack/pkg/image"
	"github.com/dais-platform/dais/tests/cluster/debian"
)

const (
	// registryAddress is containerd's mirror for every registry.
	registryAddress = "localhost:5000"
	// registrySocket exposes the same registry outside the cluster's network namespace.
	registrySocket = "registry.sock"
	// imagesDirectory stores the registry's blobs, as an OCI layout.
	imagesDirectory = "images"
)

func serveRegistry(ctx context.Context, cancelWithCause context.CancelCauseFunc) error {
	server := &http.Server{
		Handler:           registry.New(registry.WithBlobHandler(registry.NewDiskBlobHandler(filepath.Join(imagesDirectory, "blobs")))),
		ReadHeaderTimeout: time.Minute,
	}
	for network, address := range map[string]string{"tcp": ":5000", "unix": registrySocket} {
		listener, err := new(net.ListenConfig).Listen(ctx, network, address)
		if err != nil {
			return err
		}
		go func() { cancelWithCause(server.Serve(listener)) }()
	}
	return nil
}

// PublishImage makes img available to the running cluster under reference.
func (n *Node) PublishImage(ctx context.Context, reference string, img v1.Image) error {
	tag, err := name.NewTag(reference)
	if err != nil {
		return err
	}
	if tag.Registry, err = name.NewRegistry(registryAddress); err != nil {
		return err
	}
	// Writing the layers directly to the registry's directory avoids uploading them.
	if err := layout.Path(n.getStatePath(imagesDirectory)).WriteImage(img); err != nil {
		return err
	}
	socketTransport := &http.Transport{DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", n.getStatePath(registrySocket))
	}}
	defer socketTransport.CloseIdleConnections()
	if err := remote.Put(tag, img, remote.WithContext(ctx), remote.WithTransport(socketTransport)); err != nil {
		return fmt.Errorf("publishing %s: %w", reference, err)
	}
	return nil
}

// publishSandboxImage publishes the image of the pause container, which keeps a pod's namespaces alive.
func (n *Node) publishSandboxImage(ctx context.Context) error {
	busyboxPath, err := debian.InstallBusybox(ctx)
	if err != nil {
		return err
	}
	sandboxImage, err := image.Spec{
		Layers: []image.Layer{{{Path: "/sleep", Source: busyboxPath}}},
		Config: v1.Config{Entrypoint: []string{"/sleep", "infinity"}, User: "65535"},
	}.Build()
	if err != nil {
		return err
	}
	return n.PublishImage(ctx, registryAddress+"/sandbox:1", sandboxImage)
}
