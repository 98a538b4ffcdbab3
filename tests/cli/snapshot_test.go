package cli_test

import (
	"maps"
	"reflect"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/dais-platform/dais/pkg/object"
)

// snapshot maps object names, in the format that the commands print, to objects.
type snapshot map[string]*unstructured.Unstructured

// takeSnapshot lists every object of any kind that has the component label, and the applications namespace.
func takeSnapshot() snapshot {
	GinkgoHelper()
	config := rest.CopyConfig(controlPlane.Config)
	config.WarningHandlerWithContext = rest.NoWarnings{}
	client, objects := dynamic.NewForConfigOrDie(config), snapshot{}
	// Discovery returns a partial result and an error while a CRD is being deleted.
	resourceLists, _ := discovery.NewDiscoveryClientForConfigOrDie(controlPlane.Config).ServerPreferredResources()
	resourceLists = discovery.FilteredBy(discovery.SupportsAllVerbs{Verbs: []string{"list", "patch"}}, resourceLists)
	resources, err := discovery.GroupVersionResources(resourceLists)
	Expect(err).NotTo(HaveOccurred())
	for resource := range resources {
		selector := object.ComponentLabel
		switch resource.Resource {
		case "namespaces":
			selector = "kubernetes.io/metadata.name=dais-platform"
		case "endpoints", "endpointslices": // A Service's labels are copied to these.
			continue
		}
		list, err := client.Resource(resource).List(ctx, metav1.ListOptions{LabelSelector: selector})
		if apierrors.IsNotFound(err) {
			continue
		}
		Expect(err).NotTo(HaveOccurred())
		for _, item := range list.Items {
			objects[object.NewRef(&item).String()] = &item
		}
	}
	return objects
}

// listEventsSince returns one event for each difference between the snapshots before and s.
func (s snapshot) listEventsSince(before snapshot) (events []string) {
	for name, previous := range before {
		current := s[name]
		templatePath := object.GetPodTemplatePath(previous.GroupVersionKind().GroupKind())
		switch {
		case current == nil:
			events = append(events, "Delete "+name)
			continue
		case current.GetUID() != previous.GetUID():
			events = append(events, "Recreate "+name)
		case !reflect.DeepEqual(stripServerFields(previous), stripServerFields(current)):
			events = append(events, "Change "+name)
		}
		if templatePath == nil {
			continue
		}
		previousTemplate := object.Get[object.Fields](previous.Object, templatePath...)
		currentTemplate := object.Get[object.Fields](current.Object, templatePath...)
		if current.GetUID() != previous.GetUID() || !reflect.DeepEqual(previousTemplate, currentTemplate) {
			events = append(events, "Restart "+name)
		}
	}
	for name := range s {
		if before[name] == nil {
			events = append(events, "Create "+name)
		}
	}
	return events
}

func stripServerFields(item *unstructured.Unstructured) object.Fields {
	fields := maps.Clone(item.Object)
	fields["status"], fields["metadata"] = nil, []any{item.GetLabels(), item.GetOwnerReferences()}
	return fields
}
