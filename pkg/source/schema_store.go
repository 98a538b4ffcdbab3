package source

import (
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"io/fs"
)

// schemaStore resolves the schema references of one CRD file.
type schemaStore struct {
	fsys fs.FS
	// pathByReference locates the schemas that were split at generation time.
	pathByReference map[string]string
	// compressedByReference contains the schemas that were split at load time. Compression keeps them from dominating the heap.
	compressedByReference map[string][]byte
}

// newSchemaStore returns a store that contains schemas, which maps references to JSON.
func newSchemaStore(fsys fs.FS, schemas map[string][]byte) (*schemaStore, error) {
	store := &schemaStore{fsys: fsys, pathByReference: map[string]string{}, compressedByReference: map[string][]byte{}}
	if len(schemas) == 0 {
		return store, nil
	}
	var buffer bytes.Buffer
	compressor, err := flate.NewWriter(&buffer, flate.BestSpeed)
	if err != nil {
		return nil, err
	}
	for reference, schema := range schemas {
		buffer.Reset()
		compressor.Reset(&buffer)
		_, err := compressor.Write(schema)
		if err := errors.Join(err, compressor.Close()); err != nil {
			return nil, fmt.Errorf("compressing schema %s: %w", reference, err)
		}
		store.compressedByReference[reference] = bytes.Clone(buffer.Bytes())
	}
	return store, nil
}

// addFile registers the file that contains a schema. It checks that the file exists, but does not read it.
func (s *schemaStore) addFile(reference, filePath string) error {
	s.pathByReference[reference] = filePath
	_, err := fs.Stat(s.fsys, filePath)
	return err
}

func (s *schemaStore) loadSchema(reference string) ([]byte, error) {
	if compressed, ok := s.compressedByReference[reference]; ok {
		return io.ReadAll(flate.NewReader(bytes.NewReader(compressed)))
	}
	filePath, ok := s.pathByReference[reference]
	if !ok {
		return nil, fmt.Errorf("unknown schema reference %q", reference)
	}
	data, err := fs.ReadFile(s.fsys, filePath)
	if err != nil {
		return nil, err
	}
	schema := bytes.TrimSpace(data) // The final line break depends on Git's line ending conversion.
	if actual := computeSchemaReference(schema); actual != reference {
		return nil, fmt.Errorf("%s has %s, but the CRD references %s; update the CRD and restart the operator", filePath, actual, reference)
	}
	return schema, nil
}
