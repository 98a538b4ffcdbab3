package deploy

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/dais-platform/dais/pkg/apierror"
	"github.com/dais-platform/dais/pkg/deploy/fieldmanager"
	"github.com/dais-platform/dais/pkg/object"
)

// dryRunObject is the counterpart of applyObject that persists nothing, and records the object before and after.
func (s *syncOperation) dryRunObject(ctx context.Context, plan *objectPlan) error {
	if plan.live == nil {
		plan.action = ActionCreate // Also for the repair of a deleted object.
	}
	after, err := s.predictObject(ctx, plan)
	if err != nil {
		return plan.handleApplyError(err)
	}
	change := plan.newChange()
	if after != nil {
		change.After = after
		client := plan.getDynamicClient(s.cache, plan.Namespace)
		if change.Before, err = client.Get(ctx, plan.Name, metav1.GetOptions{}); err != nil {
			return fmt.Errorf("reading %s: %w", plan.Ref, err)
		}
		if plan.action == ActionAdopt && plan.dropsInstallerFields() {
			change.After = predictAdoption(ctx, client, change.Before, after)
		}
	}
	plan.action, plan.change = ActionNone, change
	return nil
}

// predictObject returns a live object as it would be after plan, or nil if the API server cannot compute that.
func (s *syncOperation) predictObject(ctx context.Context, plan *objectPlan) (*unstructured.Unstructured, error) {
	// No setting changes a CRD, and validating one is slow.
	if plan.live == nil && (plan.resource == nil || plan.GroupKind == object.CRD) {
		return nil, nil
	}
	client := plan.getDynamicClient(s.cache, plan.Namespace)
	request := plan.buildRequest(s.Owner.Reference)
	request.Content.SetResourceVersion("") // A dry run needs no precondition.
	body, err := request.MarshalManifest()
	if err != nil {
		return nil, err
	}
	after, err := client.Patch(ctx, plan.Name, types.ApplyPatchType, body, newApplyOptions(dryRunAll))
	switch {
	case plan.live == nil && (err == nil || apierrors.IsNotFound(err)): // An earlier stage may create its namespace or role.
		return nil, nil
	case plan.live == nil || !apierror.IsValidationError(err):
		return after, err
	case apierror.IsImmutableFieldError(err):
		if err := s.checkRecreatable(ctx, plan, err); err != nil {
			return nil, err
		}
		plan.action = ActionRecreate
		return predictReplacement(ctx, client, request.Content), nil
	case plan.hasForeignEdits():
		return nil, nil // The outcome depends on taking over another manager's fields, which is a write.
	default:
		return nil, err
	}
}

// predictAdoption returns applied without the previous installer's fields, which a dry run of the apply alone retains.
func predictAdoption(
	ctx context.Context, client dynamic.ResourceInterface, before, applied *unstructured.Unstructured,
) *unstructured.Unstructured {
	desiredFields := fieldmanager.GetDaisFields(applied.GetManagedFields())
	selector := fieldmanager.SelectOverlappingManagers(desiredFields)
	transferredEntries := fieldmanager.TransferFields(before.GetManagedFields(), applied.GetAPIVersion(), selector)
	fieldmanager.RemoveTransferredFields(applied.Object, transferredEntries, desiredFields)
	applied.SetResourceVersion(before.GetResourceVersion())
	// The API server sets the defaults of the removed fields again. Without its response, they are shown as removed.
	if defaulted, err := client.Update(ctx, applied, metav1.UpdateOptions{DryRun: dryRunAll}); err == nil {
		return defaulted
	}
	return applied
}

// predictReplacement returns request as it would be created, or nil. It uses a generated name, because the object still exists.
func predictReplacement(
	ctx context.Context, client dynamic.ResourceInterface, request *unstructured.Unstructured,
) *unstructured.Unstructured {
	name := request.GetName()
	request.SetName("")
	request.SetUID("")
	request.SetGenerateName("replacement-")
	replacement, err := client.Create(ctx, request, metav1.CreateOptions{DryRun: dryRunAll})
	if err != nil {
		return nil // checkRecreatable has shown that the object is accepted under its real name.
	}
	replacement.SetName(name)
	replacement.SetGenerateName("")
	return replacement
}
