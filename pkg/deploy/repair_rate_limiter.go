package deploy

import (
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/deploy/fieldmanager"
	"github.com/dais-platform/dais/pkg/object"
)

// More than repairBurst consecutive repairs of one object indicate that another controller reverts them.
const (
	repairBurst    = 10
	repairInterval = 15 * time.Second
)

// repairRateLimiter limits the rate of repairs per object. The zero value is ready for concurrent use.
type repairRateLimiter struct {
	limiters sync.Map // object.Ref to *rate.Limiter
}

func (l *repairRateLimiter) getLimiter(ref object.Ref) *rate.Limiter {
	limiter, _ := l.limiters.LoadOrStore(ref, rate.NewLimiter(rate.Every(repairInterval), repairBurst))
	return limiter.(*rate.Limiter)
}

func (l *repairRateLimiter) recordRepair(ref object.Ref) { l.getLimiter(ref).Allow() }

// checkLimit returns an error that names the other manager if the object's repair must be delayed.
func (l *repairRateLimiter) checkLimit(plan *objectPlan) error {
	tokens := l.getLimiter(plan.Ref).Tokens()
	if tokens >= 1 {
		return nil
	}
	delay := time.Duration((1-tokens)*float64(repairInterval)) + shortRequeueInterval
	if plan.live == nil {
		return conditions.NewStatusErrorf(conditions.FieldContested,
			"%s keeps being deleted, so its repair is limited to once per %s; stop the client that deletes it", plan.Ref, repairInterval).
			WithRequeueAfter(delay)
	}
	writer := "another client"
	if manager := fieldmanager.GetLastManager(plan.live.ManagedFields); manager != "" {
		writer = "the field manager " + manager
	}
	return conditions.NewStatusErrorf(conditions.FieldContested,
		"%s keeps being changed by %s, so its repair is limited to once per %s; stop that client, or configure Dais to apply the same value",
		plan.Ref, writer, repairInterval).WithRequeueAfter(delay)
}
