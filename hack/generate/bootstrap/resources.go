package main

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
)

// resourceMapping associates a kind with its resource name.
type resourceMapping struct{ Group, Kind, Resource string }

// listBuiltInResources reads the mappings from client-go's typed clientset, in which each accessor is named after a resource
// and its Get method returns the kind: NetworkingV1().Ingresses(namespace).Get returns an Ingress. This runs at generation
// time because reflection over methods would disable the linker's dead code elimination in the operator.
func listBuiltInResources() ([]resourceMapping, error) {
	// The aggregation and extension servers have separate clientsets.
	mappings := []resourceMapping{
		{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition", Resource: "customresourcedefinitions"},
		{Group: "apiregistration.k8s.io", Kind: "APIService", Resource: "apiservices"},
	}
	for groupAccessor := range reflect.TypeFor[kubernetes.Interface]().Methods() {
		for resourceAccessor := range groupAccessor.Type.Out(0).Methods() {
			objectType := findObjectType(resourceAccessor)
			if objectType == nil {
				continue
			}
			kinds, _, err := scheme.Scheme.ObjectKinds(reflect.New(objectType.Elem()).Interface().(runtime.Object))
			if err != nil {
				return nil, fmt.Errorf("resolving the kind of %s().%s(): %w", groupAccessor.Name, resourceAccessor.Name, err)
			}
			mappings = append(mappings, resourceMapping{kinds[0].Group, kinds[0].Kind, strings.ToLower(resourceAccessor.Name)})
		}
	}
	slices.SortFunc(mappings, func(a, b resourceMapping) int {
		return cmp.Or(strings.Compare(a.Group, b.Group), strings.Compare(a.Kind, b.Kind))
	})
	return slices.Compact(mappings), nil
}

// findObjectType returns the pointer type that the Get method of accessor's client returns, or nil if that is no API object.
func findObjectType(accessor reflect.Method) reflect.Type {
	if accessor.Type.NumOut() != 1 {
		return nil
	}
	getMethod, exists := accessor.Type.Out(0).MethodByName("Get")
	if !exists || !getMethod.Type.Out(0).Implements(reflect.TypeFor[runtime.Object]()) {
		return nil
	}
	return getMethod.Type.Out(0)
}
