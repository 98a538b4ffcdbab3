package crd

import "time"

const (
	initialDiscoveryDelay = 20 * time.Millisecond
	maxDiscoveryDelay     = time.Second
	discoveryDelayFactor  = 4
)

// DiscoveryBackoff schedules the discovery requests that confirm that CRDs are established. Discovery lags a CRD's last
// watch event and emits none of its own. The zero value is ready for use.
type DiscoveryBackoff struct {
	crdVersions     string
	nextRequestTime time.Time
	delay           time.Duration
}

// Advance reports whether to send a request now, and the delay until the next one. The backoff restarts whenever
// crdVersions, which identifies the resource versions of the pending CRDs, changes.
func (b *DiscoveryBackoff) Advance(crdVersions string, now time.Time) (shouldRequest bool, delay time.Duration) {
	if crdVersions != b.crdVersions {
		*b = DiscoveryBackoff{crdVersions: crdVersions, nextRequestTime: now.Add(initialDiscoveryDelay), delay: initialDiscoveryDelay}
	}
	if now.Before(b.nextRequestTime) {
		return false, b.nextRequestTime.Sub(now)
	}
	b.delay = min(b.delay*discoveryDelayFactor, maxDiscoveryDelay)
	b.nextRequestTime = now.Add(b.delay)
	return true, b.delay
}
