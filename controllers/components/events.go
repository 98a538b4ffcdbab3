package components

import (
	"context"
	"slices"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/deploy"
	"github.com/dais-platform/dais/pkg/reconciler"
)

var changesTotal = promauto.With(metrics.Registry).NewCounterVec(prometheus.CounterOpts{
	Name: "dais_changes_total",
	Help: "Objects that Dais repaired, adopted, recreated or pruned.",
}, []string{"component", "action"})

// eventReasons holds the actions that an admin did not directly request.
var eventReasons = map[deploy.Action]string{
	deploy.ActionRepair: "Repaired", deploy.ActionAdopt: "Adopted", deploy.ActionRecreate: "Recreated", deploy.ActionDelete: "Pruned",
}

// recordChanges emits an Event, a metric and a log entry for each change that has an entry in eventReasons.
func (r *Reconciler) recordChanges(ctx context.Context, component componentsv1.Component, changes []deploy.Change) {
	if component.GetComponentStatus().RemovalState == commonv1.RemovalInProgress {
		return // The admin requested these deletions.
	}
	for _, change := range changes {
		reason, hasEvent := eventReasons[change.Action]
		if !hasEvent {
			continue
		}
		// Without the related object, the recorder would aggregate Events about different objects.
		related := &corev1.ObjectReference{Kind: change.Kind, Namespace: change.Namespace, Name: change.Name}
		r.recorder.Eventf(component, related, corev1.EventTypeNormal, reason, string(change.Action), "%s %s", reason, change.Ref)
		changesTotal.WithLabelValues(r.Kind.Key, string(change.Action)).Inc()
		log.FromContext(ctx).Info(reason, "object", change.String())
	}
}

// recordWarnings sets the warnings in the status, and emits an Event for each new one.
func (r *Reconciler) recordWarnings(component componentsv1.Component, warnings []conditions.StatusError) {
	status := component.GetComponentStatus()
	previousMessages := status.Warnings
	status.Warnings = nil
	for _, warning := range warnings {
		message := conditions.TruncateMessage(warning.Message, reconciler.MaxEventNoteLength)
		status.Warnings = append(status.Warnings, message)
		if !slices.Contains(previousMessages, message) {
			r.recorder.Eventf(component, nil, corev1.EventTypeWarning, string(warning.Reason), "Reconcile", "%s", message)
		}
	}
}
