package cache

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	apiwatch "k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/metadata"
	toolscache "k8s.io/client-go/tools/cache"
)

// minRestartInterval keeps a watch that fails immediately from being restarted in a tight loop.
const minRestartInterval = time.Second

// Query selects the objects of a watch.
type Query struct {
	Resource      schema.GroupVersionResource
	Namespace     string
	LabelSelector string
	FieldSelector string
	// FullObjects requests whole objects instead of their metadata.
	FullObjects bool
}

// NewNameSelector returns the field selector for the objects called name.
func NewNameSelector(name string) string {
	return fields.OneTermEqualSelector("metadata.name", name).String()
}

// Watch is a running query and its current objects.
type Watch struct {
	*store

	query  Query
	client metadata.Getter
	cancel context.CancelFunc
	// synced is closed once the list is stored and the watch request has succeeded.
	synced chan struct{}
	// stopped is closed after err is set.
	stopped chan struct{}
	err     error
}

func (c *Cache) startWatch(query Query) *Watch {
	ctx, cancel := context.WithCancel(c.watchContext)
	watch := &Watch{
		store: newStore(query), query: query, client: c.Metadata.Resource(query.Resource), cancel: cancel,
		synced: make(chan struct{}), stopped: make(chan struct{}),
	}
	go c.runWatch(ctx, watch)
	return watch
}

func (c *Cache) runWatch(ctx context.Context, watch *Watch) {
	defer watch.cancel()
	earliestRestart := time.Now().Add(minRestartInterval)
	options := toolscache.ReflectorOptions{Name: watch.query.Resource.String()}
	reflector := toolscache.NewReflectorWithOptions(c.newListWatch(watch), nil, watch.store, options)
	watch.err = cmp.Or(reflector.ListAndWatchWithContext(ctx), errors.New("the API server closed the watch"))

	c.InvalidateDiscovery(watch.query.Resource.GroupVersion())
	c.mutex.Lock()
	if c.watches[watch.query] == watch {
		delete(c.watches, watch.query)
	}
	c.mutex.Unlock()
	close(watch.stopped)

	select {
	case <-watch.synced:
		time.AfterFunc(time.Until(earliestRestart), watch.enqueueAll)
	default: // Every subscriber received the error.
	}
}

func (c *Cache) newListWatch(watch *Watch) nonStreamingListWatch {
	query := watch.query
	dynamicClient, metadataClient := c.Dynamic.Resource(query.Resource).Namespace(query.Namespace), watch.client.Namespace(query.Namespace)
	openStream := metadataClient.Watch
	if query.FullObjects {
		openStream = dynamicClient.Watch
	}
	markSynced := sync.OnceFunc(func() { close(watch.synced) })
	return nonStreamingListWatch{&toolscache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			// An empty resource version requests a consistent read. A stale one could show a failed workload as healthy.
			options.LabelSelector, options.FieldSelector, options.ResourceVersion = query.LabelSelector, query.FieldSelector, ""
			if query.FullObjects {
				return dynamicClient.List(ctx, options)
			}
			return metadataClient.List(ctx, options)
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (apiwatch.Interface, error) {
			options.LabelSelector, options.FieldSelector = query.LabelSelector, query.FieldSelector
			stream, err := openStream(ctx, options)
			if err == nil {
				markSynced()
			}
			return stream, err
		},
	}}
}

// nonStreamingListWatch disables streaming lists, so that the store is complete when the watch request succeeds.
type nonStreamingListWatch struct{ *toolscache.ListWatch }

func (nonStreamingListWatch) IsWatchListSemanticsUnSupported() bool { return true }
