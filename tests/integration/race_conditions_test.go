package integration_test

import (
	"io"
	"net/http"
	"strings"
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/pkg/conditions"
)

// blockingBody is a response body whose reads block while readLock is write-locked.
type blockingBody struct {
	io.ReadCloser
	readLock *sync.RWMutex
}

func (b blockingBody) Read(data []byte) (int, error) {
	n, err := b.ReadCloser.Read(data)
	b.readLock.RLock()
	defer b.readLock.RUnlock()
	return n, err
}

var _ = Describe("In a race, Dais", func() {
	It("does not overwrite an object that was created after its lookup", func() {
		env.writeManifests("ray", "", configMap)
		env.runBeforeWrite("/configmaps/ray-settings", func() { configMap.replaceText("info", "theirs").createObject() })
		env.startOperator()
		env.applySpec(rayManaged)
		env.waitForNotReady(conditions.Conflict, "ConfigMap NS/ray-settings")
		Expect(configMap.newFieldReader("{.data.level}")()).To(Equal("theirs"))
	})

	It("does not prune an object that replaced its own after its lookup", func() {
		env.installRay(configMap, unusedConfigMap)
		env.runBeforeWrite("/configmaps/ray-extra", func() {
			unusedConfigMap.deleteObject()
			unusedConfigMap.replaceText(`"yes"`, "theirs").createObject()
		})
		env.upgradeRay("v2", configMap)
		env.waitForVersion("v2")
		Expect(unusedConfigMap.newFieldReader("{.data.unread}")()).To(Equal("theirs"))
	})

	It("does not undo an autoscaler's first scaling", func() {
		env.installRay(listBaseManifests()...)
		autoscaler.createObject()
		env.runBeforeWrite("/deployments/ray", func() { scaleDeployment(4) })
		env.applySpec(buildRaySpec(`workloads: [{name: ray, containers: [{name: manager, args: [--third]}]}]`))
		env.waitForReady()
		Expect(deployment.newFieldReader("{.spec.replicas}")()).To(Equal("4"))
	})

	It("does not restore an owner reference that the garbage collector removed before the cache showed the deletion", func() {
		var readLock sync.RWMutex
		env.injectFault(func(request *http.Request, transport http.RoundTripper) (*http.Response, error) {
			response, err := transport.RoundTrip(request)
			if err == nil && strings.HasSuffix(request.URL.Path, "/rays") && request.URL.Query().Has("watch") {
				response.Body = blockingBody{response.Body, &readLock}
			}
			return response, err
		})
		env.installRay(configMap)
		env.waitForIdle()
		readLock.Lock()
		defer readLock.Unlock()
		countReconciles, listRequests := newReconcileCounter("ray"), env.recordRequests()
		rayCR.deleteObject(client.PropagationPolicy(metav1.DeletePropagationOrphan))
		Eventually(countReconciles).Should(BeNumerically(">", 0))
		Consistently(func() []string { return filterObjectWrites(listRequests()) }).Should(BeEmpty())
	})
})
