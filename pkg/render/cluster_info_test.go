package render_test

import (
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/util/sets"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/render"
	"github.com/dais-platform/dais/pkg/source"
)

const sccAPI = "securitycontextconstraints.security.openshift.io"

func TestGetRequirements(t *testing.T) {
	g := NewWithT(t)
	g.Expect(newRenderer(newFiles()).GetRequirements(parseInput(t, ""), render.ClusterInfo{})).To(BeZero())

	renderer := newRenderer(newFiles("objects.yaml", `
{apiVersion: v1, kind: ConfigMap, metadata: {name: a, annotations: {dais.dev/per-project: "true"}}}
---
{apiVersion: v1, kind: Secret, metadata: {name: tls, annotations: {dais.dev/serving-certificate-for: webhook}}}`))
	input := parseInput(t, "trustedCABundle: {configMapName: ca, key: roots}")
	openShiftBundleRef, trustedBundleRef := render.GetCABundleRefs(source.Load(newFiles(), "app", nil), input, sets.New(sccAPI))
	g.Expect(openShiftBundleRef).To(Equal(&render.ConfigMapKeyRef{Namespace: "apps", Name: "dais-app-openshift-ca", Key: "ca-bundle.crt"}))
	g.Expect(trustedBundleRef).To(Equal(&render.ConfigMapKeyRef{Namespace: "apps", Name: "ca", Key: "roots"}))
	g.Expect(renderer.GetRequirements(input, render.ClusterInfo{})).To(Equal(render.Requirements{
		Projects:     true,
		Certificates: []render.CertificateRequest{{Namespace: "apps", SecretName: "tls", ServiceName: "webhook"}},
	}))
	g.Expect(renderer.Render(input, render.ClusterInfo{TrustedCABundle: "not PEM"})).Error().
		To(HaveField("Reason", conditions.ObjectMissing))
}

func TestDefaultProxyAppliesOnlyIfTheSpecHasNone(t *testing.T) {
	g := NewWithT(t)
	renderer, input := newRenderer(newFiles()), parseInput(t, "")
	renderDeployment := func() string {
		result, err := renderer.Render(input, render.ClusterInfo{DefaultProxy: commonv1.Proxy{HTTPProxy: "http://default.test"}})
		g.Expect(err).NotTo(HaveOccurred())
		return marshalByKind(t, result.Objects)["Deployment"]
	}
	g.Expect(renderDeployment()).To(ContainSubstring("default.test"))
	input.Spec.Proxy = &commonv1.Proxy{}
	g.Expect(renderDeployment()).NotTo(ContainSubstring("PROXY"))
	input.Spec.Proxy.HTTPProxy = "http://spec.test"
	g.Expect(renderDeployment()).To(ContainSubstring("spec.test"), "the cache key must not alias the spec")
}
