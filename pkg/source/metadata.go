package source

import (
	"errors"
	"fmt"
	"io/fs"
	"path"

	utiljson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"
)

const metadataFile = "component.yaml"

// Metadata is the content of component.yaml.
type Metadata struct {
	Version   string   `json:"version,omitempty"`
	DependsOn []string `json:"dependsOn,omitempty"`
	URL       string   `json:"url,omitempty"`
	// Options maps the JSON path of each option to its default value.
	Options map[string]OptionValue `json:"options,omitempty"`
	// ExtraImages lists the images that are referenced outside the image field of a container.
	ExtraImages []string  `json:"images,omitempty"`
	Variants    []Variant `json:"variants,omitempty"`
	// CABundleKeys lists additional keys under which the component's CA bundle ConfigMap contains the bundle.
	CABundleKeys []string `json:"caBundleKeys,omitempty"`
}

// Variant is a kustomize Component that is included if all conditions in When are true.
type Variant struct {
	Path string      `json:"path"`
	When []Condition `json:"when"`
	// URL overrides Metadata.URL.
	URL string `json:"url,omitempty"`
}

// Condition tests an option or the presence of an API.
type Condition struct {
	// Option is the JSON path of an option that must equal Equals or, if Equals is unset, must not be empty.
	Option string `json:"option,omitempty"`
	Equals string `json:"equals,omitempty"`
	// API is an API that must be served, as resource.group.
	API string `json:"api,omitempty"`
	// Not negates the condition.
	Not bool `json:"not,omitempty"`
}

// OptionValue is the value of an option: a list if List is not nil, and otherwise a scalar.
type OptionValue struct {
	// Scalar is a string, number or boolean in its text form.
	Scalar string
	// List contains unstructured values.
	List []any
}

// NewOptionValue converts an unstructured scalar or list. nil becomes the empty string.
func NewOptionValue(value any) OptionValue {
	switch value := value.(type) {
	case nil:
		return OptionValue{}
	case []any:
		return OptionValue{List: value}
	default:
		return OptionValue{Scalar: fmt.Sprint(value)}
	}
}

// IsEmpty reports whether the value is the empty string or an empty list.
func (v *OptionValue) IsEmpty() bool { return v.Scalar == "" && len(v.List) == 0 }

// UnmarshalJSON implements json.Unmarshaler.
func (v *OptionValue) UnmarshalJSON(data []byte) error {
	var value any
	if err := utiljson.Unmarshal(data, &value); err != nil {
		return err
	}
	if _, isMap := value.(map[string]any); isMap {
		return fmt.Errorf("option default %s is a map; use a dotted path, such as storage.size, for each of its fields", data)
	}
	*v = NewOptionValue(value)
	return nil
}

// readMetadata returns empty Metadata if the directory has no component.yaml.
func readMetadata(fsys fs.FS, key string) (Metadata, error) {
	var metadata Metadata
	data, err := fs.ReadFile(fsys, path.Join(key, metadataFile))
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		err = yaml.UnmarshalStrict(data, &metadata)
	}
	if err != nil {
		return metadata, fmt.Errorf("reading %s: %w", metadataFile, err)
	}
	return metadata, nil
}
