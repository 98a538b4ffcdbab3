package render

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"

	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/dais-platform/dais/pkg/manifestfile"
	"github.com/dais-platform/dais/pkg/source"
)

// kustomizeFS adapts an fs.FS to one kustomize build. It returns generator data unmodified. It validates all other files
// and converts them to UTF-8 YAML, because kustomize ignores all but the first document in other encodings.
type kustomizeFS struct {
	filesys.FileSystem // An empty file system that implements the methods that a build does not call.

	fsys fs.FS
	// overrides maps paths to contents that take precedence over fsys.
	overrides map[string][]byte
	// kustomizationDirectories are the directories of the kustomizations that have been read.
	kustomizationDirectories []string
	// dataPaths and manifestPaths are the files that those kustomizations reference as generator data and as anything else.
	dataPaths, manifestPaths sets.Set[string]
	// documentCount is the number of documents that have been read. Build time is quadratic in it.
	documentCount int
	// validationErr is the first invalid file's error. Kustomize would report an unreadable kustomization as missing.
	validationErr error
}

func newKustomizeFS(fsys fs.FS, overrides map[string][]byte) *kustomizeFS {
	return &kustomizeFS{
		FileSystem: filesys.MakeFsInMemory(), fsys: fsys, overrides: overrides,
		dataPaths: sets.New[string](), manifestPaths: sets.New[string](),
	}
}

// toRelativePath converts an absolute path of kustomize to an fs.FS path.
func toRelativePath(name string) string { return path.Clean("./" + name) }

// CleanedAbs implements filesys.FileSystem.
func (k *kustomizeFS) CleanedAbs(name string) (filesys.ConfirmedDir, string, error) {
	name = path.Join("/", name)
	if _, isOverridden := k.overrides[toRelativePath(name)]; !isOverridden {
		info, err := fs.Stat(k.fsys, toRelativePath(name))
		if err != nil || info.IsDir() {
			return filesys.ConfirmedDir(name), "", err
		}
	}
	return filesys.ConfirmedDir(path.Dir(name)), path.Base(name), nil
}

// ReadFile implements filesys.FileSystem.
func (k *kustomizeFS) ReadFile(name string) ([]byte, error) {
	if k.validationErr != nil {
		return nil, k.validationErr
	}
	filePath := toRelativePath(name)
	isData := k.dataPaths.Has(filePath)
	data, isOverridden := k.overrides[filePath]
	if !isOverridden || isData {
		var err error
		if data, err = fs.ReadFile(k.fsys, filePath); err != nil {
			return nil, err
		}
	}
	if isData && !k.manifestPaths.Has(filePath) && !source.IsKustomization(filePath) {
		return data, nil
	}
	data, k.validationErr = k.convertManifest(filePath, data, isData)
	return data, k.validationErr
}

// convertManifest validates a file that kustomize parses, and returns its UTF-8 YAML or, if isData is true, the unmodified data.
func (k *kustomizeFS) convertManifest(filePath string, data []byte, isData bool) ([]byte, error) {
	text, documents, err := manifestfile.ConvertToYAML(filePath, data)
	if err != nil {
		return nil, err
	}
	k.documentCount += len(documents)
	if k.documentCount > maxObjects {
		return nil, fmt.Errorf("reading %s: the component has over %d YAML documents, which is the limit", filePath, maxObjects)
	}
	if err := checkDocumentCount(filePath, documents); err != nil {
		return nil, err
	}
	if err := k.recordReferences(filePath, documents); err != nil {
		return nil, err
	}
	if !isData {
		return text, nil
	}
	// Kustomize converts CRLF itself.
	if len(documents) > 1 && !bytes.HasSuffix(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), text) {
		return nil, fmt.Errorf(`%s is both a manifest and generator data, so it must be UTF-8 with "---" between documents`, filePath)
	}
	return data, nil
}

// checkDocumentCount rejects multiple documents in a file of which kustomize reads only the first: any file but a stream of objects.
func checkDocumentCount(filePath string, documents []manifestfile.Document) error {
	if len(documents) < 2 {
		return nil
	}
	if source.IsKustomization(filePath) {
		return fmt.Errorf("%s: a kustomization must have only one document", documents[1].Source)
	}
	for _, document := range documents {
		var header struct {
			Kind string `json:"kind"`
		}
		if err := json.Unmarshal(document.JSON, &header); err != nil || header.Kind == "" {
			return fmt.Errorf("%s: the document has no kind, which is required in a file with multiple documents", document.Source)
		}
	}
	return nil
}

// recordReferences adds the files that documents reference to dataPaths and manifestPaths. A remote reference is an error.
func (k *kustomizeFS) recordReferences(filePath string, documents []manifestfile.Document) error {
	isKustomization := source.IsKustomization(filePath)
	// The paths in a plugin config are relative to the kustomization that uses the plugin, which may be any that has been read.
	baseDirectories := k.kustomizationDirectories
	if isKustomization {
		baseDirectories = []string{path.Dir(filePath)}
		k.kustomizationDirectories = append(k.kustomizationDirectories, path.Dir(filePath))
	}
	references, err := findFileReferences(documents, isKustomization)
	if err != nil {
		return err
	}
	for _, reference := range references {
		if remoteReference.MatchString(reference.path) {
			return fmt.Errorf("%s references %s, but only local files are supported", filePath, reference.path)
		}
		paths := k.manifestPaths
		if reference.isData {
			paths = k.dataPaths
		}
		for _, directory := range baseDirectories {
			if path.IsAbs(reference.path) {
				directory = "."
			}
			paths.Insert(path.Join(directory, reference.path))
		}
	}
	return nil
}
