package main

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
)

// Subject names, as the tables print them.
const (
	daisName     = "Dais"
	peerName     = "Peer"
	baselineName = "Baseline"
)

// Values of a component's managementState.
const (
	stateManaged = "Managed"
	stateRemoved = "Removed"
)

// A subject is a system under test that creates a set of objects in a cluster.
type subject struct {
	name string
	// initialObjects are applied when the control plane starts.
	initialObjects []*unstructured.Unstructured
	// expectedObjects are the objects that the subject must create.
	expectedObjects []*unstructured.Unstructured
	// operator is nil for the baseline, where the benchmark applies expectedObjects itself.
	operator *operatorConfig
}

// A subjectLoader returns the subjects of an experiment.
type subjectLoader func(context.Context) ([]subject, error)

// operatorConfig specifies how to run an operator and which custom resource makes it create the expected objects.
type operatorConfig struct {
	serviceAccount types.NamespacedName
	command        []string
	env            []string
	// prerequisites are applied before the operator starts.
	prerequisites []*unstructured.Unstructured
	// clusterCR has one entry per component in spec.components. The operator sets its Ready condition.
	clusterCR *unstructured.Unstructured
}

// addBaseline wraps loadSubjects to append a baseline subject with the objects of the first subject.
func addBaseline(loadSubjects subjectLoader) subjectLoader {
	return func(ctx context.Context) ([]subject, error) {
		subjects, err := loadSubjects(ctx)
		if err != nil {
			return nil, err
		}
		baseline := subjects[0]
		baseline.name, baseline.operator = baselineName, nil
		return append(subjects, baseline), nil
	}
}

// buildClusterCR returns a copy of clusterCR with managementState set on every component.
func (o *operatorConfig) buildClusterCR(managementState string) *unstructured.Unstructured {
	clusterCR := o.clusterCR.DeepCopy()
	componentEntries, _, _ := unstructured.NestedMap(clusterCR.Object, "spec", "components")
	for key := range componentEntries {
		// Fails only for an entry that is not a map, which the API server then rejects.
		_ = unstructured.SetNestedField(clusterCR.Object, managementState, "spec", "components", key, "managementState")
	}
	return clusterCR
}

// findExpectedObject returns a copy of the first expected object of kind that has the top-level field.
func (s subject) findExpectedObject(kind, field string) (*unstructured.Unstructured, error) {
	index := slices.IndexFunc(s.expectedObjects, func(object *unstructured.Unstructured) bool {
		return object.GetKind() == kind && object.Object[field] != nil
	})
	if index < 0 {
		return nil, fmt.Errorf("subject %q has no %s with field %q", s.name, kind, field)
	}
	return s.expectedObjects[index].DeepCopy(), nil
}
