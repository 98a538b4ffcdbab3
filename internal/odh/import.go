// Package odh converts Open Data Hub's DataScienceCluster and DSCInitialization to Dais's DataScienceCluster.
// Each converted field is removed from a copy of its source, and every remaining field is reported,
// including fields that this package does not recognize.
package odh

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	"github.com/dais-platform/dais/internal/validation"
	"github.com/dais-platform/dais/pkg/manifestfile"
	"github.com/dais-platform/dais/pkg/object"
)

var (
	clusterKind        = schema.GroupKind{Group: "datasciencecluster.opendatahub.io", Kind: "DataScienceCluster"}
	initializationKind = schema.GroupKind{Group: "dscinitialization.opendatahub.io", Kind: "DSCInitialization"}

	// supportedVersions lists the API versions of each kind. The converted fields have the same path in all of them.
	supportedVersions = map[schema.GroupKind][]string{clusterKind: {"v1", "v2", "v3"}, initializationKind: {"v1", "v2"}}
)

// converter accumulates the result and the warnings of one import.
type converter struct {
	result   object.Fields
	warnings []string
}

// Import returns a manifest that the API server accepts, and a warning for each field that is not converted
// or that behaves differently in Dais.
func Import(ctx context.Context, objects []manifestfile.Object) (manifest object.Fields, warnings []string, err error) {
	c := &converter{result: object.Fields{
		"apiVersion": platformv1.GroupVersion.String(), "kind": clusterKind.Kind,
		"metadata": object.Fields{"name": platformv1.InstanceName}, "spec": object.Fields{},
	}}
	sources, err := c.selectSources(objects)
	if err != nil {
		return nil, nil, err
	}
	c.convertInitialization(sources[initializationKind])
	source := sources[clusterKind]
	if source == nil {
		return c.result, append(c.warnings, "there is no DataScienceCluster among the files, so no component is enabled"), nil
	}
	if name := source.GetName(); name != platformv1.InstanceName {
		c.addWarning(source, []string{"metadata", "name"}, "changed to "+platformv1.InstanceName+", the only name that Dais accepts")
	}
	for _, name := range slices.Sorted(maps.Keys(componentMappings)) {
		if err := c.convertComponent(ctx, source, name); err != nil {
			return nil, nil, fmt.Errorf("%s: %w", source.Source, err)
		}
	}
	c.reportUnconvertedFields(source, nil, source.Object)
	return c.result, c.warnings, nil
}

// selectSources returns a copy of the object of each Open Data Hub kind. A second object of a kind is an error.
func (c *converter) selectSources(objects []manifestfile.Object) (map[schema.GroupKind]*manifestfile.Object, error) {
	sources := map[schema.GroupKind]*manifestfile.Object{}
	skippedTypes := map[string]bool{}
	for _, source := range objects {
		kind := source.GroupVersionKind()
		versions := supportedVersions[kind.GroupKind()]
		switch duplicate := sources[kind.GroupKind()]; {
		case versions == nil:
			skippedTypes[fmt.Sprintf("kind %q in %q", kind.Kind, source.GetAPIVersion())] = true
			c.warnings = append(c.warnings, fmt.Sprintf("%s: %s %s (%s): not carried over: only Open Data Hub's %s and %s are read",
				source.Source, kind.Kind, source.GetName(), source.GetAPIVersion(), clusterKind.Kind, initializationKind.Kind))
		case !slices.Contains(versions, kind.Version):
			return nil, fmt.Errorf("%s: %s is not a version that Dais can import; expected one of %s",
				source.Source, source.GetAPIVersion(), strings.Join(versions, ", "))
		case duplicate != nil:
			return nil, fmt.Errorf("%s and %s each contain a %s, expected only one; "+
				"if one patches the other, import the output of kustomize build",
				duplicate.Source, source.Source, kind.Kind)
		default:
			source.Object = runtime.DeepCopyJSON(source.Object)
			sources[kind.GroupKind()] = &source
		}
	}
	if len(sources) == 0 {
		return nil, fmt.Errorf("the files contain neither a %s nor a %s; they contain: %s",
			clusterKind, initializationKind, strings.Join(slices.Sorted(maps.Keys(skippedTypes)), ", "))
	}
	return sources, nil
}

// convertInitialization selects the applications namespace, and reports the fields of source, which may be nil.
// It never selects a namespace of Open Data Hub: uninstalling that would delete it, with Dais's PersistentVolumeClaims.
func (c *converter) convertInitialization(source *manifestfile.Object) {
	namespace := commonv1.DefaultApplicationsNamespace
	if source != nil {
		odhNamespaces := []string{
			object.Get[string](source.Object, "spec", "applicationsNamespace"),
			object.Get[string](source.Object, "spec", "monitoring", "namespace"),
		}
		for suffix := 2; slices.Contains(odhNamespaces, namespace); suffix++ {
			namespace = fmt.Sprintf("%s-%d", commonv1.DefaultApplicationsNamespace, suffix)
			object.EnsureMap(c.result, "spec")["applicationsNamespace"] = namespace
		}
		c.reportUnconvertedFields(source, nil, source.Object)
	}
	c.warnings = append(c.warnings, "the components will run in "+namespace+", which cannot be changed later; "+
		"to use another namespace, set spec.applicationsNamespace to one that Open Data Hub does not use")
}

func (c *converter) convertComponent(ctx context.Context, source *manifestfile.Object, name string) error {
	sourcePath, mapping := []string{"spec", "components", name}, componentMappings[name]
	for i := range sourcePath {
		value := object.Get[any](source.Object, sourcePath[:i+1]...)
		if _, ok := value.(object.Fields); !ok && !isEmpty(value) {
			return fmt.Errorf("%s must be a mapping", strings.Join(sourcePath[:i+1], "."))
		}
	}
	componentConfig := object.Get[object.Fields](source.Object, sourcePath...)
	if isEmpty(componentConfig) {
		return nil
	}
	state := componentConfig["managementState"]
	delete(componentConfig, "managementState")
	if isEmpty(state) {
		state = string(commonv1.Removed)
		c.addWarning(source, sourcePath, "has no managementState, which Open Data Hub treats as Removed")
	}
	// An invalid state is an error and not a warning, because a default could remove the component.
	if err := c.setField(ctx, state, "spec", "components", mapping.key, "managementState"); err != nil {
		return fmt.Errorf("%s.managementState is %q, and must be Managed, Unmanaged or Removed",
			strings.Join(sourcePath, "."), fmt.Sprint(state))
	}
	if warning := mapping.warnings[commonv1.ManagementState(fmt.Sprint(state))]; warning != "" {
		c.addWarning(source, sourcePath, warning)
	}
	for _, option := range mapping.options {
		c.convertField(ctx, source, append(slices.Clip(sourcePath), option), "spec", "components", mapping.key, option)
	}
	return nil
}

// convertField moves the value at sourcePath to targetPath in the result, or adds a warning if validation rejects it.
func (c *converter) convertField(ctx context.Context, source *manifestfile.Object, sourcePath []string, targetPath ...string) {
	value := object.Get[any](source.Object, sourcePath...)
	unstructured.RemoveNestedField(source.Object, sourcePath...)
	if isEmpty(value) {
		return
	}
	if err := c.setField(ctx, value, targetPath...); err != nil {
		c.addWarning(source, sourcePath, "not carried over: with it, "+strings.Join(strings.Fields(err.Error()), " "))
	}
}

// setField changes the result only if the API server would still accept it.
func (c *converter) setField(ctx context.Context, value any, path ...string) error {
	candidate := runtime.DeepCopyJSON(c.result)
	object.EnsureMap(candidate, path[:len(path)-1]...)[path[len(path)-1]] = value
	_, err := validation.ValidateDataScienceCluster(ctx, candidate, nil)
	if err == nil {
		c.result = candidate
	}
	return err
}

// isEmpty reports whether value is null, an empty string or list, or a mapping of only empty values.
func isEmpty(value any) bool {
	switch value := value.(type) {
	case object.Fields:
		return !slices.ContainsFunc(slices.Collect(maps.Values(value)), func(child any) bool { return !isEmpty(child) })
	case []any:
		return len(value) == 0
	default:
		return value == nil || value == ""
	}
}

func (c *converter) addWarning(source *manifestfile.Object, path []string, text string) {
	c.warnings = append(c.warnings, fmt.Sprintf("%s: %s: %s", source.Source, strings.Join(path, "."), text))
}
