package render

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/dais-platform/dais/pkg/object"
)

// admissionsEnforcerAnnotation stops AKS from rewriting the namespaceSelector of each webhook, which Dais would repair forever.
const admissionsEnforcerAnnotation = "admissions.enforcer/disabled"

// configureWebhooks sets admissionsEnforcerAnnotation, and excludes namespace from each webhook that could block its own
// backend: one on built-in kinds whose objectSelector does not rule out the component's objects and pods.
func configureWebhooks(objects []object.Object, namespace string) {
	customGroups := sets.New[string]()
	for kind := range object.IndexCRDsByKind(objects) {
		customGroups.Insert(kind.Group)
	}
	hasBuiltInGroup := func(rule object.Fields) bool {
		return slices.ContainsFunc(object.Get[[]any](rule, "apiGroups"), func(item any) bool {
			group, _ := item.(string)
			// A CRD's group can also end in .k8s.io.
			return !strings.Contains(group, ".") || strings.HasSuffix(group, ".k8s.io") && !customGroups.Has(group)
		})
	}
	for _, o := range objects {
		if o.GroupKind != object.MutatingWebhook && o.GroupKind != object.ValidatingWebhook {
			continue
		}
		object.EnsureMap(o.Content.Object, "metadata", "annotations")[admissionsEnforcerAnnotation] = "true"
		for _, webhook := range object.GetItems(o.Content.Object, "webhooks") {
			if slices.ContainsFunc(object.GetItems(webhook, "rules"), hasBuiltInGroup) && canSelectObjects(webhook, objects) {
				object.Append(object.EnsureMap(webhook, "namespaceSelector"), "matchExpressions",
					object.Fields{"key": corev1.LabelMetadataName, "operator": "NotIn", "values": []any{namespace}})
			}
		}
	}
}

// canSelectObjects reports whether the objectSelector of webhook is invalid, or matches an unlabelled object, one of objects
// or one of their pods.
func canSelectObjects(webhook object.Fields, objects []object.Object) bool {
	var labelSelector metav1.LabelSelector
	err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Get[object.Fields](webhook, "objectSelector"), &labelSelector)
	if err != nil {
		return true
	}
	selector, err := metav1.LabelSelectorAsSelector(&labelSelector)
	if err != nil || selector.Matches(labels.Set{}) {
		return true
	}
	return slices.ContainsFunc(objects, func(o object.Object) bool {
		// For an object without a pod template, the path is that of its own labels.
		podLabelsPath := slices.Concat(object.GetPodTemplatePath(o.GroupKind), []string{"metadata", "labels"})
		podLabels, _, _ := unstructured.NestedStringMap(o.Content.Object, podLabelsPath...)
		return selector.Matches(labels.Set(o.Content.GetLabels())) || selector.Matches(labels.Set(podLabels))
	})
}

// getClientConfigs returns the nodes of o that have the service and caBundle fields with which the API server calls a backend.
func getClientConfigs(o object.Object) []object.Fields {
	var configs []object.Fields
	switch o.GroupKind {
	case object.MutatingWebhook, object.ValidatingWebhook:
		for _, webhook := range object.GetItems(o.Content.Object, "webhooks") {
			configs = append(configs, object.Get[object.Fields](webhook, "clientConfig"))
		}
	case object.CRD:
		configs = append(configs, object.Get[object.Fields](o.Content.Object, "spec", "conversion", "webhook", "clientConfig"))
	case object.APIService:
		configs = append(configs, object.Get[object.Fields](o.Content.Object, "spec"))
	}
	return slices.DeleteFunc(configs, func(config object.Fields) bool { return config == nil })
}
