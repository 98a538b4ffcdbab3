package integration_test

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/dais-platform/dais/pkg/certificate"
)

const servingSecret manifest = `
apiVersion: v1
kind: Secret
type: kubernetes.io/tls
metadata: {name: KEY-tls, annotations: {dais.dev/serving-certificate-for: KEY}}`

// issueCertificates returns a serving certificate for the Service, signed by authority or, if that is empty, by a new CA.
func issueCertificates(authority certificate.KeyPair, serviceName, serviceNamespace string, now time.Time) certificate.Set {
	GinkgoHelper()
	certificates, _, err := certificate.Renew(certificate.Set{Authority: authority}, serviceName, serviceNamespace, now)
	Expect(err).NotTo(HaveOccurred())
	return certificates
}

func issueRayCertificates(now time.Time) certificate.Set {
	GinkgoHelper()
	return issueCertificates(certificate.KeyPair{}, "ray", env.namespace, now)
}

func decodeBase64(text string) []byte {
	GinkgoHelper()
	secretData, err := base64.StdEncoding.DecodeString(text)
	Expect(err).NotTo(HaveOccurred())
	return secretData
}

var _ = Describe("A serving certificate", func() {
	manifests := []manifest{
		configMap, servingSecret, deployment.replaceText("emptyDir: {}", "secret: {secretName: KEY-tls}"),
		webhook.replaceText("labels: {tier: a}", "annotations: {dais.dev/inject-ca-from: KEY-tls}"),
	}
	verifyCertificate := func() error {
		pair, err := tls.X509KeyPair(decodeBase64(servingSecret.newFieldReader(`{.data.tls\.crt}`)()),
			decodeBase64(servingSecret.newFieldReader(`{.data.tls\.key}`)()))
		if err != nil {
			return err
		}
		roots := x509.NewCertPool()
		roots.AppendCertsFromPEM(decodeBase64(webhook.newFieldReader("{..caBundle}")()))
		_, err = pair.Leaf.Verify(x509.VerifyOptions{
			Roots: roots, DNSName: "ray." + env.namespace + ".svc", CurrentTime: time.Now().AddDate(0, 6, 0),
		})
		return err
	}

	It("is issued, injected, repaired and preserved across a restart", func() {
		env.installRay(manifests...)
		Expect(verifyCertificate()).To(Succeed())
		secretData := servingSecret.newFieldReader("{.data}")()
		servingSecret.patchObject(`{data: {tls.key: Y29ycnVwdA==, ca.key: null}}`)
		Eventually(servingSecret.newFieldReader("{.data}")).Should(Equal(secretData))
		env.waitForIdle()
		listRequests := env.recordRequests()
		env.startOperator()
		env.waitForIdle()
		Expect(filterWrites(listRequests())).To(BeEmpty())
	})

	It("gets a new CA when its Secret is deleted", func() {
		env.installRay(manifests...)
		getCAKey := servingSecret.newFieldReader(`{.data.ca\.key}`)
		for range 2 {
			env.waitForIdle()
			compromisedKey, podNames := getCAKey(), listPodNames("ray")
			servingSecret.deleteObject()
			Eventually(getCAKey).ShouldNot(BeElementOf("", compromisedKey))
			Eventually(verifyCertificate).Should(Succeed())
			Expect(listPodNames("ray")).NotTo(Equal(podNames))
			env.waitForReady()
		}
	})

	It("is renewed before it expires, under the same CA", func() {
		env.installRay(manifests...)
		env.stopOperator()
		expiringCertificates, podNames := issueRayCertificates(time.Now().AddDate(0, -11, 0)), listPodNames("ray")
		servingSecret.patchObject(marshalYAML(map[string]map[string][]byte{"data": expiringCertificates.ToSecretData()}))
		env.startOperator()
		Eventually(func() []byte { return decodeBase64(webhook.newFieldReader("{..caBundle}")()) }).
			Should(Equal(expiringCertificates.Authority.Certificate))
		Expect(verifyCertificate()).To(Succeed())
		Expect(listPodNames("ray")).NotTo(Equal(podNames))
	})
})
