package datasciencecluster

import (
	"fmt"
	"testing"
	"testing/fstest"

	. "github.com/onsi/gomega"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	"github.com/dais-platform/dais/pkg/source"
)

func TestComputeRemovalConstraints(t *testing.T) {
	const invalid, needsJobSet, needsKueue = "dependsOn: [", "dependsOn: [jobset]", "dependsOn: [kueue]"
	type stringsByKey = map[string]string
	for _, test := range []struct {
		name, components string
		deleting         bool
		// metadata has the component.yaml of each installed component.
		metadata stringsByKey
		// expected has, for each Removed component: requiredBy, possiblyRequiredBy and removedAfter.
		expected stringsByKey
	}{
		{
			"retention is transitive", "{ray: {managementState: Unmanaged}}", false,
			stringsByKey{"jobset": "", "kueue": needsJobSet, "ray": needsKueue},
			stringsByKey{"jobset": "{[kueue] [] []}", "kueue": "{[ray] [] []}"},
		},
		{
			"unknown dependencies retain an omitted component, but not a Removed one",
			"{ray: {managementState: Managed}, kueue: {managementState: Removed}}", false,
			stringsByKey{"jobset": "", "kueue": "", "ray": invalid},
			stringsByKey{"jobset": "{[] [ray] []}", "kueue": "{[] [] []}"},
		},
		{
			"unknown dependencies retain a component whose own are unknown", "{ray: {managementState: Unmanaged}}", false,
			stringsByKey{"jobset": invalid, "ray": invalid},
			stringsByKey{"jobset": "{[] [ray] []}"},
		},
		{
			"a component with unknown dependencies is removed first", "{}", false,
			stringsByKey{"jobset": "", "ray": invalid},
			stringsByKey{"jobset": "{[] [] [ray]}", "ray": "{[] [] []}"},
		},
		{
			"assumed dependencies form no cycle", "{}", false,
			stringsByKey{"jobset": invalid, "kueue": invalid, "ray": needsJobSet, "trainer": needsKueue},
			stringsByKey{"jobset": "{[] [] [ray]}", "kueue": "{[] [] [trainer]}", "ray": "{[] [] []}", "trainer": "{[] [] []}"},
		},
		{
			"a deleted cluster retains nothing", "{ray: {managementState: Unmanaged}, trainer: {managementState: Unmanaged}}", true,
			stringsByKey{"jobset": "", "ray": invalid, "trainer": needsJobSet},
			stringsByKey{"jobset": "{[] [] [ray trainer]}"},
		},
	} {
		var definitions []ComponentDefinition
		graph := dependencyGraph{current: ComponentsByKey{}, deleting: test.deleting}
		for _, kind := range componentsv1.Kinds {
			if metadata, isInstalled := test.metadata[kind.Key]; isInstalled {
				files := fstest.MapFS{kind.Key + "/component.yaml": {Data: []byte(metadata)}}
				definitions = append(definitions, ComponentDefinition{kind, source.Load(files, kind.Key, nil)})
				graph.current[kind.Key] = kind.New()
			}
		}
		graph.desiredComponents = ComputeDesiredComponents(newCluster(t, "components: "+test.components).Spec, definitions)
		actual := stringsByKey{}
		for _, desired := range graph.desiredComponents {
			if desired.GetManagementState() == commonv1.Removed {
				actual[desired.Key] = fmt.Sprint(graph.computeRemovalConstraints(desired))
			}
		}
		NewWithT(t).Expect(actual).To(Equal(test.expected), test.name)
	}
}
