package datasciencecluster

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/reconciler"
)

// componentPlan is the next write for one component that is desired or still exists, and its current result.
type componentPlan struct {
	DesiredComponent
	// current is nil if the component object does not exist.
	current componentsv1.Component
	// objectToWrite, if set, is created, or replaces current.
	objectToWrite componentsv1.Component
	shouldDelete  bool
	result        conditions.Result
}

// planComponents orders the writes: a component is installed or upgraded after its dependencies, and removed before them.
// It may modify desiredComponents, and makes no request.
func planComponents(dsc *platformv1.DataScienceCluster, desiredComponents []DesiredComponent, current ComponentsByKey) []*componentPlan {
	var plans []*componentPlan
	results := map[string]conditions.Result{}
	deleting := dsc.DeletionTimestamp != nil
	graph := dependencyGraph{desiredComponents: desiredComponents, current: current, deleting: deleting}
	for _, desired := range desiredComponents {
		plan := &componentPlan{DesiredComponent: desired, current: current[desired.Key]}
		if deleting {
			plan.RequiredBy = nil
			if plan.GetManagementState() == commonv1.Managed {
				plan.Object.GetComponentSpec().ManagementState = commonv1.Removed
			}
		}
		switch state, specErr := plan.GetManagementState(), plan.CheckNotRequired(); {
		case specErr != nil:
			plan.result = conditions.NewNotReadyResult(specErr)
		case plan.current == nil && (deleting || state == commonv1.Removed):
			continue
		case state == commonv1.Removed:
			plan.planRemoval(dsc, graph.computeRemovalConstraints(desired))
		case state == commonv1.Unmanaged:
			plan.planUpdate(dsc, plan.Object)
			plan.shouldDelete = deleting && plan.objectToWrite == nil && plan.current.GetDeletionTimestamp() == nil
		default:
			plan.planInstall(dsc, results)
		}
		results[desired.Key] = plan.result
		plans = append(plans, plan)
	}
	return plans
}

// planInstall creates the component object, or advances its revision, once all of its dependencies are Ready in results.
func (p *componentPlan) planInstall(dsc *platformv1.DataScienceCluster, results map[string]conditions.Result) {
	var errs []error
	for _, key := range p.Source.DependsOn {
		if result := results[key]; !result.Ready {
			errs = append(errs,
				conditions.NewStatusErrorf(conditions.DependencyNotReady, "it needs %s, which is not Ready: %s", key, result.Message))
		}
	}
	spec := p.Object.GetComponentSpec()
	switch {
	case len(errs) == 0:
		spec.Revision = p.Source.GetDigest()
		p.planUpdate(dsc, p.Object)
	case p.current != nil:
		spec.Revision = p.current.GetComponentSpec().Revision
		p.planUpdate(dsc, p.Object)
		if !p.result.Ready {
			errs = append(errs, p.result.StatusError)
		}
	}
	p.result = p.result.WithErrors(errs)
}

// planRemoval removes a component through its spec, and deletes the object only afterwards. Until then the component keeps
// running, and setting it to Managed cancels the removal.
func (p *componentPlan) planRemoval(dsc *platformv1.DataScienceCluster, constraints removalConstraints) {
	// The component keeps the settings of its entry, which may have been deleted from the spec, but follows the platform settings.
	updated := p.current.DeepCopyObject().(componentsv1.Component)
	spec, desiredSpec := updated.GetComponentSpec(), p.Object.GetComponentSpec()
	platform := desiredSpec.Platform
	platform.ApplicationsNamespace = spec.ApplicationsNamespace // It is immutable, and may differ for an adopted orphan.
	spec.Revision, spec.RemovalPolicy, spec.Platform = p.Source.GetDigest(), desiredSpec.RemovalPolicy, platform

	switch {
	case constraints.isRetained():
		p.Object, p.RequiredBy = updated, constraints.requiredBy
		p.planUpdate(dsc, updated)
		if len(constraints.requiredBy) == 0 {
			p.result.Message = fmt.Sprintf("retained, unless set to Removed, because the invalid manifests of %s may depend on it: %s",
				formatKeys(constraints.possiblyRequiredBy), p.result.Message)
		}
	case len(constraints.removedAfter) > 0:
		p.planUpdate(dsc, updated)
		p.result = newNotReadyResultf(conditions.Removing, "it is removed after %s, which needs it", formatKeys(constraints.removedAfter))
	default:
		spec.ManagementState = commonv1.Removed
		p.planUpdate(dsc, updated)
		if p.result.Ready {
			p.shouldDelete, p.result = true, p.newDeletingResult()
		}
	}
}

// planUpdate plans the write that gives the component object the spec of desired. If none is needed, it takes that object's result.
func (p *componentPlan) planUpdate(dsc *platformv1.DataScienceCluster, desired componentsv1.Component) {
	owner := newOwnerReference(dsc)
	if p.current == nil {
		desired.SetOwnerReferences([]metav1.OwnerReference{owner})
		desired.SetFinalizers([]string{reconciler.Finalizer})
		p.objectToWrite, p.result = desired, conditions.NewUnobservedResult(1)
		return
	}
	currentSpec, currentStatus := p.current.GetComponentSpec(), p.current.GetComponentStatus()
	p.result = conditions.GetResult(currentStatus.Conditions, p.current.GetGeneration())
	if p.current.GetDeletionTimestamp() != nil {
		isBlocked := currentStatus.RemovalState == commonv1.RemovalBlocked && currentStatus.ObservedGeneration == p.current.GetGeneration()
		if isBlocked && p.GetManagementState() == commonv1.Managed {
			// The object of a desired component that is in use was deleted. It orphans its objects, and its replacement adopts them.
			desired.GetComponentSpec().ManagementState = commonv1.Unmanaged
		} else if currentSpec.ManagementState == commonv1.Unmanaged || p.result.Ready {
			p.result = p.newDeletingResult()
			return
		}
	}
	if metav1.IsControlledBy(p.current, dsc) && equality.Semantic.DeepEqual(currentSpec, desired.GetComponentSpec()) &&
		equality.Semantic.DeepEqual(p.current.GetOptions(), desired.GetOptions()) {
		return
	}
	otherOwners := slices.DeleteFunc(slices.Clone(p.current.GetOwnerReferences()), func(other metav1.OwnerReference) bool {
		return other.Kind == owner.Kind
	})
	desired.SetOwnerReferences(append(otherOwners, owner))
	desired.SetResourceVersion(p.current.GetResourceVersion())
	desired.SetFinalizers(p.current.GetFinalizers())
	desired.SetLabels(p.current.GetLabels())
	desired.SetAnnotations(p.current.GetAnnotations())
	p.objectToWrite, p.result = desired, conditions.NewUnobservedResult(p.current.GetGeneration()+1)
}

func (p *componentPlan) newDeletingResult() conditions.Result {
	return newNotReadyResultf(conditions.Removing, "its %s object is being deleted", p.GroupVersionKind().Kind)
}

func newOwnerReference(dsc *platformv1.DataScienceCluster) metav1.OwnerReference {
	return *metav1.NewControllerRef(dsc, platformv1.GroupVersion.WithKind(platformv1.Kind))
}

func newNotReadyResultf(reason conditions.Reason, format string, args ...any) conditions.Result {
	return conditions.NewNotReadyResult(conditions.NewStatusErrorf(reason, format, args...))
}

func formatKeys(keys []string) string { return strings.Join(keys, " and ") }
