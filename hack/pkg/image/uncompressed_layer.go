package image

import (
	"crypto/sha256"
	"encoding/hex"
	"io"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

// uncompressedLayer is a layer stored as a plain tar archive, so its digest equals its diff ID.
// The layer types of go-containerregistry are all either compressed or buffered in memory.
type uncompressedLayer struct {
	files  Layer
	digest v1.Hash
	size   int64
}

func newUncompressedLayer(files Layer) (v1.Layer, error) {
	hash := sha256.New()
	var size byteCounter
	if err := files.writeTar(io.MultiWriter(hash, &size)); err != nil {
		return nil, err
	}
	digest := v1.Hash{Algorithm: "sha256", Hex: hex.EncodeToString(hash.Sum(nil))}
	return &uncompressedLayer{files: files, digest: digest, size: int64(size)}, nil
}

func (l *uncompressedLayer) Digest() (v1.Hash, error)             { return l.digest, nil }
func (l *uncompressedLayer) DiffID() (v1.Hash, error)             { return l.digest, nil }
func (l *uncompressedLayer) Size() (int64, error)                 { return l.size, nil }
func (l *uncompressedLayer) Compressed() (io.ReadCloser, error)   { return l.files.openTar() }
func (l *uncompressedLayer) Uncompressed() (io.ReadCloser, error) { return l.files.openTar() }
func (*uncompressedLayer) MediaType() (types.MediaType, error) {
	return types.OCIUncompressedLayer, nil
}

type byteCounter int64

func (c *byteCounter) Write(p []byte) (int, error) {
	*c += byteCounter(len(p))
	return len(p), nil
}
