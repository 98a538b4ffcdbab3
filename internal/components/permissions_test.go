package components

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

const mouseCRD = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: mice.example.test},
  spec: {group: example.test, scope: Namespaced, names: {kind: Mouse, plural: mice}, versions: [{name: v1, served: true, storage: true}]}}`

// loadTestComponent returns a component with a ConfigMap, one object of apiVersion and kind, and the optional crd and api condition.
func loadTestComponent(t *testing.T, apiVersion, kind, crd, apiCondition string) []Component {
	t.Helper()
	g := NewWithT(t)
	files := map[string]string{
		"kustomization.yaml": "resources: [config.yaml, object.yaml]",
		"config.yaml":        "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}",
		"object.yaml":        fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: a}}", apiVersion, kind),
	}
	if crd != "" {
		files["crds/crd.yaml"] = crd
	}
	if apiCondition != "" {
		files["component.yaml"] = fmt.Sprintf("variants: [{path: optional, when: [{api: %s}]}]", apiCondition)
		files["optional/kustomization.yaml"] = "{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, commonAnnotations: {a: b}}"
	}
	directory := t.TempDir()
	for name, content := range files {
		path := filepath.Join(directory, "ray", name)
		g.Expect(os.MkdirAll(filepath.Dir(path), 0o755)).To(Succeed())
		g.Expect(os.WriteFile(path, []byte(content), 0o600)).To(Succeed())
	}
	definitions, err := Load(directory, nil)
	g.Expect(err).NotTo(HaveOccurred())
	return slices.DeleteFunc(definitions, func(component Component) bool { return component.Key != "ray" })
}

func newGatewayMapper() meta.RESTMapper {
	version := schema.GroupVersion{Group: "gateway.networking.k8s.io", Version: "v1"}
	mapper := meta.NewDefaultRESTMapper([]schema.GroupVersion{version})
	plural, singular := version.WithResource("gateways"), version.WithResource("gateway")
	mapper.AddSpecific(version.WithKind("Gateway"), plural, singular, meta.RESTScopeNamespace)
	return mapper
}

func TestAllowDeployingResolvesResources(t *testing.T) {
	const gatewayVersion = "gateway.networking.k8s.io/v1"
	const gateways, constraints = "gateways.gateway.networking.k8s.io", "securitycontextconstraints.security.openshift.io"
	for _, test := range []struct {
		name, apiVersion, kind, crd, apiCondition, expectedResource string
		mapper                                                      meta.RESTMapper
	}{
		{name: "built-in kind", apiVersion: "networking.k8s.io/v1", kind: "Ingress", expectedResource: "ingresses.networking.k8s.io"},
		{name: "built-in plural kind", apiVersion: "v1", kind: "Endpoints", expectedResource: "endpoints"},
		{name: "component CRD", apiVersion: "example.test/v1", kind: "Mouse", crd: mouseCRD, expectedResource: "mice.example.test"},
		{name: "RESTMapper", apiVersion: gatewayVersion, kind: "Gateway", mapper: newGatewayMapper(), expectedResource: gateways},
		{name: "api condition", apiVersion: gatewayVersion, kind: "Gateway", apiCondition: gateways, expectedResource: gateways},
		{
			name: "api condition after a RESTMapper miss", apiVersion: "security.openshift.io/v1", kind: "SecurityContextConstraints",
			mapper: newGatewayMapper(), apiCondition: constraints, expectedResource: constraints,
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			permissions := Permissions{RESTMapper: test.mapper}
			definitions := loadTestComponent(t, test.apiVersion, test.kind, test.crd, test.apiCondition)
			NewWithT(t).Expect(permissions.AllowDeploying(definitions)).To(ConsistOf("configmaps", test.expectedResource))
		})
	}
}

func TestAllowDeployingUsesCRDsOfEarlierCalls(t *testing.T) {
	g := NewWithT(t)
	var permissions Permissions
	g.Expect(permissions.AllowDeploying(loadTestComponent(t, "v1", "Secret", mouseCRD, ""))).Error().NotTo(HaveOccurred())
	g.Expect(permissions.AllowDeploying(loadTestComponent(t, "example.test/v1", "Mouse", "", ""))).To(ContainElement("mice.example.test"))
}

func TestAllowDeployingReportsUnmappedKind(t *testing.T) {
	g := NewWithT(t)
	var permissions Permissions
	_, err := permissions.AllowDeploying(loadTestComponent(t, "config.openshift.io/v1", "Proxy", "", "clusterversions.config.openshift.io"))
	g.Expect(err).To(MatchError(And(ContainSubstring(`component "ray"`), ContainSubstring("kind Proxy.config.openshift.io"))))
	g.Expect(permissions.BuildRules()).To(ContainElement(HaveField("Resources", ContainElement("configmaps"))))
	g.Expect(permissions.BuildRules()).NotTo(ContainElement(HaveField("APIGroups", ContainElement("config.openshift.io"))))
}

// failingMapper simulates a discovery failure.
type failingMapper struct{ meta.RESTMapper }

var errDiscovery = errors.New("discovery failed")

func (failingMapper) RESTMapping(schema.GroupKind, ...string) (*meta.RESTMapping, error) {
	return nil, errDiscovery
}

func TestAllowDeployingReturnsDiscoveryError(t *testing.T) {
	permissions := Permissions{RESTMapper: failingMapper{}}
	_, err := permissions.AllowDeploying(loadTestComponent(t, "example.test/v1", "Widget", "", "widgets.example.test"))
	NewWithT(t).Expect(err).To(MatchError(errDiscovery))
}
