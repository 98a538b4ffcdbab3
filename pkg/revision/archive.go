package revision

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/dais-platform/dais/pkg/source"
)

// inputsFile is at the root of the archive, next to the component's directory.
const inputsFile = "inputs.json"

// encodeArchive returns a zip archive of the inputs and the component's directory. CRD schemas are stored as empty files:
// they are most of a component's size, and a CRD is never reverted to an earlier schema.
func encodeArchive(revision Revision) ([]byte, error) {
	files, err := readSourceFiles(revision.Source)
	if err != nil {
		return nil, err
	}
	files[inputsFile] = mustMarshal(revision.Inputs)

	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for _, filePath := range slices.Sorted(maps.Keys(files)) {
		fileWriter, err := writer.Create(filePath)
		if err == nil {
			_, err = fileWriter.Write(files[filePath])
		}
		if err != nil {
			return nil, fmt.Errorf("compressing %s: %w", filePath, err)
		}
	}
	err = writer.Close()
	return archive.Bytes(), err
}

func readSourceFiles(src *source.Source) (map[string][]byte, error) {
	crdFiles, err := src.LoadCRDFiles()
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, crdFile := range crdFiles {
		files[crdFile.Path] = crdFile.Headers
		for _, header := range crdFile.CRDs {
			for schemaPath := range source.GetSchemaPaths(header) {
				files[path.Join(path.Dir(crdFile.Path), schemaPath)] = nil
			}
		}
	}
	return files, fs.WalkDir(src.FS, src.Key, func(filePath string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		if _, isCRDFile := files[filePath]; !isCRDFile {
			// The source has rendered, so no kustomization references an unreadable entry.
			if data, err := fs.ReadFile(src.FS, filePath); err == nil {
				files[filePath] = data
			}
		}
		return nil
	})
}

// decodeArchive is the inverse of encodeArchive. The schemas of the returned source's CRDs cannot be loaded.
func decodeArchive(archive []byte, componentKey string) (Revision, error) {
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return Revision{}, err
	}
	var inputs Inputs
	data, err := fs.ReadFile(files, inputsFile)
	if err == nil {
		err = json.Unmarshal(data, &inputs)
	}
	getRelatedImage := func(name string) string { return inputs.RelatedImages[name] }
	return Revision{Source: source.Load(files, componentKey, getRelatedImage), Inputs: inputs}, err
}
