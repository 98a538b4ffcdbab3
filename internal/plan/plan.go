// Package plan implements `dais plan`. It runs the operator's own reconcilers against the cluster as a dry run.
package plan

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/util/sets"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	componentcontroller "github.com/dais-platform/dais/controllers/components"
	"github.com/dais-platform/dais/controllers/datasciencecluster"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/deploy"
	"github.com/dais-platform/dais/pkg/deploy/cache"
	"github.com/dais-platform/dais/pkg/object"
)

// Plan holds the planned changes of each component that is desired or still exists.
type Plan struct {
	Components []Component `json:"components"`
}

// Component holds the planned changes of one component.
type Component struct {
	Key   string                   `json:"key"`
	State commonv1.ManagementState `json:"managementState"`
	// RequiredBy lists the components that it is installed for, if the spec omits it.
	RequiredBy  []string `json:"requiredBy,omitempty"`
	FromVersion string   `json:"fromVersion,omitempty"`
	ToVersion   string   `json:"toVersion,omitempty"`
	Changes     []Change `json:"changes,omitempty"`
	// Reason and Message are set if the component would not become Ready. Changes then applies once that is resolved.
	Reason  conditions.Reason `json:"reason,omitempty"`
	Message string            `json:"message,omitempty"`
}

// IsBlocked reports whether the component would not become Ready.
func (c Component) IsBlocked() bool { return c.Reason != "" }

// IsBlocked reports whether any component would not become Ready.
func (p Plan) IsBlocked() bool { return slices.ContainsFunc(p.Components, Component.IsBlocked) }

// Planner holds the cluster's current state and the configuration of the simulated operator.
type Planner struct {
	Cache            *cache.Cache
	StoredComponents datasciencecluster.ComponentsByKey
	Definitions      []datasciencecluster.ComponentDefinition
	// DefaultProxy is the operator's own proxy.
	DefaultProxy commonv1.Proxy
}

// ComputePlan returns what the operator would do for dsc. If a request fails, it returns a partial plan and an error.
func (p Planner) ComputePlan(ctx context.Context, dsc *platformv1.DataScienceCluster) (Plan, error) {
	var mutex sync.Mutex
	outcomes := map[string]componentcontroller.Outcome{}
	reconcileComponent := func(definition datasciencecluster.ComponentDefinition, component componentsv1.Component) conditions.Result {
		config := componentcontroller.Config{Kind: definition.Kind, Source: definition.Source, Cache: p.Cache, DefaultProxy: p.DefaultProxy}
		config.GetClusterProxy = func(context.Context) (*commonv1.Proxy, error) { return dsc.Spec.Proxy, nil }
		instance := componentcontroller.NewInstanceReconciler(config, componentcontroller.InstanceOptions{DryRun: true})
		// A dry run updates the status in memory, and a later round must start from the stored one.
		outcome := instance.ReconcileComponent(ctx, component.DeepCopyObject().(componentsv1.Component))
		mutex.Lock()
		defer mutex.Unlock()
		outcomes[definition.Key] = outcome
		return toResult(outcome)
	}

	plan := Plan{Components: []Component{}}
	var errs []error
	createdObjects := sets.New[object.Ref]()
	for _, result := range datasciencecluster.SimulateReconcile(dsc, p.Definitions, p.StoredComponents, reconcileComponent) {
		component, outcome := p.newComponent(result), outcomes[result.Key]
		for _, deployChange := range outcome.Changes {
			// Only the first component that needs the namespace creates it.
			if change, hasEffect := newChange(deployChange); hasEffect && !createdObjects.Has(deployChange.Ref) {
				component.Changes = append(component.Changes, change)
			}
			if deployChange.Action == deploy.ActionCreate {
				createdObjects.Insert(deployChange.Ref)
			}
		}
		if outcome.GetResult().Retry {
			errs = append(errs, fmt.Errorf("the plan of %s is incomplete, because a request failed", result.Key))
		}
		plan.Components = append(plan.Components, component)
	}
	return plan, errors.Join(errs...)
}

func (p Planner) newComponent(simulated datasciencecluster.SimulationResult) Component {
	component := Component{Key: simulated.Key, State: simulated.GetManagementState()}
	if simulated.Omitted {
		component.RequiredBy = simulated.RequiredBy
	}
	if stored := p.StoredComponents[simulated.Key]; stored != nil {
		component.FromVersion = stored.GetComponentStatus().Version
	}
	if component.State == commonv1.Managed {
		component.ToVersion = simulated.Source.Version
	}
	if !simulated.Result.Ready {
		component.Reason, component.Message = simulated.Result.Reason, simulated.Result.Message
	}
	return component
}

// toResult differs from Outcome.GetResult in that it does not attribute the CLI's failed requests to the operator's ServiceAccount.
func toResult(outcome componentcontroller.Outcome) conditions.Result {
	outcome.Errors = slices.Clone(outcome.Errors)
	for i, err := range outcome.Errors {
		if !conditions.IsStatusError(err) {
			outcome.Errors[i] = conditions.NewStatusErrorf(conditions.RequestFailed, "%s", err)
		}
	}
	return outcome.GetResult()
}
