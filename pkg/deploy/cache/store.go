package cache

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/dais-platform/dais/pkg/object"
)

// store holds the objects of one watch. It receives both watch events and the responses to Dais's writes, and keeps
// the newer of two versions of an object.
type store struct {
	// filteredByComponent is set if each object concerns only the component in its label.
	filteredByComponent bool

	mutex   sync.Mutex
	objects map[types.NamespacedName]*Object
	// notFound holds, for an absent object, the highest consistency at which a read may report it as absent.
	notFound            map[types.NamespacedName]ReadConsistency
	lastResourceVersion string
	subscribers         sets.Set[*Subscriber]
}

func newStore(query Query) *store {
	return &store{
		filteredByComponent: query.LabelSelector == object.ComponentLabel,
		objects:             map[types.NamespacedName]*Object{},
		notFound:            map[types.NamespacedName]ReadConsistency{},
		subscribers:         sets.New[*Subscriber](),
	}
}

// isNewer reports whether resource version a is known to be newer than b.
func isNewer(a, b string) bool {
	order, err := resourceversion.CompareResourceVersion(a, b)
	return err == nil && order > 0
}

func (s *store) transformItem(item any) *Object {
	obj := NewCachedObject(item.(metav1.Object))
	if !s.filteredByComponent {
		// An unfiltered watch may hold many foreign objects, of which only the managers' names are needed.
		for i := range obj.ManagedFields {
			obj.ManagedFields[i].FieldsV1 = nil
		}
	}
	return obj
}

// GetCached returns an object of the watch, or nil.
func (s *store) GetCached(namespace, name string) *Object {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.objects[types.NamespacedName{Namespace: namespace, Name: name}]
}

// List returns the objects of the watch, sorted by namespace and name.
func (s *store) List() []*Object {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.SortedFunc(maps.Values(s.objects), func(a, b *Object) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
}

// Add implements cache.ReflectorStore.
func (s *store) Add(item any) error { return s.handleEvent(item, false) }

// Update implements cache.ReflectorStore.
func (s *store) Update(item any) error { return s.handleEvent(item, false) }

// Delete implements cache.ReflectorStore.
func (s *store) Delete(item any) error { return s.handleEvent(item, true) }

// Resync implements cache.ReflectorStore.
func (s *store) Resync() error { return nil }

// Replace implements cache.ReflectorStore. It is called once, before the first read.
func (s *store) Replace(items []any, resourceVersion string) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, item := range items {
		obj := s.transformItem(item)
		s.objects[obj.getKey()] = obj
	}
	s.lastResourceVersion = resourceVersion
	return nil
}

func (s *store) handleEvent(item any, deleted bool) error {
	obj := s.transformItem(item)
	key := obj.getKey()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.lastResourceVersion = obj.ResourceVersion
	previous := s.objects[key]
	switch {
	case previous != nil && isNewer(previous.ResourceVersion, obj.ResourceVersion):
		return nil
	case !deleted:
		s.objects[key] = obj
		delete(s.notFound, key)
	case previous != nil:
		delete(s.objects, key)
		if s.filteredByComponent {
			s.notFound[key] = Cached
			if previous.DeletionTimestamp != nil {
				s.notFound[key] = CachedNotFound
			}
		}
	}
	for subscriber := range s.subscribers {
		componentKey := subscriber.ComponentKey
		if !s.filteredByComponent || componentKey == obj.GetComponentKey() || previous != nil && componentKey == previous.GetComponentKey() {
			subscriber.enqueue()
		}
	}
	return nil
}

func (s *store) addSubscriber(subscriber *Subscriber) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.subscribers.Insert(subscriber)
}

func (s *store) removeSubscriber(subscriber *Subscriber) (remainingCount int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.subscribers.Delete(subscriber).Len()
}

func (s *store) enqueueAll() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for subscriber := range s.subscribers {
		subscriber.enqueue()
	}
}
