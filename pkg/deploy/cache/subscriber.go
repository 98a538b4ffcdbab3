package cache

import (
	"context"
	"fmt"
	"time"
)

const watchSyncTimeout = 30 * time.Second

// Subscriber is one owner's view of the cache. It is enqueued for changes in every watch that it has used.
type Subscriber struct {
	*Cache
	// ComponentKey is the value of the component label on the owner's objects.
	ComponentKey string
	enqueue      func()
}

// NewSubscriber returns a subscriber for the objects labelled with componentKey. enqueue must not block.
func (c *Cache) NewSubscriber(componentKey string, enqueue func()) *Subscriber {
	return &Subscriber{Cache: c, ComponentKey: componentKey, enqueue: enqueue}
}

// Watch returns the watch for query once it has synced, starting it if necessary. Unlike an informer, a failed watch is
// discarded: the reconcile that needs it reports the error, and a later reconcile starts a new one.
func (s *Subscriber) Watch(ctx context.Context, query Query) (*Watch, error) {
	s.mutex.Lock()
	watch := s.watches[query]
	if watch == nil {
		watch = s.startWatch(query)
		s.watches[query] = watch
	}
	watch.addSubscriber(s)
	s.mutex.Unlock()

	select {
	case <-watch.synced:
		return watch, nil
	case <-watch.stopped:
		return nil, fmt.Errorf("watching %s: %w", query.Resource.GroupResource(), watch.err)
	case <-time.After(watchSyncTimeout):
		return nil, fmt.Errorf("watching %s: timed out after %s", query.Resource.GroupResource(), watchSyncTimeout)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Close unsubscribes from every watch, and stops those that have no other subscriber.
func (s *Subscriber) Close() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for query, watch := range s.watches {
		if remainingCount := watch.removeSubscriber(s); remainingCount == 0 {
			watch.cancel()
			delete(s.watches, query)
		}
	}
}
