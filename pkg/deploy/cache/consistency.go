package cache

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// ReadConsistency is the evidence that a read requires to report an object as absent.
type ReadConsistency int

const (
	// Cached accepts that the object left a filtered watch: it was deleted, or its label was removed.
	Cached ReadConsistency = iota + 1
	// CachedNotFound accepts an earlier NotFound from the API server, if the watch has not seen the object since.
	CachedNotFound
	// Live requires a request to the API server.
	Live
)

// Get returns an object, or nil if it does not exist. A miss in a filtered watch does not imply absence, so Get makes a
// request unless the absence is already known at the given consistency.
func (w *Watch) Get(ctx context.Context, namespace, name string, consistency ReadConsistency) (*Object, error) {
	key := types.NamespacedName{Namespace: namespace, Name: name}
	w.mutex.Lock()
	cached, notFoundConsistency := w.objects[key], w.notFound[key]
	w.mutex.Unlock()
	if cached != nil || w.query.LabelSelector == "" || notFoundConsistency >= consistency {
		return cached, nil
	}
	response, err := w.client.Namespace(namespace).Get(ctx, name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		w.notFound[key] = CachedNotFound
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	w.InvalidateNotFound(namespace, name)
	return NewCachedObject(response), nil
}

// InvalidateNotFound drops the record that an object was absent.
func (s *store) InvalidateNotFound(namespace, name string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	delete(s.notFound, types.NamespacedName{Namespace: namespace, Name: name})
}

// RecordWrite stores the response to a write, so that the next reconcile does not mistake watch latency for drift.
// It returns the newest known version of the object.
func (s *store) RecordWrite(obj *Object) *Object {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	previous := s.objects[obj.getKey()]
	if previous != nil && previous.UID == obj.UID {
		if !isNewer(obj.ResourceVersion, previous.ResourceVersion) {
			return previous
		}
		if previous.Generation == obj.Generation {
			obj.Health = previous.Health
		}
	}
	if isNewer(obj.ResourceVersion, s.lastResourceVersion) {
		s.objects[obj.getKey()] = obj
		delete(s.notFound, obj.getKey())
	}
	return obj
}

// RecordDeletion stores the effect of a delete request. If completed is false, the object is waiting for finalizers.
func (s *store) RecordDeletion(obj *Object, completed bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	cached := s.objects[obj.getKey()]
	switch {
	case cached != nil && cached.UID != obj.UID:
	case completed:
		delete(s.objects, obj.getKey())
		s.notFound[obj.getKey()] = CachedNotFound
	case cached != nil && cached.DeletionTimestamp == nil:
		terminating := *cached
		terminating.DeletionTimestamp = new(metav1.Now())
		s.objects[obj.getKey()] = &terminating
	}
}
