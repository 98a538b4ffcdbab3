// Package components pairs each component Kind with its source: the built-in manifests or a --manifests directory.
package components

import (
	"fmt"
	"io/fs"
	"os"
	"strings"

	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	"github.com/dais-platform/dais/controllers/datasciencecluster"
	"github.com/dais-platform/dais/manifests"
	"github.com/dais-platform/dais/pkg/source"
)

// Component is a Kind and its source.
type Component = datasciencecluster.ComponentDefinition

// Load returns every component in dependency order. If directory is not empty, each of its subdirectories that is named for
// a component key replaces that built-in component. getenv looks up RELATED_IMAGE_* variables for built-in components, and may be nil.
func Load(directory string, getenv func(string) string) ([]Component, error) {
	var sources []*source.Source
	var keys []string
	kindsByKey := map[string]componentsv1.Kind{}
	hasOverride := false
	for _, kind := range componentsv1.Kinds {
		keys, kindsByKey[kind.Key] = append(keys, kind.Key), kind
		if directory != "" && hasSubdirectory(directory, kind.Key) {
			sources, hasOverride = append(sources, source.Load(os.DirFS(directory), kind.Key, nil)), true
		} else {
			sources = append(sources, source.Load(manifests.FS, kind.Key, getenv))
		}
	}
	if directory != "" && !hasOverride {
		if _, err := os.ReadDir(directory); err != nil {
			return nil, fmt.Errorf("reading the manifests directory: %w", err)
		}
		return nil, fmt.Errorf("%s has no subdirectory named for a component: %s", directory, strings.Join(keys, ", "))
	}
	sources, err := source.SortByDependencies(sources)
	if err != nil {
		return nil, err
	}
	components := make([]Component, len(sources))
	for i, src := range sources {
		components[i] = Component{Kind: kindsByKey[src.Key], Source: src}
	}
	return components, nil
}

func hasSubdirectory(directory, name string) bool {
	info, err := fs.Stat(os.DirFS(directory), name)
	return err == nil && info.IsDir()
}
