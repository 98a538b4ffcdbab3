package source

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"

	"github.com/dais-platform/dais/pkg/manifestfile"
	"github.com/dais-platform/dais/pkg/object"
)

// SchemaDirectory is the directory, next to a file of CRD headers, that contains their schema files.
const SchemaDirectory = "schemas"

// schemaPointer matches the JSON pointer of a version's schema in a CRD or in a List of CRDs.
var schemaPointer = regexp.MustCompile(`^(/items/\d+)?/spec/versions/\d+/schema/openAPIV3Schema$`)

// SplitCRDs is the split form of a CRD file. Schemas are megabytes in size, and only an apply request needs them.
type SplitCRDs struct {
	// Headers are the CRDs, with each version's openAPIV3Schema replaced by a reference that contains its digest.
	Headers []object.Object
	// Schemas maps each reference to the schema's JSON. It has no entry for a reference that was already in the input.
	Schemas map[string][]byte
}

// SplitCRDFile decodes a YAML or JSON file of CRDs and separates their schemas. name is used in errors.
func SplitCRDFile(name string, data []byte) (SplitCRDs, error) {
	documents, err := manifestfile.Decode(name, data)
	if err != nil {
		return SplitCRDs{}, err
	}
	split := SplitCRDs{Schemas: map[string][]byte{}}
	for _, document := range documents {
		if err := split.addDocument(document.JSON); err != nil {
			return SplitCRDs{}, fmt.Errorf("%s: %w", document.Source, err)
		}
	}
	return split, nil
}

// EncodeFiles returns the content of each file of the split form by its path, given the path of the file of headers.
func (s SplitCRDs) EncodeFiles(headersPath string) (map[string][]byte, error) {
	if len(s.Headers) == 0 {
		return nil, errors.New("the input contains no CRD")
	}
	files := map[string][]byte{}
	for _, header := range s.Headers {
		for schemaPath, reference := range GetSchemaPaths(header) {
			schema, ok := s.Schemas[reference]
			if !ok {
				return nil, fmt.Errorf("%s is already split", header.Ref)
			}
			files[path.Join(path.Dir(headersPath), schemaPath)] = fmt.Appendf(nil, "%s\n", schema)
		}
	}
	var err error
	files[headersPath], err = manifestfile.Encode(object.GetManifests(s.Headers)...)
	return files, err
}

// GetSchemaPaths maps the path of each schema file of header, relative to the header's directory, to the schema's reference.
func GetSchemaPaths(header object.Object) map[string]string {
	referenceByPath := map[string]string{}
	for _, version := range object.GetItems(header.Content.Object, "spec", "versions") {
		if reference := object.GetSchemaReference(version); reference != "" {
			referenceByPath[path.Join(SchemaDirectory, fmt.Sprintf("%s.%v.json", header.Name, version["name"]))] = reference
		}
	}
	return referenceByPath
}

func computeSchemaReference(schema []byte) string { return "digest-" + object.ComputeDigest(schema) }

func (s *SplitCRDs) addDocument(document []byte) error {
	headerJSON, err := extractSchemas(document, s.Schemas)
	if err != nil {
		return err
	}
	headers, err := object.DecodeManifest(headerJSON)
	if err != nil {
		return err
	}
	for _, header := range headers {
		if header.GroupKind != object.CRD {
			return fmt.Errorf("%s is not a CustomResourceDefinition; move it out of crds/", header.Ref)
		}
	}
	s.Headers = append(s.Headers, headers...)
	return nil
}

// extractSchemas returns document with each schema replaced by its reference, and adds the schemas, as subslices of document, to schemas.
func extractSchemas(document []byte, schemas map[string][]byte) ([]byte, error) {
	var header []byte
	decoder := jsontext.NewDecoder(bytes.NewBuffer(document), jsontext.AllowDuplicateNames(true)) // Decode has checked for duplicates.
	for copiedOffset := 0; ; {
		token, err := decoder.ReadToken()
		if errors.Is(err, io.EOF) {
			return append(header, document[copiedOffset:]...), nil
		}
		if err != nil {
			return nil, err
		}
		if token.Kind() != jsontext.KindString || token.String() != "openAPIV3Schema" ||
			decoder.PeekKind() != jsontext.KindBeginObject || !schemaPointer.MatchString(string(decoder.StackPointer())) {
			continue
		}
		schema, err := decoder.ReadValue()
		if err != nil {
			return nil, err
		}
		endOffset := int(decoder.InputOffset())
		startOffset := endOffset - len(schema)
		reference := computeSchemaReference(schema)
		schemas[reference] = document[startOffset:endOffset]
		header = fmt.Appendf(header, "%s%q", document[copiedOffset:startOffset], reference)
		copiedOffset = endOffset
	}
}
