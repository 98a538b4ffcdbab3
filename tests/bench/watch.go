package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// An objectPredicate reports whether an object has the expected state.
type objectPredicate func(*unstructured.Unstructured) bool

// hasCondition matches an object whose status condition of conditionType has field set to value.
func hasCondition(conditionType, field, value string) objectPredicate {
	return func(object *unstructured.Unstructured) bool {
		conditions, _, _ := unstructured.NestedSlice(object.Object, "status", "conditions")
		return slices.ContainsFunc(conditions, func(item any) bool {
			condition, _ := item.(jsonObject)
			return condition["type"] == conditionType && condition[field] == value
		})
	}
}

func isReady(clusterCR *unstructured.Unstructured) bool {
	observedGeneration, isSet, _ := unstructured.NestedInt64(clusterCR.Object, "status", "observedGeneration")
	return (!isSet || observedGeneration == clusterCR.GetGeneration()) && hasCondition("Ready", "status", "True")(clusterCR)
}

// timeUntilMatch calls applyChange, and returns the time from its return until a watch event for object satisfies predicate.
func (t *trial) timeUntilMatch(
	ctx context.Context, object *unstructured.Unstructured, predicate objectPredicate, applyChange func() error,
) (time.Duration, error) {
	watcher, err := t.watchObject(ctx, object)
	if err != nil {
		return 0, fmt.Errorf("starting a watch on %s %q: %w", object.GetKind(), object.GetName(), err)
	}
	defer watcher.Stop()

	if err := applyChange(); err != nil {
		return 0, err
	}
	startTime := time.Now()
	for {
		select {
		case <-t.process.Done():
			return 0, t.process.Err()
		case event := <-watcher.ResultChan():
			liveObject, ok := event.Object.(*unstructured.Unstructured)
			if !ok {
				return 0, fmt.Errorf("watching %s %q: %w", object.GetKind(), object.GetName(), getWatchError(ctx, event))
			}
			if event.Type != watch.Deleted && predicate(liveObject) {
				return time.Since(startTime), nil
			}
		}
	}
}

// watchObject watches object from the current resourceVersion, so the watch reports only later changes.
func (t *trial) watchObject(ctx context.Context, object *unstructured.Unstructured) (watch.Interface, error) {
	objectList := &unstructured.UnstructuredList{}
	objectList.SetGroupVersionKind(object.GroupVersionKind())
	options := []client.ListOption{client.InNamespace(object.GetNamespace()), client.MatchingFields{"metadata.name": object.GetName()}}
	if err := t.client.List(ctx, objectList, options...); err != nil {
		return nil, err
	}
	options = append(options, &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: objectList.GetResourceVersion()}})
	return t.client.Watch(ctx, objectList, options...)
}

// getWatchError returns the cause of an event that contains no watched object.
func getWatchError(ctx context.Context, event watch.Event) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case event.Object == nil:
		return errors.New("the API server closed the watch")
	}
	return apierrors.FromObject(event.Object)
}
