package datasciencecluster

import (
	"cmp"
	"maps"
	"sync"

	"k8s.io/apimachinery/pkg/util/sets"

	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	"github.com/dais-platform/dais/pkg/conditions"
)

// SimulationResult is the final state of one component.
type SimulationResult struct {
	DesiredComponent
	Result conditions.Result
}

// SimulateReconcile runs the controller's planning to a fixed point, with the component objects held in memory. It calls
// reconcileComponent, concurrently for different components, with each object as it would be written. It returns a result
// for each component that is desired or is in storedComponents, in the order of definitions.
func SimulateReconcile(dsc *platformv1.DataScienceCluster, definitions []ComponentDefinition, storedComponents ComponentsByKey,
	reconcileComponent func(ComponentDefinition, componentsv1.Component) conditions.Result,
) []SimulationResult {
	components, reconciledKeys, resultsByKey := ComponentsByKey{}, sets.New[string](), map[string]SimulationResult{}
	maps.Copy(components, storedComponents)
	for changed := true; changed; {
		changed = false
		var group sync.WaitGroup
		for _, plan := range planComponents(dsc, ComputeDesiredComponents(dsc.Spec, definitions), components) {
			switch {
			case plan.shouldDelete:
				delete(components, plan.Key)
				plan.result, changed = conditions.NewReadyResult(conditions.Removed, ""), true
			case plan.objectToWrite != nil, plan.current != nil && !reconciledKeys.Has(plan.Key):
				component := plan.simulateWrite()
				components[plan.Key], changed = component, true
				reconciledKeys.Insert(plan.Key)
				group.Go(func() {
					result, status := reconcileComponent(plan.ComponentDefinition, component), component.GetComponentStatus()
					status.ObservedGeneration = component.GetGeneration()
					conditions.Set(&status.Conditions, component.GetGeneration(), result)
				})
			}
			resultsByKey[plan.Key] = SimulationResult{plan.DesiredComponent, plan.result}
		}
		group.Wait()
	}
	var results []SimulationResult
	for _, definition := range definitions {
		if result, ok := resultsByKey[definition.Key]; ok {
			results = append(results, result)
		}
	}
	return results
}

// simulateWrite returns a copy of the component object as the API server would store it after the plan.
func (p *componentPlan) simulateWrite() componentsv1.Component {
	written := cmp.Or(p.objectToWrite, p.current).DeepCopyObject().(componentsv1.Component)
	switch {
	case p.current == nil:
		written.SetUID("not-yet-created")
	case p.objectToWrite != nil:
		p.current.GetComponentStatus().DeepCopyInto(written.GetComponentStatus())
		written.SetUID(p.current.GetUID())
		written.SetGeneration(p.current.GetGeneration() + 1)
		written.SetDeletionTimestamp(p.current.GetDeletionTimestamp())
	}
	return written
}
