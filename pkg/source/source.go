// Package source loads the manifest directory of a component: its component.yaml, its CRDs and its digest.
package source

import (
	"io/fs"
	"strings"
	"sync"

	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/object"
)

// Source is the manifest directory of one component. It is safe for concurrent use.
type Source struct {
	Metadata
	// Key identifies the component, and is the name of its directory in FS.
	Key string
	// FS contains the directory, and any kustomize bases outside it.
	FS fs.FS
	// Getenv looks up the RELATED_IMAGE_* variables that override the component's images. It is never nil.
	Getenv func(name string) string

	getIndex func() (directoryIndex, error)
}

// directoryIndex is the result of reading the directory.
type directoryIndex struct {
	digest   string
	crdFiles []CRDFile
}

// Load reads component.yaml in the directory named key; the other files are read on first use. getenv may be nil.
// LoadCRDFiles reports any error, so that an invalid directory does not affect other components.
func Load(fsys fs.FS, key string, getenv func(string) string) *Source {
	if getenv == nil {
		getenv = func(string) string { return "" }
	}
	metadata, metadataErr := readMetadata(fsys, key)
	return &Source{
		Metadata: metadata, Key: key, FS: fsys, Getenv: getenv,
		getIndex: sync.OnceValues(func() (directoryIndex, error) {
			if metadataErr != nil {
				return directoryIndex{}, metadataErr
			}
			return indexDirectory(fsys, key)
		}),
	}
}

// GetDigest returns a digest of the directory's files, or "" if the directory is invalid.
func (s *Source) GetDigest() string {
	index, err := s.getIndex()
	if err != nil {
		return ""
	}
	return index.digest
}

// LoadCRDFiles returns the manifest files under crds/. The result is cached, so callers must not modify it.
func (s *Source) LoadCRDFiles() ([]CRDFile, error) {
	index, err := s.getIndex()
	return index.crdFiles, s.WrapError(err)
}

// WrapError returns err as a conditions.StatusError with reason InvalidManifests, or nil if err is nil.
func (s *Source) WrapError(err error) error {
	if err == nil {
		return nil
	}
	return conditions.NewStatusErrorf(conditions.InvalidManifests,
		"rendering the manifests of %s: %s; fix them and restart the operator", s.Key, err)
}

func indexDirectory(fsys fs.FS, key string) (directoryIndex, error) {
	var crdPaths, digestParts []string
	err := fs.WalkDir(fsys, key, func(filePath string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case strings.HasPrefix(entry.Name(), ".") && entry.IsDir():
			return fs.SkipDir
		case !entry.IsDir() && isCRDFile(key, filePath):
			crdPaths = append(crdPaths, filePath)
		default:
			// Kustomize reports an unreadable entry if a kustomization references it.
			if data, err := fs.ReadFile(fsys, filePath); err == nil {
				digestParts = append(digestParts, filePath, object.ComputeDigest(data))
			}
		}
		return nil
	})
	if err != nil {
		return directoryIndex{}, err
	}
	crdFiles, err := readCRDFiles(fsys, crdPaths)
	if err != nil {
		return directoryIndex{}, err
	}
	for _, file := range crdFiles {
		digestParts = append(digestParts, file.Path, object.ComputeDigest(file.Headers))
	}
	return directoryIndex{digest: object.ComputeDigest(digestParts...), crdFiles: crdFiles}, nil
}
