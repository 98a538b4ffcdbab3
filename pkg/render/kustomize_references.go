package render

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"

	"github.com/dais-platform/dais/pkg/manifestfile"
	"github.com/dais-platform/dais/pkg/object"
)

var (
	// remoteReference matches the paths that kustomize would download.
	remoteReference = regexp.MustCompile(`(?i)^(git::|[a-z][a-z0-9+.-]*://|[^/@\s]+@|github\.com[/:])`)

	// dataFields and manifestFields are the fields of a kustomization or built-in plugin config whose values are paths.
	dataFields     = []string{"env", "envs", "files"}
	manifestFields = []string{
		"bases", "components", "configurations", "crds", "generators", "patchesStrategicMerge",
		"path", "paths", "resources", "targetFilePath", "transformers", "validators",
	}
)

// fileReference is a path or URL in a kustomization or built-in plugin config.
type fileReference struct {
	path string
	// isData is true for the input of a ConfigMap or Secret generator.
	isData bool
}

// findFileReferences returns the references in documents. Unless isKustomization is true, only built-in plugin configs have any.
func findFileReferences(documents []manifestfile.Document, isKustomization bool) ([]fileReference, error) {
	var references []fileReference
	for _, document := range documents {
		if !isKustomization && !bytes.Contains(document.JSON, []byte(konfig.BuiltinPluginApiVersion)) {
			continue
		}
		var root any
		if err := json.Unmarshal(document.JSON, &root); err != nil {
			return nil, fmt.Errorf("%s: %w", document.Source, err)
		}
		fields, _ := root.(object.Fields)
		for _, config := range append(object.GetItems(fields, "items"), fields) { // The document may be a List.
			if !isKustomization && config["apiVersion"] != konfig.BuiltinPluginApiVersion {
				continue
			}
			for key, value := range iterateStrings(config) {
				fieldReferences, err := parseFileReferences(key, value)
				if err != nil {
					return nil, fmt.Errorf("%s: %w", document.Source, err)
				}
				references = append(references, fieldReferences...)
			}
		}
	}
	return references, nil
}

// iterateStrings yields each string value in fields, at any depth, with the key of the field that contains it.
func iterateStrings(fields object.Fields) iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		var visitNode func(key string, node any) bool
		visitNode = func(key string, node any) bool {
			switch node := node.(type) {
			case string:
				return yield(key, node)
			case []any:
				return !slices.ContainsFunc(node, func(item any) bool { return !visitNode(key, item) })
			case object.Fields:
				return !slices.ContainsFunc(slices.Sorted(maps.Keys(node)), func(key string) bool { return !visitNode(key, node[key]) })
			default:
				return true
			}
		}
		visitNode("", fields)
	}
}

// parseFileReferences returns the references in the string value of the field named key.
func parseFileReferences(key, value string) ([]fileReference, error) {
	matchesKey := func(field string) bool { return strings.EqualFold(field, key) } // Kustomize ignores the case of field names.
	switch {
	case slices.ContainsFunc(dataFields, matchesKey):
		if _, filePath, hasKey := strings.Cut(value, "="); hasKey && matchesKey("files") {
			value = filePath
		}
		return []fileReference{{path: value, isData: true}}, nil
	case !slices.ContainsFunc(manifestFields, matchesKey):
		return nil, nil
	}
	var references []fileReference
	if !strings.Contains(value, "\n") {
		references = append(references, fileReference{path: value})
	}
	if !strings.Contains(value, konfig.BuiltinPluginApiVersion) {
		return references, nil
	}
	// The value may be an inline plugin config.
	documents, err := manifestfile.Decode(key, []byte(value))
	if err != nil {
		return nil, err
	}
	inlineReferences, err := findFileReferences(documents, false)
	return append(references, inlineReferences...), err
}
