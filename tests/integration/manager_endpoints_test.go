package integration_test

import (
	"crypto/tls"
	"fmt"
	"io"
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/dais-platform/dais/tests/cluster/process"
)

// fetchURL returns the status code and the body, or the error.
func fetchURL(url, token string) string {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	Expect(err).NotTo(HaveOccurred())
	request.Header.Set("Authorization", "Bearer "+token)
	// The metrics server's certificate is self-signed.
	transport := &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}, DisableKeepAlives: true}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return fmt.Sprintf("%d %s", response.StatusCode, body)
}

var _ = Describe("The manager", func() {
	It("is ready only once it can read its Kinds, and serves metrics only to authorized callers", func() {
		ports, err := process.FindFreePorts(2)
		Expect(err).NotTo(HaveOccurred())
		options := env.getOperatorOptions()
		options.ProbeAddress, options.MetricsAddress = fmt.Sprint("127.0.0.1:", ports[0]), fmt.Sprint("127.0.0.1:", ports[1])
		env.rejectRequests(http.MethodGet, "/v1/rays", http.StatusForbidden)
		env.stopOperator = env.runOperator(options)
		probesURL, metricsURL := "http://"+options.ProbeAddress, "https://"+options.MetricsAddress+"/metrics"
		Eventually(fetchURL).WithArguments(probesURL+"/healthz", "").Should(HavePrefix("200"))
		Consistently(fetchURL).WithArguments(probesURL+"/readyz", "").Should(HavePrefix("500"))
		env.injectFault(nil)
		Eventually(fetchURL).WithArguments(probesURL+"/readyz", "").Should(HavePrefix("200"))

		createToken := func(name string) string {
			serviceAccount.replaceText("KEY", name).createObject()
			token := &authenticationv1.TokenRequest{}
			Expect(adminClient.SubResource("token").Create(ctx, &corev1.ServiceAccount{Namespace: env.namespace, Name: name}, token)).To(Succeed())
			return token.Status.Token
		}
		clusterRoleBinding.replaceText("ClusterRole, name: KEY-NS", "ClusterRole, name: dais-metrics-reader").
			replaceText("name: KEY}", "name: scraper, namespace: NS}").createObject()
		Eventually(fetchURL).WithArguments(metricsURL, "").Should(HavePrefix("401"))
		Expect(fetchURL(metricsURL, "no-token")).To(HavePrefix("401"))
		Eventually(fetchURL).WithArguments(metricsURL, createToken("scraper")).
			Should(SatisfyAll(HavePrefix("200"), ContainSubstring(`controller="ray"`)))
		unauthorizedToken := createToken("nobody")
		Consistently(fetchURL).WithArguments(metricsURL, unauthorizedToken).Should(Equal("403 Forbidden\n"))

		By("denying access while the SubjectAccessReview fails")
		env.rejectRequests(http.MethodPost, "/subjectaccessreviews", http.StatusServiceUnavailable)
		Expect(fetchURL(metricsURL, unauthorizedToken)).To(Equal("500 Internal Server Error\n"))
	})
})
