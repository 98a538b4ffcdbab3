package source

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/kustomize/api/konfig"

	"github.com/dais-platform/dais/pkg/manifestfile"
	"github.com/dais-platform/dais/pkg/object"
)

// CRDFile is a manifest file under crds/.
type CRDFile struct {
	// Path is the file's path in Source.FS.
	Path string
	// CRDs are the file's objects. Their schemas are loaded on demand.
	CRDs []object.Object
	// Headers is the YAML stream of the CRDs without their schemas.
	Headers []byte
}

// crdParseMutex limits peak memory to one YAML syntax tree, which is about ten times the size of its document.
var crdParseMutex sync.Mutex

// IsKustomization reports whether filePath has one of the file names of a kustomization.
func IsKustomization(filePath string) bool {
	return slices.Contains(konfig.RecognizedKustomizationFileNames(), path.Base(filePath))
}

func isCRDFile(key, filePath string) bool {
	hasManifestExtension := slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(filePath))
	return hasManifestExtension && strings.HasPrefix(filePath, key+"/crds/") && !IsKustomization(filePath)
}

// readCRDFiles reads each of filePaths, except the schema files that the others reference.
func readCRDFiles(fsys fs.FS, filePaths []string) ([]CRDFile, error) {
	// Schema directories come last, so that all references to their files are known.
	var headerPaths, schemaDirectoryPaths []string
	for _, filePath := range filePaths {
		if path.Base(path.Dir(filePath)) == SchemaDirectory {
			schemaDirectoryPaths = append(schemaDirectoryPaths, filePath)
		} else {
			headerPaths = append(headerPaths, filePath)
		}
	}
	var files []CRDFile
	referencedPaths := sets.New[string]()
	for _, filePath := range slices.Concat(headerPaths, schemaDirectoryPaths) {
		if referencedPaths.Has(filePath) {
			continue
		}
		file, schemaPaths, err := readCRDFile(fsys, filePath)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
		referencedPaths.Insert(schemaPaths...)
	}
	return files, nil
}

// readCRDFile reads a file of complete CRDs or of headers. It also returns the paths of the schema files that it references.
func readCRDFile(fsys fs.FS, filePath string) (file CRDFile, schemaPaths []string, err error) {
	crdParseMutex.Lock()
	defer crdParseMutex.Unlock()

	data, err := fs.ReadFile(fsys, filePath)
	if err != nil {
		return CRDFile{}, nil, err
	}
	split, err := SplitCRDFile(filePath, data)
	if err != nil {
		return CRDFile{}, nil, err
	}
	store, err := newSchemaStore(fsys, split.Schemas)
	if err != nil {
		return CRDFile{}, nil, fmt.Errorf("%s: %w", filePath, err)
	}
	file = CRDFile{Path: filePath, CRDs: split.Headers}
	for i, header := range file.CRDs {
		file.CRDs[i].LoadSchema = store.loadSchema
		for relativePath, reference := range GetSchemaPaths(header) {
			if split.Schemas[reference] != nil {
				continue
			}
			schemaPath := path.Join(path.Dir(filePath), relativePath)
			if err := store.addFile(reference, schemaPath); err != nil {
				return CRDFile{}, nil, fmt.Errorf("%s: finding the schema of %s: %w", filePath, header.Ref, err)
			}
			schemaPaths = append(schemaPaths, schemaPath)
		}
	}
	file.Headers, err = manifestfile.Encode(object.GetManifests(file.CRDs)...)
	return file, schemaPaths, err
}
