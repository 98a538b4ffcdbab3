package render_test

import (
	"encoding/base64"
	"testing"

	. "github.com/onsi/gomega"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/render"
)

func TestRedactedProxyRendersLikeTheOriginal(t *testing.T) {
	g := NewWithT(t)
	for url, expected := range map[string]string{
		"http://user:pw@p:1":       "http://redacted@p:1",
		"socks5://token@p":         "socks5://redacted@p",
		"http://a@b.test:p/#@\n@p": "http://redacted@p",
		"user:p://w@p:1":           "redacted@p:1",
	} {
		original, input := commonv1.Proxy{HTTPProxy: "http://plain", HTTPSProxy: url}, parseInput(t, "")
		input.Spec.Proxy = render.RedactProxy(&original)
		g.Expect(input.Spec.Proxy).To(Equal(&commonv1.Proxy{HTTPProxy: "http://plain", HTTPSProxy: expected}))

		result, err := newRenderer(newFiles()).Render(input, render.ClusterInfo{UnredactedProxy: original})
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(marshalByKind(t, result.Objects)["Secret"]).To(ContainSubstring(base64.StdEncoding.EncodeToString([]byte(url))))

		otherHost := render.ClusterInfo{UnredactedProxy: commonv1.Proxy{HTTPSProxy: url + "0"}}
		g.Expect(newRenderer(newFiles()).Render(input, otherHost)).Error().To(HaveField("Reason", conditions.ObjectMissing))
	}
}

func TestProxySecretIsReferencedAndNotCopied(t *testing.T) {
	g := NewWithT(t)
	info := render.ClusterInfo{SecretDigests: map[string]string{"login": "1"}}
	rendered := renderWithInfo(t, newFiles(), "proxy: {secretName: login}", info)
	g.Expect(rendered).NotTo(HaveKey("Secret"))
	g.Expect(rendered["Deployment"]).To(SatisfyAll(ContainSubstring(`"NO_PROXY"`), ContainSubstring("dais.dev/secrets-digest"),
		ContainSubstring(`{"name":"https_proxy","valueFrom":{"secretKeyRef":{"key":"HTTPS_PROXY","name":"login","optional":true}}}`)))
	g.Expect(renderFiles(t, newFiles(), parseInput(t, `proxy: {secretName: login, httpProxy: "http://p"}`))).Error().
		To(HaveField("Reason", conditions.InvalidSpec))
}
