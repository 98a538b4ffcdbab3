package reconciler

import (
	"context"
	"encoding/json"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	"github.com/dais-platform/dais/pkg/conditions"
)

// MaxEventNoteLength is the API server's limit on an Event's note.
const MaxEventNoteLength = 1024

// Status is a pointer to an object's whole status.
type Status interface {
	GetCommonStatus() *commonv1.Status
}

// updateStatus writes the status if it changed, and records an Event if the reason of Ready changed.
func (r *Reconciler[T]) updateStatus(ctx context.Context, stored, updated T, result conditions.Result) error {
	oldStatus, newStatus := r.GetStatus(stored), r.GetStatus(updated)
	commonStatus := newStatus.GetCommonStatus()
	commonStatus.ObservedGeneration = updated.GetGeneration()
	commonStatus.Phase = conditions.ComputePhase(result, updated.GetDeletionTimestamp() != nil)
	conditions.Set(&commonStatus.Conditions, updated.GetGeneration(), result)
	if equality.Semantic.DeepEqual(oldStatus, newStatus) {
		return nil
	}
	if err := PatchStatus(ctx, r.Client, updated, "/status", newStatus); err != nil {
		return err
	}
	if oldResult, _ := conditions.FindResult(oldStatus.GetCommonStatus().Conditions, conditions.Ready); oldResult.Reason != result.Reason {
		r.recordTransition(ctx, updated, result)
	}
	return nil
}

func (r *Reconciler[T]) recordTransition(ctx context.Context, obj T, result conditions.Result) {
	eventType := corev1.EventTypeNormal
	if !result.Ready && result.Reason.GetSeverity() > conditions.SeverityDependency {
		eventType = corev1.EventTypeWarning
	}
	log.FromContext(ctx).Info("Status changed", "ready", result.Ready, "reason", result.Reason, "message", result.Message)
	note := conditions.TruncateMessage(result.Message, MaxEventNoteLength)
	r.Recorder.Eventf(obj, nil, eventType, string(result.Reason), "Reconcile", "%s", note)
}

// PatchStatus replaces the part of the status at jsonPointer with value. It uses no optimistic lock, because a
// concurrent spec edit must not discard the record of what was applied.
func PatchStatus(ctx context.Context, statusClient client.StatusClient, obj client.Object, jsonPointer string, value any) error {
	type patchOperation struct {
		Op    string `json:"op"`
		Path  string `json:"path"`
		Value any    `json:"value"`
	}
	patch, err := json.Marshal([]patchOperation{{"test", "/metadata/uid", obj.GetUID()}, {"add", jsonPointer, value}})
	if err != nil {
		return err
	}
	// The response is decoded into a copy, because it may hold a newer spec than the one being reconciled.
	return statusClient.Status().Patch(ctx, obj.DeepCopyObject().(client.Object), client.RawPatch(types.JSONPatchType, patch))
}
