package deploy

import (
	"context"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/dais-platform/dais/pkg/apierror"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/object"
)

// recreateObject deletes and creates an object whose update failed with applyErr on an immutable field.
func (s *syncOperation) recreateObject(ctx context.Context, plan *objectPlan, applyErr error) (applyResponse, error) {
	if err := s.checkRecreatable(ctx, plan, applyErr); err != nil {
		return applyResponse{}, err
	}
	options := newDeleteOptions(plan.live.UID, metav1.DeletePropagationBackground)
	if err := plan.getMetadataClient(s.cache, plan.Namespace).Delete(ctx, plan.Name, options); err != nil && !apierrors.IsNotFound(err) {
		return applyResponse{}, err
	}
	plan.action, plan.live, plan.ignoredFields = ActionRecreate, nil, nil
	plan.desiredDigest = plan.computeDigest(s.Owner.Reference.UID)
	return s.sendApply(ctx, plan, nil)
}

// checkRecreatable returns an error if deleting the object loses data, or if its replacement would be rejected.
func (s *syncOperation) checkRecreatable(ctx context.Context, plan *objectPlan, applyErr error) error {
	if plan.hasPersistentData() {
		return conditions.NewStatusErrorf(conditions.DataAtRisk,
			"%s holds data, so Dais does not recreate it to change the immutable %s; undo the change, or save the data and delete the object",
			plan.Ref, strings.Join(apierror.GetInvalidFields(applyErr), ", "))
	}
	replacement := plan.buildRequest(s.Owner.Reference).Content
	replacement.SetUID("")
	replacement.SetResourceVersion("")
	_, err := plan.getDynamicClient(s.cache, plan.Namespace).Create(ctx, replacement, metav1.CreateOptions{DryRun: dryRunAll})
	if apierrors.IsAlreadyExists(err) {
		return nil // Admission and validation run before the check for an existing name.
	}
	return err
}

func (p *objectPlan) hasPersistentData() bool {
	return p.Policy != object.PolicyOwn ||
		p.GroupKind == object.StatefulSet && len(object.GetItems(p.Content.Object, "spec", "volumeClaimTemplates")) > 0 ||
		p.GroupKind == object.Secret && len(p.ignoredFields) > 0
}
