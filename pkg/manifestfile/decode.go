// Package manifestfile decodes and encodes streams of YAML or JSON documents, and reads Kubernetes objects from files.
package manifestfile

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Document is one non-empty document of a stream.
type Document struct {
	// JSON is the document's value, compact and with sorted keys. It may be any JSON value except null.
	JSON []byte
	// Source is the document's location, as "file:line".
	Source string
}

// Option changes what Decode accepts.
type Option int

// RejectAliases makes any YAML alias an error.
const RejectAliases Option = iota + 1

// anchorName matches the only input text that the YAML parser quotes in an error: an unquoted value that starts with "*".
var anchorName = regexp.MustCompile(`anchor '.*'`)

// Decode returns the non-empty documents of a YAML or JSON stream in UTF-8 or, with a byte order mark, UTF-16.
// YAML scalars have their YAML 1.1 types, as in kubectl. Duplicate keys and excessive alias expansion are errors.
// An error starts with name, and may quote a key but never a value, which could be secret.
func Decode(name string, data []byte, options ...Option) ([]Document, error) {
	_, documents, err := ConvertToYAML(name, data, options...)
	return documents, err
}

// ConvertToYAML is like Decode, but also returns the stream as UTF-8 YAML with LF line breaks and "---" between documents.
// It is for libraries that parse only that form. The text of YAML documents is otherwise unchanged.
func ConvertToYAML(name string, data []byte, options ...Option) ([]byte, []Document, error) {
	text, err := decodeText(data)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: decoding the text: %w", name, err)
	}

	// YAML can express neither concatenated JSON values nor surrogate pair escapes, so JSON has its own decoder.
	var jsonErr error
	if trimmed := bytes.TrimSpace(text); len(trimmed) > 0 && (trimmed[0] == '{' || trimmed[0] == '[') {
		var documents []Document
		if documents, jsonErr = decodeJSON(name, text); jsonErr == nil {
			return joinDocuments(documents), documents, nil
		}
	}
	text = replaceDocumentEndMarkers(text)
	documents, err := decodeYAML(name, text, slices.Contains(options, RejectAliases))
	switch {
	case err == nil:
		return text, documents, nil
	case jsonErr != nil:
		return nil, nil, fmt.Errorf("%s: %w (as JSON: %w)", name, err, jsonErr)
	default:
		return nil, nil, fmt.Errorf("%s: %w", name, err)
	}
}

// DecodeAs decodes each non-empty document of a stream into a T, using encoding/json.
func DecodeAs[T any](name string, data []byte) ([]*T, error) {
	documents, err := Decode(name, data)
	if err != nil {
		return nil, err
	}
	var values []*T
	for _, document := range documents {
		value := new(T)
		if err := json.Unmarshal(document.JSON, value); err != nil {
			return nil, fmt.Errorf("%s: %w", document.Source, err)
		}
		values = append(values, value)
	}
	return values, nil
}

func joinDocuments(documents []Document) []byte {
	values := make([][]byte, len(documents))
	for i, document := range documents {
		values[i] = document.JSON
	}
	return bytes.Join(values, []byte("\n---\n"))
}

// decodeText returns data as UTF-8 with LF line breaks and no byte order mark. It does not copy data that is already in that form.
func decodeText(data []byte) ([]byte, error) {
	if len(data) == 0 || data[0] < utf8.RuneSelf { // No byte order mark starts with an ASCII byte.
		return normalizeLineBreaks(data), nil
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return normalizeLineBreaks(text), err
}

// normalizeLineBreaks converts CRLF and CR to LF, so that line numbers are the same for both decoders.
func normalizeLineBreaks(text []byte) []byte {
	if !bytes.Contains(text, []byte("\r")) {
		return text
	}
	return bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
}

func decodeJSON(name string, text []byte) ([]Document, error) {
	var documents []Document
	decoder := jsontext.NewDecoder(bytes.NewReader(text))
	for line, countedOffset := 1, 0; ; {
		value, err := decoder.ReadValue()
		if errors.Is(err, io.EOF) {
			return documents, nil
		}
		if err != nil {
			return nil, describeJSONError(err, text)
		}
		startOffset := int(decoder.InputOffset()) - len(value)
		line += bytes.Count(text[countedOffset:startOffset], []byte("\n"))
		countedOffset = startOffset
		if value.Kind() == jsontext.KindNull {
			continue
		}
		formatted, err := jsontext.AppendFormat(nil, value, jsontext.ReorderRawObjects(true), jsontext.CanonicalizeRawFloats(true))
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		documents = append(documents, Document{JSON: formatted, Source: formatSource(name, line)})
	}
}

// describeJSONError replaces the decoder's error, which has a byte offset and may quote input, with one that has a line number.
func describeJSONError(err error, text []byte) error {
	syntaxErr, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok {
		return err
	}
	line := 1 + bytes.Count(text[:syntaxErr.ByteOffset], []byte("\n"))
	switch {
	case errors.Is(err, jsontext.ErrDuplicateName):
		return fmt.Errorf("line %d: duplicate key %q", line, syntaxErr.JSONPointer.LastToken())
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("line %d: unexpected end of input", line)
	default:
		return fmt.Errorf("line %d: invalid syntax", line)
	}
}

func decodeYAML(name string, text []byte, rejectAliases bool) ([]Document, error) {
	var documents []Document
	validator := nodeValidator{rejectAliases: rejectAliases}
	var encoder jsonEncoder
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var node yaml.Node
		err := decoder.Decode(&node)
		if errors.Is(err, io.EOF) {
			return documents, nil
		}
		if err != nil {
			return nil, errors.New(anchorName.ReplaceAllLiteralString(err.Error(), "anchor") + findSyntaxHint(text))
		}
		root := node.Content[0]
		if err := validator.validateNode(root, 0, false); err != nil {
			return nil, err
		}
		value, err := encoder.encodeDocument(root)
		if err != nil {
			return nil, err
		}
		if string(value) != "null" {
			documents = append(documents, Document{JSON: value, Source: formatSource(name, root.Line)})
		}
	}
}

// replaceDocumentEndMarkers returns text with each "..." marker replaced by "---".
// YAML 1.2 lets a document follow "..." directly, but the parser implements YAML 1.1, which requires "---".
func replaceDocumentEndMarkers(text []byte) []byte {
	if !bytes.HasPrefix(text, []byte("...")) && !bytes.Contains(text, []byte("\n...")) {
		return text
	}
	text = bytes.Clone(text)
	for line := range bytes.Lines(text) {
		if suffix, ok := bytes.CutPrefix(line, []byte("...")); ok && (len(suffix) == 0 || bytes.ContainsAny(suffix[:1], " \t\n")) {
			copy(line, "---")
		}
	}
	return text
}

// findSyntaxHint returns a suffix for a syntax error that names the first copy-and-paste artifact in text, or "" if there is none.
func findSyntaxHint(text []byte) string {
	lineNumber := 0
	for line := range bytes.Lines(text) {
		lineNumber++
		switch {
		case bytes.HasPrefix(line, []byte("```")):
			return fmt.Sprintf("; line %d is a Markdown fence, so delete it", lineNumber)
		case bytes.HasPrefix(bytes.TrimSpace(line), []byte("//")):
			return fmt.Sprintf("; line %d is a // comment, which neither JSON nor YAML allows", lineNumber)
		case bytes.ContainsRune(line, '\u00a0'):
			return fmt.Sprintf("; line %d has a no-break space, where YAML requires U+0020", lineNumber)
		case bytes.HasPrefix(bytes.TrimLeft(line, " "), []byte("\t")) && !bytes.HasPrefix(text, []byte("{")):
			return fmt.Sprintf("; line %d is indented with a tab, where YAML requires spaces", lineNumber)
		}
	}
	return ""
}

func formatSource(name string, line int) string {
	return fmt.Sprintf("%s:%d", name, line)
}
