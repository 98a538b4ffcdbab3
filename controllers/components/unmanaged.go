package components

import (
	"context"
	"slices"
	"strings"

	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/object"
)

// reconcileUnmanaged orphans the component's objects, and then only reports their health.
func (r *InstanceReconciler) reconcileUnmanaged(ctx context.Context, component componentsv1.Component) Outcome {
	owner := r.newOwner(component)
	outcome := newOutcome(r.deployer.OrphanObjects(ctx, owner), conditions.Unmanaged, "Dais writes nothing; what it had installed is healthy")
	switch {
	case len(outcome.Errors) > 0 || owner.Deleting:
	case owner.Inventory.HasOwned():
		outcome.addResult(r.deployer.CheckHealth(ctx, owner.Inventory))
	default:
		status := component.GetComponentStatus()
		status.Version, status.URL = "", ""
		outcome.ReadyResult.Message = "not installed by Dais, which has checked only that its API is served"
		outcome.Errors = r.checkAPIsServed(ctx)
	}
	return outcome
}

// checkAPIsServed returns an error for each required CRD of the component that an external installation does not serve. An
// alpha CRD may be missing from another release or behind a feature gate, so it is required only if no CRD is served.
func (r *InstanceReconciler) checkAPIsServed(ctx context.Context) []error {
	objects, err := r.renderer.RenderAllVariants()
	if err != nil {
		return []error{err}
	}
	var stableErrs, alphaErrs []error
	isAnyServed := false
	for _, obj := range objects {
		if obj.GroupKind != object.CRD {
			continue
		}
		isServed, err := r.cache.IsAPIServed(ctx, obj.Name)
		missingErr := conditions.NewStatusErrorf(conditions.APIMissing,
			"the API %s is not served; install it, or set managementState: Managed", obj.Name)
		switch {
		case err != nil:
			return []error{err}
		case isServed:
			isAnyServed = true
		case strings.Contains(object.DescribeCRD(obj.Content).Stored.Version, "alpha"):
			alphaErrs = append(alphaErrs, missingErr)
		default:
			stableErrs = append(stableErrs, missingErr)
		}
	}
	if isAnyServed {
		return stableErrs
	}
	return slices.Concat(stableErrs, alphaErrs)
}
