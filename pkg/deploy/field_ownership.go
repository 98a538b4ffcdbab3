package deploy

import (
	"context"
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/dais-platform/dais/pkg/apierror"
	"github.com/dais-platform/dais/pkg/deploy/cache"
	"github.com/dais-platform/dais/pkg/deploy/fieldmanager"
	"github.com/dais-platform/dais/pkg/object"
)

var patchOptions = metav1.PatchOptions{FieldManager: object.FieldManager}

// adoptManagedFields takes over all fields of the previous installer, so that the apply removes those that Dais does not set.
func (s *syncOperation) adoptManagedFields(ctx context.Context, plan *objectPlan) error {
	if !plan.dropsInstallerFields() {
		return nil
	}
	dryRunResult, err := s.sendApply(ctx, plan, dryRunAll)
	if apierror.IsValidationError(err) {
		return nil // The real apply handles this error.
	} else if err != nil {
		return err
	}
	desiredFields := fieldmanager.GetDaisFields(dryRunResult.metadata.ManagedFields)
	_, err = s.takeFieldOwnership(ctx, plan, fieldmanager.SelectOverlappingManagers(desiredFields))
	return err
}

// dropsInstallerFields is false for an object whose other fields may be data.
func (p *objectPlan) dropsInstallerFields() bool {
	return p.GroupKind == object.CRD || p.Policy == object.PolicyOwn && p.GroupKind != object.Secret
}

// takeConflictingFields takes over other managers' fields next to those that applyErr names, and applies again: first
// only within list items that Dais manages, then also other list items.
func (s *syncOperation) takeConflictingFields(
	ctx context.Context, plan *objectPlan, applyErr error,
) (applyResponse, error) {
	for _, includeForeignItems := range []bool{false, true} {
		selector := fieldmanager.SelectSiblingFields(apierror.GetInvalidFields(applyErr), includeForeignItems)
		transferred, err := s.takeFieldOwnership(ctx, plan, selector)
		if err != nil {
			return applyResponse{}, err
		}
		if !transferred {
			continue
		}
		response, err := s.sendApply(ctx, plan, nil)
		if !apierror.IsValidationError(err) {
			return response, err
		}
		applyErr = err
	}
	return applyResponse{}, applyErr
}

// takeFieldOwnership moves the selected fields to Dais's field manager, and reports whether there were any.
func (s *syncOperation) takeFieldOwnership(ctx context.Context, plan *objectPlan, selector fieldmanager.Selector) (bool, error) {
	client := plan.getMetadataClient(s.cache, plan.Namespace)
	current, err := client.Get(ctx, plan.Name, metav1.GetOptions{})
	if err != nil {
		return false, err
	}
	managedFields := fieldmanager.TransferFields(current.ManagedFields, plan.Content.GetAPIVersion(), selector)
	if managedFields == nil {
		return false, nil
	}
	patch, err := json.Marshal(map[string]metav1.ObjectMeta{
		"metadata": {UID: plan.live.UID, ResourceVersion: current.ResourceVersion, ManagedFields: managedFields},
	})
	if err != nil {
		return false, err
	}
	response, err := client.Patch(ctx, plan.Name, types.MergePatchType, patch, patchOptions)
	if err != nil {
		return false, err
	}
	plan.live = cache.NewCachedObject(response)
	return true, nil
}
