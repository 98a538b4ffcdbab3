package deploy

import (
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/dais-platform/dais/pkg/deploy/cache"
	"github.com/dais-platform/dais/pkg/deploy/inventory"
	"github.com/dais-platform/dais/pkg/object"
)

var testOwner = metav1.OwnerReference{Name: "default", UID: "owner"}

// newUpToDatePlan returns the plan of a Deployment that matches its inventory entry and its live state.
func newUpToDatePlan() *objectPlan {
	content := &unstructured.Unstructured{Object: object.Fields{
		"apiVersion": "apps/v1", "kind": "Deployment", "spec": object.Fields{"replicas": int64(1)},
		"metadata": object.Fields{"name": "a", "labels": object.Fields{object.ComponentLabel: "example"}},
	}}
	return &objectPlan{
		Ref: object.NewRef(content), Content: content, Stage: object.StageWorkloads,
		desiredDigest: "desired",
		entry:         inventory.Entry{UID: "uid", Generation: 1, DesiredDigest: "desired", ManagedFieldsDigest: "fields"},
		live: &cache.Object{
			UID: "uid", Generation: 1, ResourceVersion: "7", Labels: content.GetLabels(), ManagedFieldsDigest: "fields",
			OwnerReferences: []metav1.OwnerReference{testOwner},
		},
	}
}

func TestComputeAction(t *testing.T) {
	for _, test := range []struct {
		name     string
		mutate   func(*objectPlan)
		expected Action
	}{
		{"unchanged", func(*objectPlan) {}, ActionNone},
		{"new object", func(p *objectPlan) { p.live, p.entry = nil, inventory.Entry{} }, ActionCreate},
		{"deleted object", func(p *objectPlan) { p.live = nil }, ActionRepair},
		{"deleted object with a new manifest", func(p *objectPlan) { p.live, p.desiredDigest = nil, "new" }, ActionCreate},
		{"new manifest", func(p *objectPlan) { p.desiredDigest = "new" }, ActionUpdate},
		{"edited field", func(p *objectPlan) { p.live.ManagedFieldsDigest = "fewer" }, ActionRepair},
		{"reordered list", func(p *objectPlan) { p.live.Generation = 2 }, ActionRepair},
		{"removed label", func(p *objectPlan) { p.live.Labels, p.live.ManagedFieldsDigest = nil, "fewer" }, ActionRepair},
		{"restored with managed fields", func(p *objectPlan) { p.live.UID = "other" }, ActionRepair},
		{"restored without managed fields", func(p *objectPlan) { p.live.UID, p.live.ManagedFieldsDigest = "other", "" }, ActionAdopt},
		{"replaced by an unlabelled object", func(p *objectPlan) { p.live.UID, p.live.Labels = "other", nil }, ActionAdopt},
		{"seed with a new manifest", func(p *objectPlan) { p.Policy, p.desiredDigest = object.PolicySeed, "new" }, ActionNone},
		{"existing shared object", func(p *objectPlan) { p.Policy, p.entry = object.PolicyCreateIfMissing, inventory.Entry{} }, ActionNone},
	} {
		plan := newUpToDatePlan()
		test.mutate(plan)
		NewWithT(t).Expect(plan.computeAction()).To(Equal(test.expected), test.name)
	}
}

func TestBuildRequest(t *testing.T) {
	type requestSummary struct {
		UID, ResourceVersion  string
		HasOwner, HasReplicas bool
	}
	for _, test := range []struct {
		name     string
		mutate   func(*objectPlan)
		expected requestSummary
	}{
		{"create", func(p *objectPlan) { p.live = nil }, requestSummary{"", createOnlyResourceVersion, true, true}},
		{"update of a delegatable field", func(*objectPlan) {}, requestSummary{"uid", "7", true, true}},
		{"ignored field", func(p *objectPlan) { p.ignoredFields = [][]string{{"spec", "replicas"}} }, requestSummary{"uid", "", true, false}},
		{"retained object", func(p *objectPlan) { p.Policy = object.PolicyKeep }, requestSummary{"uid", "7", false, true}},
	} {
		plan := newUpToDatePlan()
		test.mutate(plan)
		request := plan.buildRequest(testOwner).Content
		g := NewWithT(t)
		g.Expect(requestSummary{
			string(request.GetUID()), request.GetResourceVersion(), len(request.GetOwnerReferences()) > 0,
			object.Get[int64](request.Object, "spec", "replicas") > 0,
		}).To(Equal(test.expected), test.name)
		g.Expect(plan.Content).To(Equal(newUpToDatePlan().Content), "%s: the shared manifest was modified", test.name)
	}
}

func TestShouldDelete(t *testing.T) {
	for _, test := range []struct {
		name     string
		mutate   func(*inventoryObject, *Owner)
		expected bool
	}{
		{"owned object", func(*inventoryObject, *Owner) {}, true},
		{"absent object", func(obj *inventoryObject, _ *Owner) { obj.live = nil }, false},
		{"retained entry", func(obj *inventoryObject, _ *Owner) { obj.Retained = true }, false},
		{"retained kind in an edited entry", func(obj *inventoryObject, _ *Owner) { obj.ref.GroupKind = object.PersistentVolumeClaim }, false},
		{"orphaned while unmanaged", func(obj *inventoryObject, _ *Owner) { obj.live.OwnerReferences = nil }, true},
		{"owned by a deleted owner", func(_ *inventoryObject, owner *Owner) { owner.Deleting = true }, true},
		{"orphaned by a deletion", func(obj *inventoryObject, owner *Owner) { obj.live.OwnerReferences, owner.Deleting = nil, true }, false},
	} {
		plan, owner := newUpToDatePlan(), Owner{Reference: testOwner}
		obj := &inventoryObject{Entry: plan.entry, ref: plan.Ref, live: plan.live}
		test.mutate(obj, &owner)
		NewWithT(t).Expect(obj.shouldDelete(owner)).To(Equal(test.expected), test.name)
	}
}
