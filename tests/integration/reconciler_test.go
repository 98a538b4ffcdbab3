package integration_test

import (
	"context"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/reconciler"
)

// The result of Reconcile is not visible in any request, so this spec calls it directly.
var _ = Describe("A reconcile", func() {
	It("returns after adding its finalizer, schedules a resync, and does not modify the stored spec", func() {
		type testObject = componentsv1.Ray
		obj := &testObject{Name: componentsv1.InstanceName}
		obj.Spec.ManagementState = "Managed"
		Expect(adminClient.Create(ctx, obj)).To(Succeed())
		var result conditions.Result
		reconcileCount := 0
		r := reconciler.Reconciler[*testObject]{
			Client: adminClient, Recorder: &events.FakeRecorder{},
			NewObject: func() *testObject { return &testObject{} },
			GetStatus: func(obj *testObject) reconciler.Status { return &obj.Status },
			ReconcileObject: func(_ context.Context, obj *testObject) conditions.Result {
				reconcileCount++
				obj.Spec.AdoptExisting = true
				return result
			},
		}
		reconcileOnce := func() (reconcile.Result, error) {
			return r.Reconcile(ctx, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(obj)})
		}

		Expect(reconcileOnce()).To(BeZero())
		Expect(reconcileCount).To(BeZero(), "the reconcile continued after adding its finalizer")

		result = conditions.NewReadyResult(conditions.Available, "fine")
		Expect(reconcileOnce()).To(HaveField("RequeueAfter", 10*time.Minute))
		result.RequeueAfter = 24 * time.Hour
		Expect(reconcileOnce()).To(HaveField("RequeueAfter", 10*time.Minute), "a longer RequeueAfter delayed the resync")
		result = conditions.NewNotReadyResult(conditions.NewStatusErrorf(conditions.Conflict, "taken").WithRequeueAfter(time.Second))
		Expect(reconcileOnce()).To(HaveField("RequeueAfter", time.Second), "a stalled result with RequeueAfter was not requeued")
		result.RequeueAfter = 0
		Expect(reconcileOnce()).To(HaveField("RequeueAfter", 10*time.Minute), "a stalled result lost the resync")

		Expect(adminClient.Get(ctx, client.ObjectKeyFromObject(obj), obj)).To(Succeed())
		Expect(obj.Finalizers).To(ConsistOf(reconciler.Finalizer))
		Expect(obj.Spec.AdoptExisting).To(BeFalse(), "a change to the in-memory spec was persisted")
	})
})
