package operator

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/apimachinery/pkg/util/sets"
)

var errStorageRestored = errors.New("the API server's resource version has decreased, as after a restore of etcd")

// restoreDetector is a transport that detects a restore of etcd. The API server accepts a watch from a resource version that it
// has not reached, and sends no event until it does. So after an outage, each resumed request is preceded by a consistent list.
type restoreDetector struct {
	delegate  http.RoundTripper
	onRestore func(error)

	mutex sync.Mutex
	// interruptedPaths holds the paths whose last request from a resource version failed.
	interruptedPaths sets.Set[string]
}

// WrappedRoundTripper implements net.RoundTripperWrapper.
func (d *restoreDetector) WrappedRoundTripper() http.RoundTripper { return d.delegate }

// RoundTrip implements http.RoundTripper.
func (d *restoreDetector) RoundTrip(request *http.Request) (*http.Response, error) {
	requestedVersion := request.URL.Query().Get("resourceVersion")
	if request.Method != http.MethodGet || requestedVersion == "" || requestedVersion == "0" {
		return d.delegate.RoundTrip(request)
	}
	d.mutex.Lock()
	wasInterrupted := d.interruptedPaths.Has(request.URL.Path)
	d.mutex.Unlock()
	if wasInterrupted {
		// A failed list is returned as the request's response, so that the caller retries.
		if failure, err := d.checkResourceVersion(request, requestedVersion); failure != nil || err != nil {
			return failure, err
		}
	}
	response, err := d.delegate.RoundTrip(request)
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if err != nil || response.StatusCode != http.StatusOK {
		d.interruptedPaths.Insert(request.URL.Path)
	} else {
		d.interruptedPaths.Delete(request.URL.Path)
	}
	return response, err
}

// checkResourceVersion lists the collection of request, and calls onRestore if its resource version is lower than requestedVersion.
// It returns the response to the list only if that is a failure.
func (d *restoreDetector) checkResourceVersion(request *http.Request, requestedVersion string) (*http.Response, error) {
	listRequest := request.Clone(request.Context())
	// RBAC may allow the list only with the request's field selector.
	listRequest.URL.RawQuery = url.Values{"limit": {"1"}, "fieldSelector": request.URL.Query()["fieldSelector"]}.Encode()
	listRequest.Header.Set("Accept", "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json")
	response, err := d.delegate.RoundTrip(listRequest)
	if err != nil || response.StatusCode != http.StatusOK {
		return response, err
	}
	defer response.Body.Close()
	var list metav1.PartialObjectMetadataList
	if err := json.NewDecoder(response.Body).Decode(&list); err != nil {
		return nil, fmt.Errorf("decoding the list of %s: %w", request.URL.Path, err)
	}
	if order, err := resourceversion.CompareResourceVersion(list.ResourceVersion, requestedVersion); err == nil && order < 0 {
		d.onRestore(fmt.Errorf("%w: from %s to %s", errStorageRestored, requestedVersion, list.ResourceVersion))
	}
	return nil, nil
}
