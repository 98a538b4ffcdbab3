package object

import (
	"bytes"
	"encoding/json/jsontext"
	"strconv"
	"strings"
)

// yamlWriter converts JSON tokens to block-style YAML. The YAML library builds a tree and takes seconds for the built-in CRDs.
type yamlWriter struct {
	decoder *jsontext.Decoder
	output  []byte
}

// convertJSONToYAML returns the YAML form of the JSON value in data, with keys in their original order.
func convertJSONToYAML(data []byte) ([]byte, error) {
	writer := yamlWriter{decoder: jsontext.NewDecoder(bytes.NewBuffer(data)), output: make([]byte, 0, 3*len(data))}
	err := writer.writeValue(0, false)
	return writer.output, err
}

// writeValue writes the next value and a line break. afterKey is true if the current line ends with a key and its colon.
func (w *yamlWriter) writeValue(indent int, afterKey bool) error {
	token, err := w.decoder.ReadToken()
	if err != nil {
		return err
	}
	kind := token.Kind()
	if kind == jsontext.KindBeginObject || kind == jsontext.KindBeginArray {
		return w.writeCollection(kind == jsontext.KindBeginObject, indent, afterKey)
	}
	if afterKey {
		w.output = append(w.output, ' ')
	}
	if kind == jsontext.KindString {
		w.writeString(token.String())
	} else {
		w.output = append(w.output, token.String()...)
	}
	w.output = append(w.output, '\n')
	return nil
}

// writeCollection writes the entries of a mapping or sequence whose opening token has been read.
func (w *yamlWriter) writeCollection(isMapping bool, indent int, afterKey bool) error {
	endKind, emptyForm := jsontext.KindEndArray, "[]\n"
	if isMapping {
		endKind, emptyForm = jsontext.KindEndObject, "{}\n"
	}
	switch isEmpty := w.decoder.PeekKind() == endKind; {
	case isEmpty && afterKey:
		w.output = append(append(w.output, ' '), emptyForm...)
	case isEmpty:
		w.output = append(w.output, emptyForm...)
	case afterKey:
		w.output = append(w.output, '\n')
		if isMapping {
			indent += 2
		}
	}
	for i := 0; w.decoder.PeekKind() != endKind; i++ {
		// The first entry of a sequence item continues the line of the "- " indicator.
		if i > 0 || afterKey {
			for range indent {
				w.output = append(w.output, ' ')
			}
		}
		if err := w.writeEntry(isMapping, indent); err != nil {
			return err
		}
	}
	_, err := w.decoder.ReadToken()
	return err
}

func (w *yamlWriter) writeEntry(isMapping bool, indent int) error {
	if !isMapping {
		w.output = append(w.output, "- "...)
		return w.writeValue(indent+2, false)
	}
	key, err := w.decoder.ReadToken()
	if err != nil {
		return err
	}
	w.writeString(key.String())
	w.output = append(w.output, ':')
	return w.writeValue(indent, true)
}

// writeString writes text as a plain or double-quoted scalar. Every escape sequence of strconv.Quote is valid in YAML.
func (w *yamlWriter) writeString(text string) {
	if isPlainScalar(text) {
		w.output = append(w.output, text...)
	} else {
		w.output = strconv.AppendQuote(w.output, text)
	}
}

// isPlainScalar reports whether YAML 1.1 and 1.2 both parse the unquoted text as that string. It may return false negatives.
func isPlainScalar(text string) bool {
	for i, char := range []byte(text) {
		isLetter := 'a' <= char && char <= 'z' || 'A' <= char && char <= 'Z'
		if !isLetter && (i == 0 || strings.IndexByte("0123456789-./_", char) < 0) {
			return false
		}
	}
	if len(text) > len("false") {
		return true
	}
	switch strings.ToLower(text) {
	case "", "y", "n", "yes", "no", "on", "off", "true", "false", "null":
		return false
	default:
		return true
	}
}
