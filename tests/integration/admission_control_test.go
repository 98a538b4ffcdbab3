package integration_test

import (
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/dais-platform/dais/pkg/conditions"
)

func listRayWarnings() []string { return getCluster().Status.Components["ray"].Warnings }

var _ = Describe("Admission control", func() {
	It("is named when it denies an object, which is applied once the policy is deleted", func() {
		deletePolicy := denyRequests("services", "CREATE", "'no services'")
		env.writeManifests("ray", "", listBaseManifests()...)
		env.startOperator()
		env.applySpec(rayManaged)
		env.waitForNotReady(conditions.ObjectRejected, "Service NS/ray", "deny-NS", "no services")
		deletePolicy()
		env.waitForReady()
	})

	It("is named when it denies a Secret, without the values that its message contains", func() {
		denyRequests("secrets", "CREATE", "'the token is ' + object.data.token")
		env.writeManifests("ray", "", secret)
		env.startOperator()
		env.applySpec(rayManaged)
		env.waitForNotReady(conditions.ObjectRejected, "Secret NS/ray", "ValidatingAdmissionPolicy 'deny-NS'")
		Expect(marshalYAML(rayCR.getLiveObject()) + marshalYAML(rayCR.listEventNotes())).NotTo(ContainSubstring("aHVudGVyMg"))
	})

	It("leaves a component Ready when it denies an optional object, and states the consequence", func() {
		denyRequests("services", "CREATE", "'no services'")
		env.installRay(configMap, service.replaceText("metadata: {", "metadata: {annotations: {dais.dev/optional: ray has no address}, "))
		Expect(listRayWarnings()).To(ConsistOf(SatisfyAll(ContainSubstring("ValidatingAdmissionPolicy"), HaveSuffix("so ray has no address"))))
		env.waitForIdle()
	})

	It("causes no deletion with a message about an immutable field", func() {
		env.installRay(configMap, deployment)
		originalUID := deployment.getUID()
		denyRequests("deployments", "UPDATE", "'the image field is immutable'")
		env.upgradeRay("v2", configMap, deployment.replaceText("KEY:1", "KEY:2"))
		env.waitForNotReady(conditions.ObjectRejected, "deny-NS", "is immutable")
		Expect(deployment.getUID()).To(Equal(originalUID))
	})

	// expectOnlyDryRuns waits for two checks of the mutation, and expects no write in between.
	expectOnlyDryRuns := func() {
		GinkgoHelper()
		listRequests := env.recordRequests()
		Eventually(func() []string {
			return slices.DeleteFunc(listRequests(), func(request string) bool { return !strings.Contains(request, "dryRun") })
		}).Should(HaveLen(2))
		Expect(filterObjectWrites(listRequests())).To(BeEmpty())
	}

	It("makes a component unready by scaling it to zero, until the policy is deleted", func() {
		deletePolicy := mutateDeployments(scaleToZeroPatch)
		env.writeManifests("ray", "", configMap, deployment)
		env.startOperator()
		env.applySpec(rayManaged)
		env.waitForNotReady(conditions.FieldMutated, "Deployment NS/ray has no pods", ".spec.replicas")
		expectOnlyDryRuns()
		deletePolicy()
		env.waitForReady()
		Expect(listPodNames("ray")).To(HaveLen(1))
	})

	It("is reported when it changes an image, which is restored after a restart once the policy is deleted", func() {
		deletePolicy := mutateDeployments(`[{"op": "replace", "path": "` + containerPath + `/image", "value": "mirror.test/ray:1"}]`)
		env.installRay(configMap, deployment)
		Expect(listRayWarnings()).To(ConsistOf(ContainSubstring(".spec.template.spec.containers[0].image")))
		expectOnlyDryRuns()
		env.stopOperator()
		deletePolicy()
		env.startOperator()
		Eventually(deployment.newFieldReader("{..containers[0].image}")).Should(Equal("example.test/ray:1"))
		Eventually(listRayWarnings).Should(BeEmpty())
	})
})
