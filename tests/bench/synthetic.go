package main

import (
	"context"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

const (
	// The synthetic component replaces the built-in component with this key and Kind.
	syntheticComponentKey  = "ray"
	syntheticComponentKind = "Ray"

	syntheticAPIGroup = "bench.example.com"
)

// newSyntheticLoader loads Dais with one component of objectCount objects: a CRD, a ClusterRole, a Deployment and padding.
func (b *benchmark) newSyntheticLoader(objectCount int) subjectLoader {
	return func(ctx context.Context) ([]subject, error) {
		labels := jsonObject{"app": "widgets"}
		objects := []*unstructured.Unstructured{
			newWidgetCRD(syntheticAPIGroup),
			newObject(rbacV1, "ClusterRole", "", "widgets", jsonObject{"rules": jsonArray{newPolicyRule(syntheticAPIGroup, "widgets", "get")}}),
			newObject("apps/v1", "Deployment", defaultNamespace, "widgets", jsonObject{"spec": jsonObject{
				"selector": jsonObject{"matchLabels": labels},
				"template": jsonObject{
					"metadata": jsonObject{"labels": labels},
					"spec":     jsonObject{"containers": jsonArray{jsonObject{"name": "manager", "image": "example.com/widgets:v1"}}},
				},
			}}),
		}
		objects = append(objects, generatePaddingObjects(defaultNamespace, objectCount-len(objects))...)
		daisSubject, err := b.newExternalManifestsSubject(ctx, defaultNamespace, objectsByComponent{syntheticComponentKey: objects})
		return []subject{daisSubject}, err
	}
}

// generatePaddingObjects returns count small objects of kinds that operators commonly watch.
func generatePaddingObjects(namespace string, count int) []*unstructured.Unstructured {
	dataBody := jsonObject{"data": jsonObject{"key": strings.Repeat("data", 256)}}
	templates := []struct {
		apiVersion, kind string
		body             jsonObject
	}{
		{"v1", "ConfigMap", dataBody},
		{"v1", "Secret", dataBody},
		{"v1", "ServiceAccount", nil},
		{"v1", "Service", jsonObject{"spec": jsonObject{"clusterIP": "None"}}},
		{rbacV1, "Role", jsonObject{"rules": jsonArray{newPolicyRule("", "pods", "get")}}},
	}
	objects := make([]*unstructured.Unstructured, count)
	for i := range objects {
		template := templates[i%len(templates)]
		objects[i] = newObject(template.apiVersion, template.kind, namespace, fmt.Sprint("padding-", i), template.body)
	}
	return objects
}

func generateUnrelatedObjects() (objects []*unstructured.Unstructured) {
	for i := range 2000 {
		namespace := fmt.Sprint("tenant-", i)
		objects = append(append(objects, newNamespace(namespace)), generatePaddingObjects(namespace, 10)...)
	}
	return objects
}

func generateProjectNamespaces() (objects []*unstructured.Unstructured) {
	for i := range 1000 {
		objects = append(objects, newProjectNamespace(fmt.Sprint("project-", i)))
	}
	return objects
}

func generateUnrelatedCRDs() (objects []*unstructured.Unstructured) {
	for i := range 500 {
		objects = append(objects, newWidgetCRD(fmt.Sprintf("vendor-%d.example.com", i)))
	}
	return objects
}

func generateWidgets(count int) (objects []*unstructured.Unstructured) {
	for i := range count {
		objects = append(objects, newObject(syntheticAPIGroup+"/v1", "Widget", "default", fmt.Sprint("widget-", i), nil))
	}
	return objects
}

func newWidgetCRD(group string) *unstructured.Unstructured {
	return newObject("apiextensions.k8s.io/v1", crdKind, "", "widgets."+group, jsonObject{"spec": jsonObject{
		"group": group,
		"scope": "Namespaced",
		"names": jsonObject{"kind": "Widget", "plural": "widgets"},
		"versions": jsonArray{jsonObject{
			"name": "v1", "served": true, "storage": true,
			"schema": jsonObject{"openAPIV3Schema": jsonObject{"type": "object"}},
		}},
	}})
}
