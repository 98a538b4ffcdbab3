package deploy

import (
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/dais-platform/dais/pkg/apierror"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/deploy/cache"
	"github.com/dais-platform/dais/pkg/object"
)

// newTerminatingError describes an object whose deletion is in progress. pendingReason applies if only its dependents delay it.
func newTerminatingError(ref object.Ref, live *cache.Object, pendingReason conditions.Reason) conditions.StatusError {
	finalizers := slices.DeleteFunc(slices.Clone(live.Finalizers), func(name string) bool { return name == metav1.FinalizerDeleteDependents })
	var statusErr conditions.StatusError
	switch {
	case ref.GroupKind == object.Namespace:
		statusErr = conditions.NewStatusErrorf(conditions.NamespaceTerminating,
			"%s is terminating; Dais creates it again after its deletion, and %s shows what blocks that",
			ref, formatKubectlCommand("describe", ref))
	case len(finalizers) > 0:
		statusErr = conditions.NewStatusErrorf(conditions.FinalizerPending,
			"%s is being deleted and waits for the finalizer %s; check the controller that owns it, because Dais never removes such a finalizer",
			ref, strings.Join(finalizers, ", "))
	default:
		statusErr = conditions.NewStatusErrorf(pendingReason, "%s is being deleted and waits for the deletion of its dependents", ref)
	}
	if live.GetComponentKey() == "" {
		statusErr.RequeueAfter = mediumRequeueInterval // No watch reports the deletion of an unlabelled object.
	}
	return statusErr
}

// newAdmissionDeniedError describes a denied write. It is retried, because no watch reports a change of the policy.
func newAdmissionDeniedError(ref object.Ref, err error) conditions.StatusError {
	details := err.Error()
	if ref.GroupKind == object.Secret {
		details = apierror.FindAdmissionDenier(err) + " denied the request; its message is not shown, because it may contain values"
	}
	return conditions.NewStatusErrorf(conditions.ObjectRejected, "%s is rejected by admission control: %s; change that policy, or the object",
		ref, details).WithRequeueAfter(LongRequeueInterval)
}

// formatKubectlCommand qualifies the kind with its group if that is not built in, because another group may have the same kind.
func formatKubectlCommand(verb string, ref object.Ref) string {
	kind := strings.ToLower(ref.Kind)
	if strings.Contains(ref.Group, ".") && !strings.HasSuffix(ref.Group, ".k8s.io") {
		kind += "." + ref.Group
	}
	command := fmt.Sprintf("kubectl %s %s %s", verb, kind, ref.Name)
	if ref.Namespace != "" {
		command += " -n " + ref.Namespace
	}
	return command
}
