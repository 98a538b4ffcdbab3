package datasciencecluster

import (
	"slices"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
)

// dependencyGraph determines which components prevent the removal of another one.
type dependencyGraph struct {
	desiredComponents []DesiredComponent
	current           ComponentsByKey
	// deleting is set while the DataScienceCluster is being deleted.
	deleting bool
}

// removalConstraints lists, by key, the components that prevent or delay one component's removal.
type removalConstraints struct {
	// requiredBy depend on the component, and stay installed.
	requiredBy []string
	// possiblyRequiredBy stay installed, and have unknown dependencies.
	possiblyRequiredBy []string
	// removedAfter must be removed first.
	removedAfter []string
}

func (c removalConstraints) isRetained() bool {
	return len(c.requiredBy) > 0 || len(c.possiblyRequiredBy) > 0
}

// computeRemovalConstraints returns the constraints on component, whose desired state is Removed and whose object exists.
func (g dependencyGraph) computeRemovalConstraints(component DesiredComponent) (constraints removalConstraints) {
	for _, other := range g.desiredComponents {
		if other.Key == component.Key || g.current[other.Key] == nil && other.GetManagementState() != commonv1.Managed {
			continue
		}
		isDependent := slices.Contains(other.Source.DependsOn, component.Key)
		switch {
		case !isDependent && !other.hasUnknownDependencies():
		case isDependent && g.staysInstalled(other):
			constraints.requiredBy = append(constraints.requiredBy, other.Key)
		case !isDependent && g.isDesired(other):
			constraints.possiblyRequiredBy = append(constraints.possiblyRequiredBy, other.Key)
		// A component that itself reaches unknown dependencies does not wait for an assumed dependent, which could form a cycle.
		case g.current[other.Key] != nil && (isDependent || !g.reachesUnknownDependencies(component)):
			constraints.removedAfter = append(constraints.removedAfter, other.Key)
		}
	}
	// Retention overrides neither an explicit Removed nor a removal that has started.
	if !component.Omitted || g.current[component.Key].GetComponentSpec().ManagementState == commonv1.Removed {
		constraints.requiredBy, constraints.possiblyRequiredBy = nil, nil
	}
	return constraints
}

// staysInstalled reports whether the component is desired, or is retained for a dependent.
func (g dependencyGraph) staysInstalled(component DesiredComponent) bool {
	return g.isDesired(component) || !g.deleting && g.computeRemovalConstraints(component).isRetained()
}

func (g dependencyGraph) isDesired(component DesiredComponent) bool {
	return !g.deleting && component.GetManagementState() != commonv1.Removed
}

// reachesUnknownDependencies reports whether the component or one of its transitive dependencies has unknown dependencies.
func (g dependencyGraph) reachesUnknownDependencies(component DesiredComponent) bool {
	return component.hasUnknownDependencies() || slices.ContainsFunc(g.desiredComponents, func(other DesiredComponent) bool {
		return slices.Contains(component.Source.DependsOn, other.Key) && g.reachesUnknownDependencies(other)
	})
}

// hasUnknownDependencies reports whether the source failed to load, in which case DependsOn may be incomplete.
func (d ComponentDefinition) hasUnknownDependencies() bool { return d.Source.GetDigest() == "" }
