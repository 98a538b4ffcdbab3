package integration_test

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/client-go/transport"
)

// requestRecorder wraps the operator's HTTP transport, to record requests and inject faults.
type requestRecorder struct {
	mutex    sync.Mutex
	requests []string
	fault    fault
}

type roundTripperFunc func(*http.Request) (*http.Response, error)

func (f roundTripperFunc) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }

func (r *requestRecorder) wrapTransport(operatorCtx context.Context) transport.WrapperFunc {
	return func(delegate http.RoundTripper) http.RoundTripper {
		return roundTripperFunc(func(request *http.Request) (*http.Response, error) {
			if err := operatorCtx.Err(); err != nil {
				return nil, err
			}
			r.mutex.Lock()
			r.requests = append(r.requests, request.Method+" "+request.URL.RequestURI())
			fault := r.fault
			r.mutex.Unlock()
			if fault != nil {
				return fault(request, delegate)
			}
			return delegate.RoundTrip(request)
		})
	}
}

// recordRequests returns a function that lists the requests made from now on.
func (r *requestRecorder) recordRequests() func() []string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	startIndex := len(r.requests)
	return func() []string {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		return slices.Clone(r.requests[startIndex:])
	}
}

// filterWrites returns the requests whose method is not GET.
func filterWrites(requests []string) []string {
	return slices.DeleteFunc(requests, func(request string) bool { return strings.HasPrefix(request, "GET") })
}

// filterObjectWrites returns the writes, except dry runs and those to Dais's custom resources, stored revisions and Events.
func filterObjectWrites(requests []string) []string {
	return slices.DeleteFunc(filterWrites(requests), func(request string) bool {
		return slices.ContainsFunc([]string{".dais.dev/", "/dais-revision-", "/events", "dryRun"}, func(substring string) bool {
			return strings.Contains(request, substring)
		})
	})
}

// waitForIdle waits until the operator has run no reconcile and sent no request for four consecutive polls.
func (r *requestRecorder) waitForIdle() {
	GinkgoHelper()
	listRequests, activityCount := r.recordRequests(), -1.0
	Eventually(func() bool {
		previousCount := activityCount
		activityCount = float64(len(listRequests())) + sumMetric("controller_runtime_reconcile_total", "")
		return activityCount == previousCount && sumMetric("controller_runtime_active_workers", "") == 0
	}).WithPolling(100*time.Millisecond).MustPassRepeatedly(4).Should(BeTrue(), "the operator did not reach a steady state")
}

// expectRequestOrder checks that the first request containing each substring follows the first one containing the previous substring.
func expectRequestOrder(requests []string, substrings ...string) {
	GinkgoHelper()
	previousIndex := -1
	for _, substring := range substrings {
		i := slices.IndexFunc(requests, func(request string) bool { return strings.Contains(request, substring) })
		Expect(i).To(BeNumerically(">", previousIndex), "%s is out of order in\n%s", substring, strings.Join(requests, "\n"))
		previousIndex = i
	}
}
