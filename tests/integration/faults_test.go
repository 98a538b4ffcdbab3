package integration_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
)

// fault handles a request, and may forward it to transport.
type fault func(request *http.Request, transport http.RoundTripper) (*http.Response, error)

func (r *requestRecorder) injectFault(fault fault) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.fault = fault
}

// rejectRequests responds with statusCode to every request that has the method and pathSuffix.
func (r *requestRecorder) rejectRequests(method, pathSuffix string, statusCode int) {
	r.injectFault(func(request *http.Request, transport http.RoundTripper) (*http.Response, error) {
		if request.Method == method && strings.HasSuffix(request.URL.Path, pathSuffix) {
			return newErrorResponse(request, statusCode), nil
		}
		return transport.RoundTrip(request)
	})
}

// newErrorResponse returns a failure Status response with statusCode.
func newErrorResponse(request *http.Request, statusCode int) *http.Response {
	body := fmt.Sprintf(`{"kind":"Status","apiVersion":"v1","status":"Failure","message":"injected","code":%d}`, statusCode)
	return &http.Response{
		StatusCode: statusCode, Header: http.Header{"Content-Type": {"application/json"}},
		Body: io.NopCloser(strings.NewReader(body)), Request: request,
	}
}

func newRejectionFault(statusCode int) fault {
	return func(request *http.Request, _ http.RoundTripper) (*http.Response, error) {
		return newErrorResponse(request, statusCode), nil
	}
}

func dropResponse(request *http.Request, transport http.RoundTripper) (*http.Response, error) {
	if response, err := transport.RoundTrip(request); err == nil {
		response.Body.Close()
	}
	return nil, context.DeadlineExceeded
}

// failRequest applies injectedFault to request requestNumber, counted from now. If injectedFault is nil, that request
// succeeds and all later ones are dropped, as after a crash; restartIfCrashed then restarts the operator.
func (env *testEnvironment) failRequest(requestNumber int, injectedFault fault) (restartIfCrashed func()) {
	var requestCount atomic.Int64
	env.injectFault(func(request *http.Request, transport http.RoundTripper) (*http.Response, error) {
		switch i := int(requestCount.Add(1)); {
		case i == requestNumber && injectedFault != nil:
			return injectedFault(request, transport)
		case i > requestNumber && injectedFault == nil:
			return nil, context.Canceled
		}
		return transport.RoundTrip(request)
	})
	return func() {
		if injectedFault == nil && int(requestCount.Load()) > requestNumber {
			env.stopOperator()
			requestCount.Store(-1 << 40)
			env.startOperator()
		}
	}
}

// runBeforeWrite runs action once, immediately before the operator's first write to a path that ends with pathSuffix.
func (env *testEnvironment) runBeforeWrite(pathSuffix string, action func()) {
	var once sync.Once
	env.injectFault(func(request *http.Request, transport http.RoundTripper) (*http.Response, error) {
		if request.Method != http.MethodGet && strings.HasSuffix(request.URL.Path, pathSuffix) {
			defer GinkgoRecover()
			once.Do(action)
		}
		return transport.RoundTrip(request)
	})
}

// failureModes lists the faults that are injected into a single request.
var failureModes = []struct {
	name  string
	fault fault
}{
	{"a 409", newRejectionFault(http.StatusConflict)},
	{"a 429", newRejectionFault(http.StatusTooManyRequests)},
	{"a 500", newRejectionFault(http.StatusInternalServerError)},
	{"a timeout after it took effect", dropResponse},
}
