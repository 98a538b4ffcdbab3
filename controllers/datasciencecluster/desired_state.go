package datasciencecluster

import (
	"slices"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/render"
	"github.com/dais-platform/dais/pkg/source"
)

// ComponentDefinition is a component's Kind and its manifests.
type ComponentDefinition struct {
	componentsv1.Kind
	Source *source.Source
}

// ComponentsByKey holds component objects by the key of their Kind.
type ComponentsByKey = map[string]componentsv1.Component

// DesiredComponent is what a DataScienceCluster spec requests for one component.
type DesiredComponent struct {
	ComponentDefinition
	// Object is the desired component object. Its management state is always set.
	Object componentsv1.Component
	// Omitted is set if the spec has no management state for the component.
	Omitted bool
	// RequiredBy lists the Managed components that depend on this one.
	RequiredBy []string
}

// GetManagementState returns the desired management state.
func (d DesiredComponent) GetManagementState() commonv1.ManagementState {
	return d.Object.GetComponentSpec().ManagementState
}

// CheckNotRequired returns an error if the component is Removed while a Managed component depends on it.
func (d DesiredComponent) CheckNotRequired() error {
	if d.GetManagementState() != commonv1.Removed || len(d.RequiredBy) == 0 {
		return nil
	}
	return conditions.NewStatusErrorf(conditions.InvalidSpec,
		"it is Removed, but %s needs it: omit it, set it to Managed or Unmanaged, or remove that too", formatKeys(d.RequiredBy))
}

// ComputeDesiredComponents returns the desired state for each of definitions, which lists components after their dependencies.
func ComputeDesiredComponents(spec platformv1.DataScienceClusterSpec, definitions []ComponentDefinition) []DesiredComponent {
	desiredComponents := make([]DesiredComponent, len(definitions))
	requiredBy := map[string][]string{}
	for i, definition := range slices.Backward(definitions) {
		desired := DesiredComponent{
			ComponentDefinition: definition, Object: spec.Components.NewComponent(definition.Key), RequiredBy: requiredBy[definition.Key],
		}
		desired.Object.SetName(componentsv1.InstanceName)
		componentSpec := desired.Object.GetComponentSpec()
		componentSpec.Platform = *spec.Platform.DeepCopy()
		componentSpec.Proxy = render.RedactProxy(spec.Proxy)
		desired.Omitted = componentSpec.ManagementState == ""
		if desired.Omitted {
			componentSpec.ManagementState = commonv1.Removed
			if len(desired.RequiredBy) > 0 {
				componentSpec.ManagementState = commonv1.Managed
			}
		}
		if componentSpec.ManagementState == commonv1.Managed {
			for _, dependency := range definition.Source.DependsOn {
				requiredBy[dependency] = append(requiredBy[dependency], definition.Key)
			}
		}
		desiredComponents[i] = desired
	}
	return desiredComponents
}
