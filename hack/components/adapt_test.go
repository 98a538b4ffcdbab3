package main

import (
	"os"
	"testing"

	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	widgetsCRD  = "widgets.example.com"
	widgetsFile = "crds/example.com_widgets.yaml"
)

var optInSelector = &metav1.LabelSelector{MatchLabels: map[string]string{"example.com/widget": "true"}}

// adaptTestData applies config to controller-gen's output for a synthetic controller.
func adaptTestData(t *testing.T, config generatorConfig) (map[string]metav1.Object, error) {
	t.Helper()
	stream, err := os.ReadFile("testdata/markers.yaml")
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	var output controllerGenOutput
	NewWithT(t).Expect(output.decodeStream(stream)).To(Succeed())
	return config.adaptManifests(output)
}

func TestOnlyWebhooksOnExternalKindsGetAnObjectSelector(t *testing.T) {
	g := NewWithT(t)
	webhooks := webhookConfig{Name: "widgets", Service: "hooks", Secret: "tls", OptIn: optInSelector}
	files, err := adaptTestData(t, generatorConfig{Webhooks: webhooks})
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(files).NotTo(HaveKey("generated/validating-webhooks.yaml"))
	g.Expect(files).To(HaveKeyWithValue("generated/mutating-webhooks.yaml", And(
		HaveField("ObjectMeta.Annotations", HaveKeyWithValue(injectCAAnnotation, "tls")),
		HaveField("Webhooks", HaveExactElements(
			HaveField("ObjectSelector", BeNil()),
			HaveField("ObjectSelector", optInSelector))),
		HaveField("Webhooks", HaveEach(HaveField("ClientConfig.Service",
			&admissionv1.ServiceReference{Namespace: applicationsNamespace, Name: "hooks", Path: new("/mutate")}))))))
}

func TestCRDsAreAdapted(t *testing.T) {
	g := NewWithT(t)
	files, err := adaptTestData(t, generatorConfig{
		CRDs: crdConfig{
			Converted:   []string{widgetsCRD},
			Optional:    map[string][]string{widgetsCRD: {"spec/*/items"}},
			ColumnPaths: map[string]map[string]string{widgetsCRD: {"URL": ".status.address"}},
		},
		Webhooks: webhookConfig{Service: "hooks", Secret: "tls", OptIn: optInSelector},
	})
	g.Expect(err).NotTo(HaveOccurred())
	widgets, ok := files[widgetsFile].(*crdManifest)
	g.Expect(ok).To(BeTrue())
	g.Expect(widgets.Annotations).To(HaveKeyWithValue(injectCAAnnotation, "tls"))
	g.Expect(widgets.Spec.Conversion.Webhook.ClientConfig.Service.Name).To(Equal("hooks"))
	g.Expect(widgets.Spec.Versions[0].AdditionalPrinterColumns).
		To(HaveExactElements(HaveField("JSONPath", ".status.address"), HaveField("JSONPath", ".status.ready")))
	spec := widgets.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"]
	g.Expect(spec.Required).To(ConsistOf("parts"))
	g.Expect(spec.Properties["parts"].Items.Schema.Required).To(BeEmpty())
}

func TestOmittedCRDsAndGroupsAreRemoved(t *testing.T) {
	g := NewWithT(t)
	files, err := adaptTestData(t, generatorConfig{
		CRDs:     crdConfig{Omit: []string{widgetsCRD}},
		Role:     roleConfig{OmitGroups: []string{"apps"}},
		Webhooks: webhookConfig{OptIn: optInSelector},
	})
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(files).NotTo(HaveKey(widgetsFile))
	g.Expect(files).To(HaveKeyWithValue("generated/role.yaml", HaveField("Rules",
		[]rbacv1.PolicyRule{{APIGroups: []string{"batch"}, Resources: []string{"jobs"}, Verbs: []string{"get"}}})))
}

func TestConfigThatDoesNotMatchTheReleaseIsRejected(t *testing.T) {
	for expectedMessage, config := range map[string]generatorConfig{
		"webhook pods.example.com would intercept all [pods]": {},
		"does not have: [missing.example.com]":                {CRDs: crdConfig{Converted: []string{"missing.example.com"}}},
	} {
		_, err := adaptTestData(t, config)
		NewWithT(t).Expect(err).To(MatchError(ContainSubstring(expectedMessage)))
	}
}
