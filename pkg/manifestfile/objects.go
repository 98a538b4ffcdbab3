package manifestfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/dais-platform/dais/pkg/object"
)

// maxSize is etcd's request size limit. It limits a file in ReadObjects, and the alias expansion of any stream.
const maxSize = 1536 << 10

var errTooLarge = fmt.Errorf("the input is larger than the limit of %d KiB", maxSize>>10)

// Object is a Kubernetes object and its location.
type Object struct {
	unstructured.Unstructured
	// Source is "file:line", followed by the item index if the object is in a List.
	Source string
}

// ReadObjects returns the objects in the named YAML or JSON files, with each List replaced by its items.
// The name "-" selects stdin. A file without objects is an error.
func ReadObjects(stdin io.Reader, names ...string) ([]Object, error) {
	var objects []Object
	for _, name := range names {
		data, err := readFile(stdin, name)
		if name == "-" {
			name = "stdin"
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		fileObjects, err := decodeObjects(name, data)
		if err != nil {
			return nil, err
		}
		objects = append(objects, fileObjects...)
	}
	return objects, nil
}

// readFile returns at most maxSize bytes. The caller adds name to the error.
func readFile(stdin io.Reader, name string) ([]byte, error) {
	reader := stdin
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return nil, stripPath(err)
		}
		defer file.Close()
		reader = file
	}
	data, err := io.ReadAll(io.LimitReader(reader, maxSize+1))
	if len(data) > maxSize {
		return nil, errTooLarge
	}
	return data, stripPath(err)
}

func stripPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func decodeObjects(name string, data []byte) ([]Object, error) {
	documents, err := Decode(name, data)
	if err != nil {
		return nil, err
	}
	var objects []Object
	for _, document := range documents {
		var value any
		if err := utiljson.Unmarshal(document.JSON, &value); err != nil {
			return nil, fmt.Errorf("%s: %w", document.Source, err)
		}
		if objects, err = appendObjects(objects, document.Source, value); err != nil {
			return nil, err
		}
	}
	if len(objects) == 0 {
		return nil, fmt.Errorf("%s: the file contains no objects", name)
	}
	return objects, nil
}

// appendObjects appends value to objects or, if value is a List, its items.
func appendObjects(objects []Object, source string, value any) ([]Object, error) {
	fields, ok := value.(object.Fields)
	if !ok {
		return nil, fmt.Errorf("%s: the value is not a Kubernetes object: expected a mapping with an apiVersion and a kind", source)
	}
	manifest := unstructured.Unstructured{Object: fields}
	if manifest.GetAPIVersion() == "" || manifest.GetKind() == "" {
		return nil, fmt.Errorf("%s: the object lacks an apiVersion or a kind", source)
	}
	// A custom resource's kind may also end in "List".
	itemsValue, hasItems := fields["items"]
	if !hasItems || !strings.HasSuffix(manifest.GetKind(), "List") {
		return append(objects, Object{manifest, source}), nil
	}
	items, ok := itemsValue.([]any)
	if !ok && itemsValue != nil {
		return nil, fmt.Errorf("%s: the items of a %s must be a list", source, manifest.GetKind())
	}
	for i, item := range items {
		var err error
		if objects, err = appendObjects(objects, fmt.Sprintf("%s items[%d]", source, i), item); err != nil {
			return nil, err
		}
	}
	return objects, nil
}
