package deploy

import (
	"cmp"
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/deploy/cache"
	"github.com/dais-platform/dais/pkg/deploy/health"
	"github.com/dais-platform/dais/pkg/object"
)

// checkCRDsEstablished adds an error for each CRD that is not established, and reports whether all are. It uses discovery,
// which lists only established CRDs and, unlike a CRD's status, can be read without the schema.
func (s *syncOperation) checkCRDsEstablished(ctx context.Context) bool {
	if s.options.DryRun {
		return true
	}
	var pendingPlans []*objectPlan
	crdVersions := ""
	for _, plan := range s.plans {
		isApplied := plan.GroupKind == object.CRD && plan.action == ActionNone && plan.err == nil
		if isApplied && plan.entry.ServedVersion == "" && object.DescribeCRD(plan.Content).Served.Version != "" {
			pendingPlans, crdVersions = append(pendingPlans, plan), crdVersions+" "+plan.live.ResourceVersion
		}
	}
	// The API server processes CRDs serially. Until each has a status, the CRD watch triggers the next check.
	var requeueAfter time.Duration
	if len(pendingPlans) > 0 && !slices.ContainsFunc(pendingPlans, func(plan *objectPlan) bool { return !plan.live.HasStatus }) {
		var shouldRequest bool
		if shouldRequest, requeueAfter = s.discoveryBackoff.Advance(crdVersions, time.Now()); shouldRequest {
			s.recordServedVersions(ctx, pendingPlans)
		}
	}
	pendingPlans = slices.DeleteFunc(pendingPlans, func(plan *objectPlan) bool { return plan.entry.ServedVersion != "" })
	for _, plan := range pendingPlans {
		s.result.addError(conditions.NewStatusErrorf(conditions.Progressing, "%s is not established; if this persists, run %s",
			plan.Ref, formatKubectlCommand("describe", plan.Ref)).WithRequeueAfter(requeueAfter))
	}
	return len(pendingPlans) == 0
}

// recordServedVersions sets ServedVersion for each CRD among crdPlans that discovery lists.
func (s *syncOperation) recordServedVersions(ctx context.Context, crdPlans []*objectPlan) {
	resourcesByVersion := map[schema.GroupVersion][]metav1.APIResource{}
	for _, plan := range crdPlans {
		resource := object.DescribeCRD(plan.Content).Served
		apiResources, isDiscovered := resourcesByVersion[resource.GroupVersion()]
		if !isDiscovered {
			var err error
			apiResources, err = s.cache.DiscoverResources(ctx, resource.GroupVersion())
			resourcesByVersion[resource.GroupVersion()] = apiResources
			s.result.addError(err)
		}
		if slices.ContainsFunc(apiResources, func(apiResource metav1.APIResource) bool { return apiResource.Name == resource.Resource }) {
			plan.entry.ServedVersion = resource.Version
			s.entries[plan.Ref] = plan.entry
		}
	}
}

// checkRollouts adds an error for each workload that has not rolled out, and reports whether all have.
func (s *syncOperation) checkRollouts(ctx context.Context) bool {
	previousErrorCount := len(s.result.Errors)
	for _, plan := range s.plans {
		if plan.live != nil && plan.action != ActionAdopt && plan.err == nil {
			s.result.addError(s.checkRollout(ctx, plan.Ref, plan.live))
		}
	}
	return len(s.result.Errors) == previousErrorCount
}

// checkRollout returns an error with the most specific known cause if live is a workload that has not rolled out.
func (d *Deployer) checkRollout(ctx context.Context, ref object.Ref, live *cache.Object) (err error) {
	if d.options.DryRun || !health.IsWorkload(ref.GroupKind) || live.Health.Healthy {
		return nil
	}
	cause := live.Health.Cause
	if cause == nil && live.Health.PodSelector != nil {
		if cause, err = diagnoseWorkload(ctx, d.cache, live); err != nil {
			return err
		}
	}
	return health.NewRolloutError(ref, cause)
}

// diagnoseWorkload searches the workload's pods and Events for a cause. It starts their watches only when first needed.
func diagnoseWorkload(
	ctx context.Context, subscriber *cache.Subscriber, workload *cache.Object,
) (cause *conditions.StatusError, err error) {
	watchNamespace := func(resource, fieldSelector string) (*cache.Watch, error) {
		return subscriber.Watch(ctx, cache.Query{
			Resource: corev1.SchemeGroupVersion.WithResource(resource), Namespace: workload.Namespace,
			FieldSelector: fieldSelector, FullObjects: true,
		})
	}
	podWatch, err := watchNamespace("pods", "status.phase!=Succeeded,status.phase!=Failed")
	if err != nil {
		return nil, err
	}
	unreadyContainer := ""
	for _, pod := range podWatch.List() {
		if !workload.Health.PodSelector.Matches(labels.Set(pod.Labels)) {
			continue
		}
		if pod.Health.Cause != nil {
			return pod.Health.Cause, nil
		}
		unreadyContainer = cmp.Or(unreadyContainer, pod.Health.UnreadyContainer)
	}
	if workload.Health.DeadlineExceeded {
		return health.DiagnoseDeadline(unreadyContainer), nil
	}
	if !workload.Health.MissingReplicas {
		return nil, nil
	}
	eventWatch, err := watchNamespace("events", "reason=FailedCreate")
	if err != nil {
		return nil, err
	}
	for _, event := range eventWatch.List() { // The names of one object's Events sort by time, so the latest wins.
		if object.Get[string](event.Content, "involvedObject", "uid") == string(workload.UID) {
			cause = health.DiagnosePodCreation(object.Get[string](event.Content, "message"))
		}
	}
	return cause, nil
}
