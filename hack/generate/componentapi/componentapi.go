// Package componentapi reads the API definition of each component from its directory. It imports no generated code.
package componentapi

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"

	"sigs.k8s.io/yaml"
)

// Definition describes the API of one component. The fields with a JSON name are those of manifests/<key>/api.yaml.
type Definition struct {
	// Kind is the name of the Kind, of its Go type and of its field in platformv1.Components.
	Kind string `json:"kind"`
	// Plural and Singular are the resource names. They should not shadow a well-known resource in kubectl.
	Plural   string `json:"plural"`
	Singular string `json:"singular"`
	// Description is one line of `kubectl explain` text.
	Description string `json:"description"`
	// FullSchema adds podAffinity and podAntiAffinity to the workload overrides of the component's entry. It costs about
	// 6.5 KB of the DataScienceCluster CRD and cannot be unset after a release, because that would remove fields.
	FullSchema bool `json:"fullSchema,omitempty"`

	// Key is the name of the directory.
	Key string `json:"-"`
	// DependsOn is the value of dependsOn in component.yaml.
	DependsOn []string `json:"-"`
	// HasOptions is true if apis/components/v1/<key>_options.go exists. That file must declare <Kind>Options.
	HasOptions bool `json:"-"`
}

var (
	// A key is also a field name in CEL rules, where a hyphen would need escaping.
	lowerCaseNamePattern = regexp.MustCompile(`^[a-z][a-z0-9]*$`)
	kindPattern          = regexp.MustCompile(`^[A-Z][A-Za-z0-9]*$`)
	// A description becomes one line of a Go comment, where a leading "+" would start a marker.
	descriptionPattern = regexp.MustCompile(`^\w.*$`)
)

// LoadDefinitions returns the definition of each directory in the repository's manifests/, sorted by key.
func LoadDefinitions(repository fs.FS) ([]Definition, error) {
	entries, err := fs.ReadDir(repository, "manifests")
	if err != nil {
		return nil, fmt.Errorf("listing component directories: %w", err)
	}
	var definitions []Definition
	for _, entry := range entries {
		if !entry.IsDir() {
			continue
		}
		definition, err := loadDefinition(repository, entry.Name())
		if err != nil {
			return nil, fmt.Errorf("loading component %q: %w", entry.Name(), err)
		}
		definitions = append(definitions, definition)
	}
	for _, definition := range definitions {
		if err := validateDefinition(definition, definitions); err != nil {
			return nil, fmt.Errorf("validating component %q: %w", definition.Key, err)
		}
	}
	return definitions, nil
}

func loadDefinition(repository fs.FS, key string) (Definition, error) {
	definition := Definition{Key: key}
	data, err := fs.ReadFile(repository, path.Join("manifests", key, "api.yaml"))
	if err != nil {
		return Definition{}, err
	}
	if err := yaml.UnmarshalStrict(data, &definition); err != nil {
		return Definition{}, fmt.Errorf("parsing api.yaml: %w", err)
	}

	data, err = fs.ReadFile(repository, path.Join("manifests", key, "component.yaml"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Definition{}, err
	}
	var metadata struct {
		DependsOn []string `json:"dependsOn"`
	}
	if err := yaml.Unmarshal(data, &metadata); err != nil {
		return Definition{}, fmt.Errorf("parsing component.yaml: %w", err)
	}
	definition.DependsOn = metadata.DependsOn

	_, err = fs.Stat(repository, path.Join("apis/components/v1", key+"_options.go"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Definition{}, err
	}
	definition.HasOptions = err == nil
	return definition, nil
}

func validateDefinition(definition Definition, allDefinitions []Definition) error {
	for _, field := range []struct {
		name, value string
		pattern     *regexp.Regexp
	}{
		{"directory name", definition.Key, lowerCaseNamePattern},
		{"kind", definition.Kind, kindPattern},
		{"plural", definition.Plural, lowerCaseNamePattern},
		{"singular", definition.Singular, lowerCaseNamePattern},
		{"description", definition.Description, descriptionPattern},
	} {
		if !field.pattern.MatchString(field.value) {
			return fmt.Errorf("%s %q does not match %s", field.name, field.value, field.pattern)
		}
	}
	var otherKeys []string
	for _, other := range allDefinitions {
		if other.Key == definition.Key {
			continue
		}
		if other.Kind == definition.Kind || other.Plural == definition.Plural || other.Singular == definition.Singular {
			return fmt.Errorf("kind %q, plural %q or singular %q is also used by component %q",
				definition.Kind, definition.Plural, definition.Singular, other.Key)
		}
		otherKeys = append(otherKeys, other.Key)
	}
	for _, dependency := range definition.DependsOn {
		if !slices.Contains(otherKeys, dependency) {
			return fmt.Errorf("dependsOn %q is not the key of another component", dependency)
		}
	}
	return nil
}
