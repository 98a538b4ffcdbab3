package integration_test

import (
	"cmp"
	"os/exec"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/util/jsonpath"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/dais-platform/dais/tests/cluster/controlplane"
)

// parseObject parses the manifest, with ray as the component key and the spec's namespace as the default.
func (m manifest) parseObject() *unstructured.Unstructured {
	GinkgoHelper()
	obj := &unstructured.Unstructured{}
	Expect(yaml.Unmarshal([]byte(env.expandPlaceholders(string(m), "ray")), obj)).To(Succeed())
	if namespaced, err := adminClient.IsObjectNamespaced(obj); namespaced || err != nil {
		obj.SetNamespace(cmp.Or(obj.GetNamespace(), env.namespace))
	}
	return obj
}

// getLiveObject returns the manifest's object in the cluster, or nil.
func (m manifest) getLiveObject() *unstructured.Unstructured {
	GinkgoHelper()
	obj := m.parseObject()
	err := adminClient.Get(ctx, client.ObjectKeyFromObject(obj), obj)
	if apierrors.IsNotFound(err) || meta.IsNoMatchError(err) {
		return nil
	}
	Expect(err).NotTo(HaveOccurred())
	return obj
}

func (m manifest) isPresent() bool { return m.getLiveObject() != nil }

// getUID returns the live object's UID, or "" if the object does not exist.
func (m manifest) getUID() string { return m.newFieldReader("{.metadata.uid}")() }

// newFieldReader returns a function that reads a JSONPath template from the live object.
func (m manifest) newFieldReader(template string) func() string {
	return func() string {
		GinkgoHelper()
		obj := m.getLiveObject()
		if obj == nil {
			return ""
		}
		var text strings.Builder
		path := jsonpath.New("").AllowMissingKeys(true)
		Expect(path.Parse(template)).To(Succeed())
		Expect(path.Execute(&text, obj.Object)).To(Succeed())
		return text.String()
	}
}

// createObject creates the object with a field manager other than Dais's, and waits until a CRD is served.
func (m manifest) createObject(options ...client.CreateOption) {
	GinkgoHelper()
	Expect(client.IgnoreAlreadyExists(adminClient.Create(ctx, namespace.parseObject()))).To(Succeed())
	obj := m.parseObject()
	Expect(adminClient.Create(ctx, obj, options...)).To(Succeed())
	Expect(controlplane.WaitForCRDsServed(ctx, adminClient.RESTMapper(), obj)).To(Succeed())
}

// patchObject applies a JSON merge patch, or a JSON patch if it is a list, written in YAML.
func (m manifest) patchObject(patch string, options ...client.PatchOption) {
	GinkgoHelper()
	Expect(adminClient.Patch(ctx, m.parseObject(), parsePatch(patch), options...)).To(Succeed())
}

func (m manifest) deleteObject(options ...client.DeleteOption) {
	GinkgoHelper()
	Expect(adminClient.Delete(ctx, m.parseObject(), options...)).To(Succeed())
}

// watchObjects returns the changes, from now on, to the objects of the manifest's kind in its namespace.
func (m manifest) watchObjects(list client.ObjectList) <-chan watch.Event {
	GinkgoHelper()
	obj := m.getLiveObject()
	watcher, err := adminClient.Watch(ctx, list, &client.ListOptions{
		Namespace: obj.GetNamespace(), Raw: &metav1.ListOptions{ResourceVersion: obj.GetResourceVersion()},
	})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(watcher.Stop)
	return watcher.ResultChan()
}

func parsePatch(text string) client.Patch {
	GinkgoHelper()
	data, err := yaml.YAMLToJSON([]byte(text))
	Expect(err).NotTo(HaveOccurred())
	if data[0] == '[' {
		return client.RawPatch(types.JSONPatchType, data)
	}
	return client.RawPatch(types.MergePatchType, data)
}

func getUIDs(manifests ...manifest) []string {
	var uids []string
	for _, m := range manifests {
		uids = append(uids, m.getUID())
	}
	return uids
}

func waitForDeletion(manifests ...manifest) {
	GinkgoHelper()
	Eventually(func() []string { return getUIDs(manifests...) }).Should(HaveEach(BeEmpty()))
}

// listPodNames returns the names of the pods with the app label.
func listPodNames(app string) []string {
	GinkgoHelper()
	var list corev1.PodList
	Expect(adminClient.List(ctx, &list, client.InNamespace(env.namespace), client.MatchingLabels{"app": app})).To(Succeed())
	var names []string
	for _, pod := range list.Items {
		names = append(names, pod.Name)
	}
	return slices.Sorted(slices.Values(names))
}

// listEventNotes returns the notes of the Events about an object.
func (m manifest) listEventNotes() []string {
	GinkgoHelper()
	var list eventsv1.EventList
	Expect(adminClient.List(ctx, &list, client.MatchingFields{"regarding.uid": m.getUID()})).To(Succeed())
	var notes []string
	for _, event := range list.Items {
		notes = append(notes, event.Note)
	}
	return notes
}

func marshalYAML(value any) string {
	GinkgoHelper()
	data, err := yaml.Marshal(value)
	Expect(err).NotTo(HaveOccurred())
	return string(data)
}

// runKubectl runs kubectl and returns its combined stdout and stderr.
func runKubectl(arguments ...string) string {
	arguments = append(arguments, "--kubeconfig", controlPlane.Kubeconfig, "--cache-dir", GinkgoT().TempDir())
	output, _ := exec.CommandContext(ctx, controlPlane.Kubectl, arguments...).CombinedOutput()
	return string(output)
}
