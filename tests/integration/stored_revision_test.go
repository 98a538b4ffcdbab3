package integration_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/tests/cluster/controlplane"
)

const revisionSecret manifest = `{apiVersion: v1, kind: Secret, metadata: {name: dais-revision-ray, namespace: dais-system}}`

var _ = Describe("The last Ready revision", func() {
	oldManifests := []manifest{configMap, deployment, servingSecret, widgetCRD}
	newConfigMap := configMap.replaceText("info", "warn")

	DescribeTable("is repaired, and its certificate renewed, after a restart", func(blockChange func()) {
		env.writeManifests("jobset", "version: v1", configMap, deployment)
		env.writeManifests("ray", "{version: v1, dependsOn: [jobset]}", oldManifests...)
		env.startOperator()
		env.applySpec(rayManaged)
		env.waitForReady()
		blockChange()

		env.stopOperator()
		expiring := issueRayCertificates(time.Now().AddDate(0, -11, 0))
		servingSecret.patchObject(marshalYAML(map[string]map[string][]byte{"data": expiring.ToSecretData()}))
		configMap.deleteObject()
		deployment.patchObject(`{spec: {replicas: 0}}`)
		env.startOperator()
		Eventually(configMap.newFieldReader("{.data.level}")).Should(Equal("info"))
		Eventually(deployment.newFieldReader("{.spec.replicas} {..containers[0].image}")).Should(Equal("1 example.test/ray:1"))
		Eventually(func() []byte { return decodeBase64(servingSecret.newFieldReader(`{.data.tls\.crt}`)()) }).
			ShouldNot(Equal(expiring.Serving.Certificate))
		Expect(decodeBase64(servingSecret.newFieldReader(`{.data.ca\.crt}`)())).To(Equal(expiring.Authority.Certificate))
		env.waitForIdle()
		Expect(isReady()).To(BeFalse())
	},
		Entry("while the spec is invalid", func() {
			env.applySpec(buildRaySpec(`workloads: [{name: unknown}]`))
			env.waitForNotReady(conditions.InvalidSpec)
		}),
		Entry("while the manifests do not render", func() {
			env.writeFile("ray", "objects.yaml", "{not yaml")
			env.startOperator()
			env.waitForNotReady(conditions.InvalidManifests)
		}),
		Entry("while an upgrade waits for a dependency", func() {
			setPodState("jobset:2", controlplane.ImagePullBackOff)
			newDeployment := deployment.replaceText("KEY:1", "KEY:2")
			env.writeManifests("jobset", "version: v2", configMap, newDeployment)
			env.writeManifests("ray", "{version: v2, dependsOn: [jobset]}", newConfigMap, newDeployment, servingSecret, widgetCRD)
			env.startOperator()
			env.waitForNotReady(conditions.ImagePullFailed, "jobset:2")
		}),
		Entry("while an upgrade would lose data", func() {
			userWidget.createObject()
			newCRD := widgetCRD.replaceText("colour: {type: string}", "")
			env.writeManifests("ray", "{version: v2, dependsOn: [jobset]}", newConfigMap, deployment, servingSecret, newCRD)
			env.startOperator()
			env.waitForNotReady(conditions.DataAtRisk)
		}),
	)

	It("does not revert a later revision that is partly applied", func() {
		env.installRay(configMap, deployment)
		setPodState("ray:2", controlplane.CrashLoopBackOff)
		env.upgradeRay("v2", newConfigMap, deployment.replaceText("KEY:1", "KEY:2"))
		env.waitForNotReady(conditions.CrashLoop)
		env.applySpec(buildRaySpec(`workloads: [{name: unknown}]`))
		env.waitForNotReady(conditions.InvalidSpec)
		env.waitForIdle()
		Expect(configMap.newFieldReader("{.data.level}")()).To(Equal("warn"))
		Expect(deployment.newFieldReader("{..containers[0].image}")()).To(Equal("example.test/ray:2"))
	})

	It("is recorded in the status, and deleted with the component", func() {
		env.installRay(configMap)
		revisionID := revisionSecret.newFieldReader(`{.metadata.annotations.dais\.dev/revision}`)()
		Expect(revisionID).NotTo(BeEmpty())
		Expect(rayCR.newFieldReader("{.status.lastAppliedRevision} {.status.lastAttemptedRevision}")()).To(Equal(revisionID + " " + revisionID))
		env.applySpec(rayRemoved)
		waitForDeletion(revisionSecret)
	})
})
