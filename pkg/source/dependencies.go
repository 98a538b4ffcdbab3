package source

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
)

// SortByDependencies returns sources in topological order: each after those in its DependsOn, and otherwise in the given order.
func SortByDependencies(sources []*Source) ([]*Source, error) {
	pending, sorted, sortedKeys := slices.Clone(sources), make([]*Source, 0, len(sources)), sets.New[string]()
	for len(pending) > 0 {
		index := slices.IndexFunc(pending, func(s *Source) bool { return sortedKeys.HasAll(s.DependsOn...) })
		if index < 0 {
			return nil, fmt.Errorf("%s/%s: dependsOn %v contains an unknown component or leads to a dependency cycle",
				pending[0].Key, metadataFile, pending[0].DependsOn)
		}
		sorted = append(sorted, pending[index])
		sortedKeys.Insert(pending[index].Key)
		pending = slices.Delete(pending, index, index+1)
	}
	return sorted, nil
}
