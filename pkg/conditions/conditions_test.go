package conditions_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/dais-platform/dais/pkg/conditions"
)

var newError = conditions.NewStatusErrorf

func TestExactlyOneConditionIsTrue(t *testing.T) {
	for expectedType, result := range map[string]conditions.Result{
		conditions.Ready:       conditions.NewReadyResult(conditions.Available, "ready"),
		conditions.Reconciling: conditions.NewNotReadyResult(newError(conditions.CrashLoop, "crash")),
		conditions.Stalled:     conditions.NewNotReadyResult(newError(conditions.Progressing, "wait"), newError(conditions.Conflict, "exists")),
	} {
		g := NewWithT(t)
		var conditionList []metav1.Condition
		conditions.Set(&conditionList, 3, result)
		g.Expect(validation.ValidateConditions(conditionList, nil)).To(BeEmpty())
		for _, condition := range conditionList {
			g.Expect(meta.IsStatusConditionTrue(conditionList, condition.Type)).To(Equal(condition.Type == expectedType), condition.Type)
		}
		g.Expect(conditions.GetResult(conditionList, 3)).To(Equal(result))
		g.Expect(conditions.GetResult(conditionList, 4).Ready).To(BeFalse(), "a stale condition counted as Ready")
	}
}

func TestSummarizeErrors(t *testing.T) {
	g := NewWithT(t)
	summary := conditions.SummarizeErrors([]error{
		newError(conditions.Progressing, "routine").WithRequeueAfter(time.Second),
		newError(conditions.CrashLoop, "crash").WithRequeueAfter(time.Minute),
		newError(conditions.CrashLoop, "crash"),
		newError(conditions.Conflict, "exists"),
	})
	g.Expect(summary).To(Equal(conditions.StatusError{Reason: conditions.Conflict, Message: "exists\ncrash", RequeueAfter: time.Second}))

	errs := []error{errors.New("connection reset")}
	for i := range 1000 {
		errs = append(errs, newError(conditions.Conflict, "%d%s", i, strings.Repeat("é", 5000)))
	}
	summary = conditions.SummarizeErrors(errs)
	g.Expect(len(summary.Message)).To(BeNumerically("<", 32768), "the message exceeds a condition's limit")
	g.Expect(summary.Message).To(HaveSuffix("and 996 more"))
	g.Expect(summary.Retry).To(BeTrue(), "a more severe error suppressed the retry of a failed request")
}

func TestFromError(t *testing.T) {
	newForbiddenError := func(message string) error {
		return apierrors.NewForbidden(schema.GroupResource{Resource: "pods"}, "a", errors.New(message))
	}
	for err, expectedReason := range map[error]conditions.Reason{
		newForbiddenError(`User "u" cannot patch resource "pods"`):    conditions.PermissionDenied,
		newForbiddenError("exceeded quota"):                           conditions.RequestFailed,
		fmt.Errorf("wrapped: %w", newError(conditions.Conflict, "x")): conditions.Conflict,
	} {
		NewWithT(t).Expect(conditions.FromError(err).Reason).To(Equal(expectedReason), err.Error())
	}
}
