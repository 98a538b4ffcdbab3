// Package cache keeps the live state that deployment decisions need. It starts watches on demand, stores a reduced
// form of each object, and provides read-your-writes consistency.
package cache

import (
	"context"
	"encoding/json"
	"sync"

	"golang.org/x/sync/singleflight"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
)

// Cache holds the clients, watches and discovery results that all owners share.
type Cache struct {
	// Metadata makes every request whose full response is not needed.
	Metadata metadata.Interface
	Dynamic  dynamic.Interface

	restClient        rest.Interface
	watchContext      context.Context //nolint:containedctx // A watch outlives the reconcile that starts it.
	discoveryRequests singleflight.Group
	// establishedCRDs maps the name of each CRD that discovery has listed to its UID.
	establishedCRDs sync.Map

	mutex        sync.Mutex
	watches      map[Query]*Watch
	apiResources map[schema.GroupVersion][]metav1.APIResource
}

// New returns a cache whose watches end with ctx.
func New(ctx context.Context, config *rest.Config) (*Cache, error) {
	httpClient, err := rest.HTTPClientFor(config)
	if err != nil {
		return nil, err
	}
	metadataClient, err := metadata.NewForConfigAndClient(config, httpClient)
	if err != nil {
		return nil, err
	}
	restClient, err := rest.UnversionedRESTClientForConfigAndClient(dynamic.ConfigFor(config), httpClient)
	if err != nil {
		return nil, err
	}
	return &Cache{
		Metadata: metadataClient, Dynamic: dynamic.New(restClient), restClient: restClient, watchContext: ctx,
		watches: map[Query]*Watch{}, apiResources: map[schema.GroupVersion][]metav1.APIResource{},
	}, nil
}

// GetTyped reads an object from the API server into its Go type, which needs a fraction of the memory of an unstructured one.
func (c *Cache) GetTyped(ctx context.Context, resource schema.GroupVersionResource, namespace, name string, into metav1.Object) error {
	response := c.restClient.Get().AbsPath(getAPIPath(resource.GroupVersion())).
		NamespaceIfScoped(namespace, namespace != "").Resource(resource.Resource).Name(name).Do(ctx)
	body, _ := response.Raw() // Error returns the same error, with the API server's message.
	if err := response.Error(); err != nil {
		return err
	}
	return json.Unmarshal(body, into)
}
