package deploy

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	"github.com/dais-platform/dais/pkg/apierror"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/deploy/cache"
	"github.com/dais-platform/dais/pkg/deploy/inventory"
	"github.com/dais-platform/dais/pkg/object"
)

// createOnlyResourceVersion is a resource version that no object has. An apply ignores it on create and fails on update,
// so it cannot overwrite an object that was created after the last read.
const createOnlyResourceVersion = "1"

const (
	// namespaceAnnotation holds the namespace that an object was applied in, which distinguishes it from a copy in another.
	namespaceAnnotation = "dais.dev/namespace"
	// optionalAnnotation marks an object that a component works without. Its value states the consequence.
	optionalAnnotation = "dais.dev/optional"
)

var dryRunAll = []string{metav1.DryRunAll}

// applyResponse is the API server's response to an apply.
type applyResponse struct {
	metadata *metav1.PartialObjectMetadata
	// mutatedFields lists the fields whose values admission control changed.
	mutatedFields string
}

// applyObject executes plan, usually with a single server-side apply, and updates its inventory entry.
func (s *syncOperation) applyObject(ctx context.Context, plan *objectPlan) error {
	if plan.resource == nil {
		return conditions.NewStatusErrorf(conditions.Progressing, "%s is waiting for its kind to be served", plan.Ref).
			WithRequeueAfter(shortRequeueInterval)
	}
	if plan.action == ActionRepair {
		if err := s.repairLimiter.checkLimit(plan); err != nil {
			return err
		}
	}
	previous := plan.live
	response, err := s.applyWithFallbacks(ctx, plan)
	if plan.Policy == object.PolicyCreateIfMissing && apierror.IsPreconditionFailed(err) {
		plan.action = ActionNone // Another owner created it first.
		return nil
	}
	if err != nil {
		plan.watch.InvalidateNotFound(plan.Namespace, plan.Name)
		return plan.handleApplyError(err)
	}

	applied := cache.NewCachedObject(response.metadata)
	if previous == nil || previous.UID != applied.UID || previous.Generation != applied.Generation ||
		previous.ManagedFieldsDigest != applied.ManagedFieldsDigest || plan.entry.MutatedFields != response.mutatedFields {
		plan.change = plan.newChange()
		if plan.action == ActionRepair {
			s.repairLimiter.recordRepair(plan.Ref)
		}
	}
	plan.entry = plan.newAppliedEntry(applied)
	plan.entry.MutatedFields = response.mutatedFields
	plan.action, plan.live = ActionNone, plan.watch.RecordWrite(applied)
	return nil
}

// applyWithFallbacks applies the object. If the API server rejects the update, it recreates the object for an immutable
// field, or takes over another manager's conflicting fields.
func (s *syncOperation) applyWithFallbacks(ctx context.Context, plan *objectPlan) (applyResponse, error) {
	if plan.action == ActionAdopt {
		if err := s.adoptManagedFields(ctx, plan); err != nil {
			return applyResponse{}, err
		}
	}
	response, err := s.sendApply(ctx, plan, nil)
	switch {
	case !apierror.IsValidationError(err) || plan.live == nil:
		return response, err
	case apierror.IsImmutableFieldError(err):
		return s.recreateObject(ctx, plan, err)
	case plan.hasForeignEdits():
		return s.takeConflictingFields(ctx, plan, err)
	default:
		return applyResponse{}, err
	}
}

func (s *syncOperation) sendApply(ctx context.Context, plan *objectPlan, dryRun []string) (applyResponse, error) {
	request := plan.buildRequest(s.Owner.Reference)
	body, err := request.MarshalManifest()
	if err != nil {
		return applyResponse{}, err
	}
	if plan.GroupKind == object.CRD { // Its full response has megabytes, so it is not checked for mutations.
		metadata, err := plan.getMetadataClient(s.cache, "").Patch(ctx, plan.Name, types.ApplyPatchType, body, newApplyOptions(dryRun))
		return applyResponse{metadata: metadata}, err
	}
	applied, err := plan.getDynamicClient(s.cache, plan.Namespace).Patch(ctx, plan.Name, types.ApplyPatchType, body, newApplyOptions(dryRun))
	if err != nil {
		return applyResponse{}, err
	}
	return applyResponse{meta.AsPartialObjectMetadata(applied), formatMutatedFields(request.Content.Object, applied.Object)}, nil
}

func newApplyOptions(dryRun []string) metav1.PatchOptions {
	// An apply always rejects unknown fields. Field validation would parse megabytes of CRDs again, only to find duplicate keys.
	return metav1.PatchOptions{
		FieldManager: object.FieldManager, Force: new(true), DryRun: dryRun, FieldValidation: metav1.FieldValidationIgnore,
	}
}

// buildRequest returns the object to send: with its owner reference and preconditions, and without ignored fields.
func (p *objectPlan) buildRequest(owner metav1.OwnerReference) object.Object {
	request := p.Object
	if p.crdUpdate.TransitionalCRD != nil {
		request = request.WithContent(p.crdUpdate.TransitionalCRD)
	}
	request.Content = request.Content.DeepCopy()
	request.Content.SetNamespace(p.Namespace)
	if p.Namespace != "" {
		object.EnsureMap(request.Content.Object, "metadata", "annotations")[namespaceAnnotation] = p.Namespace
	}
	if p.Policy == object.PolicyOwn {
		// Foreground deletion deletes a custom resource together with its controller, so its finalizer may never be removed.
		owner.BlockOwnerDeletion = new(p.Stage != object.StageCustomResources)
		request.Content.SetOwnerReferences([]metav1.OwnerReference{owner})
	}
	for _, path := range p.ignoredFields {
		unstructured.RemoveNestedField(request.Content.Object, path...)
	}
	if p.live == nil {
		request.Content.SetResourceVersion(createOnlyResourceVersion)
		return request
	}
	request.Content.SetUID(p.live.UID)
	if len(listDelegatableFields(p.Object)) > len(p.ignoredFields) {
		// Another manager may have taken one of those fields since the last read.
		request.Content.SetResourceVersion(p.live.ResourceVersion)
	}
	return request
}

func (p *objectPlan) newChange() *Change {
	return &Change{Ref: p.Ref, APIVersion: p.Content.GetAPIVersion(), Action: p.action, MigratesStorage: p.crdUpdate.NeedsMigration}
}

func (p *objectPlan) newAppliedEntry(applied *cache.Object) inventory.Entry {
	entry := inventory.WithIdentity(p.entry, p.Object)
	entry.UID, entry.Generation = applied.UID, applied.Generation
	entry.DesiredDigest, entry.ManagedFieldsDigest = p.desiredDigest, applied.ManagedFieldsDigest
	entry.ServedVersion, entry.MigrationState = "", ""
	if p.crdUpdate.NeedsMigration {
		entry.MigrationState = commonv1.MigrationPending
	}
	return entry
}

// handleApplyError returns the error for a failed apply, except that admission control may deny an optional object.
func (p *objectPlan) handleApplyError(err error) error {
	consequence, denier := p.Content.GetAnnotations()[optionalAnnotation], apierror.FindAdmissionDenier(err)
	if consequence == "" || denier == "" {
		return classifyApplyError(p.Ref, err)
	}
	p.action = ActionNone
	p.warning = new(conditions.NewStatusErrorf(conditions.ObjectRejected, "%s is rejected by %s, so %s", p.Ref, denier, consequence))
	return nil
}

// classifyApplyError distinguishes a failed precondition, a rejected object and a failed request.
func classifyApplyError(ref object.Ref, err error) error {
	switch {
	case apierror.FindAdmissionDenier(err) != "":
		return newAdmissionDeniedError(ref, err)
	case apierror.IsPreconditionFailed(err):
		return conditions.NewStatusErrorf(conditions.Progressing, "%s changed while it was being applied", ref).
			WithRequeueAfter(shortRequeueInterval)
	case !apierrors.IsInvalid(err) && !apierror.IsSchemaError(err):
		return fmt.Errorf("applying %s: %w", ref, err)
	}
	details := err.Error()
	if ref.GroupKind == object.Secret {
		details = "its values are not shown"
		for _, field := range apierror.GetInvalidFields(err) {
			details = field + " is invalid, and " + details
		}
	}
	return conditions.NewStatusErrorf(conditions.ObjectRejected,
		"%s is rejected by the API server: %s; correct the setting, patch or manifest that produces it", ref, details)
}
