package integration_test

import (
	"fmt"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/dais-platform/dais/pkg/conditions"
)

var _ = Describe("The trusted CA bundle", func() {
	It("adds the admin's CA to the public ones, and rolls the pods when that CA rotates", func() {
		env.writeManifests("ray", "", listBaseManifests()...)
		env.startOperator()
		env.applySpec(`trustedCABundle: {configMapName: corporate}, ` + rayManaged)
		env.waitForNotReady(conditions.ObjectMissing, "spec.trustedCABundle", "ConfigMap NS/corporate")
		sourceConfigMap := unusedConfigMap.replaceText("KEY-extra", "corporate")
		getMergedBundle := unusedConfigMap.replaceText("KEY-extra", "dais-ray-trusted-ca").newFieldReader(`{.data.ca-bundle\.crt}`)
		sourceConfigMap.createObject()
		var podNames []string
		for range 2 {
			certificates := issueRayCertificates(time.Now())
			sourceConfigMap.patchObject(fmt.Sprintf(`{data: {ca-bundle.crt: %q}}`,
				string(certificates.Authority.Certificate)+string(certificates.Authority.Key)))
			Eventually(getMergedBundle).Should(HavePrefix(string(certificates.Authority.Certificate)))
			Eventually(listPodNames).WithArguments("ray").Should(SatisfyAll(HaveLen(1), Not(Equal(podNames))))
			env.waitForReady()
			podNames = listPodNames("ray")
		}
		Expect(strings.Count(getMergedBundle(), "BEGIN CERTIFICATE")).To(BeNumerically(">", 100))
		Expect(getMergedBundle()).NotTo(ContainSubstring("PRIVATE"))
	})

	It("is the one that OpenShift injects, if OpenShift's API is served", func() {
		env.installRay(listBaseManifests()...)
		// A stub with the real CRD's names: a cluster-scoped SecurityContextConstraints in security.openshift.io/v1.
		sccCRD := widgetCRD.replaceText("widgets", "securitycontextconstraints").replaceText("KEY.NS.test", "security.openshift.io").
			replaceText("Widget", "SecurityContextConstraints").replaceText("Namespaced", "Cluster")
		sccCRD.createObject()
		DeferCleanup(func() { sccCRD.deleteObject(); waitForDeletion(sccCRD) })
		injectedConfigMap := unusedConfigMap.replaceText("KEY-extra", "dais-ray-openshift-ca")
		Eventually(injectedConfigMap.newFieldReader(`{.metadata.labels.config\.openshift\.io/inject-trusted-cabundle}`)).Should(Equal("true"))

		By("being Ready without a bundle, which MicroShift never injects")
		env.waitForIdle()
		Expect(isReady()).To(BeTrue())
		Expect(marshalYAML(deployment.getLiveObject())).NotTo(ContainSubstring("SSL_CERT_FILE"))

		By("using the bundle once it is injected")
		caCertificate := string(issueRayCertificates(time.Now()).Authority.Certificate)
		injectedConfigMap.patchObject(fmt.Sprintf(`{data: {ca-bundle.crt: %q}}`, caCertificate))
		Eventually(unusedConfigMap.replaceText("KEY-extra", "dais-ray-trusted-ca").newFieldReader(`{.data.ca-bundle\.crt}`)).
			Should(Equal(caCertificate))
		Eventually(deployment.newFieldReader(`{..env[?(@.name=="SSL_CERT_FILE")].value}`)).Should(Equal("/etc/dais/ca/ca-bundle.crt"))
	})
})
