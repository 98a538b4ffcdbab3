package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/tests/cluster/controlplane"
)

// No Service on this control plane has endpoints, so the conversion webhook is always down.
var _ = Describe("A CRD with a conversion webhook", func() {
	convertedCRD := widgetCRD.replaceText("name: v1", "name: v2").replaceText("  versions:", `  conversion:
    strategy: Webhook
    webhook: {conversionReviewVersions: [v1], clientConfig: {service: {name: KEY, namespace: NS}}}
  versions:`) + manifest(widgetVersionV1).replaceText("storage: true", "storage: false")

	It("does not delay its backend when it is adopted with an object in an older version", func() {
		widgetCRD.createObject()
		userWidget.createObject()
		DeferCleanup(func() { widgetCRD.patchObject(`{spec: {conversion: {strategy: None, webhook: null}}}`) })
		setPodState("ray", controlplane.CrashLoopBackOff)
		env.writeManifests("ray", "", configMap, deployment, convertedCRD, shippedWidget.replaceText("test/v1", "test/v2"))
		env.startOperator()
		env.applySpec(buildRaySpec("adoptExisting: true"))
		env.waitForNotReady(conditions.CrashLoop, "Deployment NS/ray")
	})

	It("no longer references the webhook after a removal, and does again after a reinstall", func() {
		getConversion := widgetCRD.newFieldReader("{.spec.conversion.strategy} {.spec.versions[*].served}")
		env.installRay(configMap, deployment, convertedCRD)
		env.applySpec(rayRemoved)
		waitForDeletion(rayCR)
		Expect(getConversion()).To(Equal("None true false"))
		env.applySpec(rayManaged)
		env.waitForReady()
		Expect(getConversion()).To(Equal("Webhook true true"))
	})
})
