package manifests_test

import (
	"encoding/json"
	"strings"
	"testing"
	"text/template"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	"github.com/dais-platform/dais/manifests"
	"github.com/dais-platform/dais/pkg/render"
	"github.com/dais-platform/dais/pkg/source"
)

const sccAPI = "securitycontextconstraints.security.openshift.io"

// renderObjectsOfKind renders the component with the given key, and returns its objects of one kind by name.
func renderObjectsOfKind(g Gomega, key, kind string, clusterInfo render.ClusterInfo) map[string]*unstructured.Unstructured {
	spec := &commonv1.ComponentSpec{ApplicationsNamespace: "apps"}
	result, err := render.NewRenderer(source.Load(manifests.FS, key, nil)).Render(render.Input{Spec: spec}, clusterInfo)
	g.Expect(err).NotTo(HaveOccurred())
	objects := map[string]*unstructured.Unstructured{}
	for _, o := range result.Objects {
		if o.Kind == kind {
			objects[o.Name] = o.Content
		}
	}
	g.Expect(objects).NotTo(BeEmpty(), kind)
	return objects
}

func marshalJSON(g Gomega, value any) string {
	text, err := json.Marshal(value)
	g.Expect(err).NotTo(HaveOccurred())
	return string(text)
}

func TestServingRuntimes(t *testing.T) {
	g := NewWithT(t)
	openShift := render.ClusterInfo{ServedAPIs: sets.New(sccAPI)}
	policy := marshalJSON(g, renderObjectsOfKind(g, "kserve", "ValidatingAdmissionPolicy", openShift)["kserve-model"])
	for name, servingRuntime := range renderObjectsOfKind(g, "kserve", "ClusterServingRuntime", openShift) {
		var pod corev1.Pod
		g.Expect(runtime.DefaultUnstructuredConverter.FromUnstructured(servingRuntime.Object, &pod)).To(Succeed())
		container := pod.Spec.Containers[0]
		g.Expect(container.Resources.Limits).To(And(HaveKey(corev1.ResourceCPU), HaveKey(corev1.ResourceMemory)), name)
		g.Expect(container.SecurityContext.RunAsUser).To(BeNil(), name)
		g.Expect(policy).To(ContainSubstring("'%s': '%s'", name, container.Image))
		if strings.Contains(container.Image, "vllm") || strings.Contains(container.Image, "huggingface") {
			g.Expect(container.Env).To(ContainElements(HaveField("Name", "HOME"), HaveField("Name", "USER")), name)
		}
	}
}

func TestMPIRuntimesAreOmittedOnOpenShift(t *testing.T) {
	g := NewWithT(t)
	g.Expect(renderObjectsOfKind(g, "trainer", "ClusterTrainingRuntime", render.ClusterInfo{})).To(HaveLen(8))
	g.Expect(renderObjectsOfKind(g, "trainer", "ClusterTrainingRuntime", render.ClusterInfo{ServedAPIs: sets.New(sccAPI)})).
		To(And(HaveLen(6), Not(HaveKey("deepspeed-distributed")), Not(HaveKey("mlx-distributed"))))
}

func TestKServeDomainTemplate(t *testing.T) {
	g := NewWithT(t)
	configMap := renderObjectsOfKind(g, "kserve", "ConfigMap", render.ClusterInfo{})["inferenceservice-config"]
	data, _, err := unstructured.NestedStringMap(configMap.Object, "data")
	g.Expect(err).NotTo(HaveOccurred())
	for key, value := range data {
		g.Expect(json.Valid([]byte(value))).To(BeTrue(), key)
	}
	var ingress map[string]any
	g.Expect(json.Unmarshal([]byte(data["ingress"]), &ingress)).To(Succeed())
	text, _ := ingress["domainTemplate"].(string)
	domainTemplate, err := template.New("").Parse(text)
	g.Expect(err).NotTo(HaveOccurred())

	for _, test := range []struct{ name, label, expectedHost string }{
		{"iris", "component", "iris-predictor.team.svc"},
		{"iris-transformer", "serving.kserve.io/inferenceservice", "iris-transformer.team.svc"},
		{"graph", "serving.kserve.io/inferencegraph", "graph.team.svc"},
	} {
		var host strings.Builder
		values := map[string]any{"Name": test.name, "Namespace": "team", "Labels": map[string]string{test.label: "value"}}
		g.Expect(domainTemplate.Execute(&host, values)).To(Succeed())
		g.Expect(host.String()).To(Equal(test.expectedHost))
	}
}

func TestStorageInitializerProxy(t *testing.T) {
	const proxyURL = "http://proxy.test:3128"
	for name, test := range map[string]struct {
		proxy         commonv1.Proxy
		expectedNames []string
	}{
		"no proxy":    {},
		"HTTP":        {commonv1.Proxy{HTTPProxy: proxyURL}, []string{"http_proxy", "no_proxy"}},
		"HTTPS":       {commonv1.Proxy{HTTPSProxy: proxyURL}, []string{"https_proxy", "no_proxy"}},
		"both":        {commonv1.Proxy{HTTPProxy: proxyURL, HTTPSProxy: proxyURL}, []string{"http_proxy", "https_proxy", "no_proxy"}},
		"credentials": {proxy: commonv1.Proxy{HTTPSProxy: "http://user:password@proxy.test:3128"}},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			storageContainer := renderObjectsOfKind(g, "kserve", "ClusterStorageContainer", render.ClusterInfo{DefaultProxy: test.proxy})["default"]
			var decoded struct {
				Spec struct {
					Container corev1.Container `json:"container"`
				} `json:"spec"`
			}
			g.Expect(runtime.DefaultUnstructuredConverter.FromUnstructured(storageContainer.Object, &decoded)).To(Succeed())
			var names []string
			for _, variable := range decoded.Spec.Container.Env {
				names = append(names, variable.Name)
			}
			g.Expect(names).To(ConsistOf(append(test.expectedNames, "HF_HOME")))
		})
	}
}
