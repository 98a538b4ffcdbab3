package integration_test

import (
	"fmt"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/pkg/conditions"
)

const containerPath = "/spec/template/spec/containers/0"

// scaleDeployment sets the Deployment's replicas as an autoscaler does.
func scaleDeployment(replicas int) {
	GinkgoHelper()
	patch := parsePatch(fmt.Sprintf(`{spec: {replicas: %d}}`, replicas))
	Expect(adminClient.SubResource("scale").Patch(ctx, deployment.parseObject(), patch)).To(Succeed())
}

var _ = Describe("Drift", func() {
	allKinds := listBaseManifests(secret, statefulSet, daemonSet, job, disruptionBudget, webhook, widgetCRD, shippedWidget,
		persistentVolumeClaim)

	DescribeTable("repairs an edit and a deletion of every shipped kind, and records an Event", func(whileStopped bool) {
		env.installRay(allKinds...)
		introduceDrift := func(mutateObject func(manifest), manifests []manifest) {
			if whileStopped {
				env.stopOperator()
				defer env.startOperator()
			}
			for _, m := range manifests {
				mutateObject(m)
			}
		}
		introduceDrift(func(m manifest) { m.patchObject(`{metadata: {labels: {tier: b}}}`) }, allKinds)
		for _, m := range allKinds {
			Eventually(m.newFieldReader("{.metadata.labels.tier}")).Should(Equal("a"))
			Eventually(rayCR.listEventNotes).
				Should(ContainElement(SatisfyAll(HavePrefix("Repaired %s ", m.parseObject().GetKind()), HaveSuffix(m.parseObject().GetName()))))
		}

		originalUIDs := getUIDs(allKinds...)
		rayCR.patchObject(`{metadata: {annotations: {accepted-loss.dais.dev/` + persistentVolumeClaim.getUID() + `: "true"}}}`)
		// The CRD is deleted last, because that deletes its custom resources.
		deletionOrder := append(slices.DeleteFunc(slices.Clone(allKinds), func(m manifest) bool { return m == widgetCRD }), widgetCRD)
		introduceDrift(func(m manifest) { m.deleteObject(client.PropagationPolicy(metav1.DeletePropagationBackground)) }, deletionOrder)
		for i, m := range allKinds {
			Eventually(m.getUID).ShouldNot(BeElementOf("", originalUIDs[i]), "%s", m)
		}
		env.waitForReady()
	}, Entry("while the operator runs", false), Entry("while the operator is stopped", true))

	It("repairs an edited Secret, a removed label and a removed owner", func() {
		env.installRay(secret, configMap, serviceAccount)
		originalUIDs := getUIDs(secret, configMap, serviceAccount)
		secret.patchObject(`{stringData: {token: other}}`)
		configMap.patchObject(`{metadata: {labels: null}}`)
		serviceAccount.patchObject(`{metadata: {ownerReferences: null}}`)
		Eventually(secret.newFieldReader("{.data.token}")).Should(Equal("aHVudGVyMg=="))
		Eventually(configMap.newFieldReader("{.metadata.labels.tier}")).Should(Equal("a"))
		Eventually(serviceAccount.newFieldReader("{.metadata.ownerReferences[0].uid}")).Should(Equal(rayCR.getUID()))
		Expect(getUIDs(secret, configMap, serviceAccount)).To(Equal(originalUIDs))
	})

	It("restores an object that was deleted after it lost its label, once the deletion completes", func() {
		env.installRay(configMap)
		env.stopOperator()
		originalUID := configMap.getUID()
		configMap.patchObject(`{metadata: {labels: null, finalizers: [example.test/hold]}}`)
		configMap.deleteObject()
		env.startOperator()
		env.waitForNotReady(conditions.FinalizerPending, "ray-settings")
		configMap.patchObject(`{metadata: {finalizers: null}}`)
		Eventually(configMap.getUID).ShouldNot(BeElementOf("", originalUID))
	})

	It("repairs one object with one write to it and no other", func() {
		env.installRay(listBaseManifests()...)
		env.waitForIdle()
		listRequests := env.recordRequests()
		configMap.patchObject(`{data: {level: debug, added: kept}}`)
		Eventually(configMap.newFieldReader("{.data}")).Should(MatchJSON(`{"level": "info", "added": "kept"}`))
		env.waitForIdle()
		Expect(listRequests()).To(ConsistOf(ContainSubstring("/configmaps/ray-settings"), ContainSubstring("/events")))
	})

	It("preserves fields that other controllers set, across a restart and an upgrade", func() {
		aggregatedRole := manifest(`
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: KEY-NS-all}
aggregationRule: {clusterRoleSelectors: [{matchLabels: {into: KEY-NS}}]}
rules: []`)
		injectedSecret := manifest(`{apiVersion: v1, kind: Secret, type: kubernetes.io/tls,
		  metadata: {name: KEY-tls}, data: {tls.crt: "", tls.key: ""}}`)
		manifests := []manifest{serviceAccount, clusterRole.replaceText("tier: a", "into: KEY-NS"), aggregatedRole, injectedSecret, webhook}
		env.installRay(manifests...)
		webhook.patchObject(`[{op: add, path: /webhooks/0/clientConfig/caBundle, value: Y2E=}]`)
		injectedSecret.patchObject(`{data: {tls.crt: Y3J0, tls.key: a2V5}}`)
		serviceAccount.patchObject(`{imagePullSecrets: [{name: injected}]}`)
		Eventually(aggregatedRole.newFieldReader("{.rules[0].resources[0]}")).Should(Equal("nodes"))
		env.waitForIdle()

		listRequests := env.recordRequests()
		env.startOperator()
		env.waitForIdle()
		Expect(filterWrites(listRequests())).To(BeEmpty())

		for i := range manifests {
			manifests[i] = manifests[i].replaceText("metadata: {", "metadata: {annotations: {release: two}, ")
		}
		env.upgradeRay("v2", manifests...)
		env.waitForVersion("v2")
		Expect(webhook.newFieldReader("{.webhooks[0].clientConfig.caBundle}")()).To(Equal("Y2E="))
		Expect(injectedSecret.newFieldReader(`{.data.tls\.key}`)()).To(Equal("a2V5"))
		Expect(serviceAccount.newFieldReader("{.imagePullSecrets[0].name}")()).To(Equal("injected"))
		Expect(aggregatedRole.newFieldReader("{.rules[0].resources[0]}")()).To(Equal("nodes"))
	})

	DescribeTable("repairs in place an edit that conflicts with its apply", func(patch string) {
		env.installRay(listBaseManifests()...)
		// Unrelated fields of the same field manager are preserved.
		deployment.patchObject(`[{op: add, path: ` + containerPath + `/env/-, value: {name: MINE, value: kept}},
		  {op: add, path: /spec/minReadySeconds, value: 0}]`)
		env.waitForIdle()
		getTemplate := deployment.newFieldReader("{.metadata.uid} {.spec.template}")
		originalTemplate := getTemplate()
		deployment.patchObject(patch)
		Eventually(getTemplate).Should(Equal(originalTemplate))
		env.waitForReady()
	},
		Entry("value for valueFrom",
			`[{op: replace, path: `+containerPath+`/env/0, value: {name: MODE, valueFrom: {fieldRef: {fieldPath: metadata.name}}}}]`),
		Entry("one probe handler for another", `[{op: replace, path: `+containerPath+`/readinessProbe, value: {exec: {command: ["true"]}}}]`),
		Entry("one volume type for another",
			`[{op: replace, path: /spec/template/spec/volumes/0, value: {name: scratch, configMap: {name: other}}}]`),
	)

	It("repairs a list that an edit only reordered", func() {
		env.installRay(listBaseManifests()...)
		deployment.patchObject(`[{op: move, from: ` + containerPath + `/env/0, path: ` + containerPath + `/env/1}]`)
		Eventually(deployment.newFieldReader("{..env[*].name}")).Should(Equal("MODE OTHER"))
	})

	It("repairs a port that an edit renumbered", func() {
		env.installRay(listBaseManifests()...)
		service.patchObject(`[{op: replace, path: /spec/ports/0/port, value: 444}]`)
		Eventually(service.newFieldReader("{.spec.ports[*].port}")).Should(Equal("443"))
	})

	It("delegates replicas to an autoscaler with no scale-down, and repairs them if there is no autoscaler", func() {
		replicatedDeployment := deployment.replaceText("replicas: 1", "replicas: 2")
		env.installRay(configMap, replicatedDeployment)
		getReplicas := replicatedDeployment.newFieldReader("{.spec.replicas}")
		scaleDeployment(5)
		Eventually(getReplicas).Should(Equal("2"))

		autoscaler.createObject()
		env.waitForIdle()
		watchEvents := replicatedDeployment.watchObjects(&appsv1.DeploymentList{})
		env.upgradeRay("v2", configMap, replicatedDeployment.replaceText("KEY:1", "KEY:2"))
		env.waitForVersion("v2")
		scaleDeployment(4)
		env.upgradeRay("v3", configMap, replicatedDeployment.replaceText("KEY:1", "KEY:3"))
		env.waitForVersion("v3")
		var observedReplicas []int32
		Eventually(func() bool {
			observedDeployment := (<-watchEvents).Object.(*appsv1.Deployment)
			observedReplicas = append(observedReplicas, *observedDeployment.Spec.Replicas)
			return observedDeployment.Spec.Template.Spec.Containers[0].Image == "example.test/ray:3"
		}).WithPolling(0).Should(BeTrue())
		Expect(slices.Compact(observedReplicas)).To(Equal([]int32{2, 4}))

		autoscaler.deleteObject()
		Eventually(getReplicas).Should(Equal("2"))
	})

	It("backs off from a field manager that keeps reverting a repair, and reports that manager", func() {
		env.installRay(configMap)
		listRequests := env.recordRequests()
		Eventually(func() string {
			configMap.patchObject(`{data: {level: debug}}`, client.FieldOwner("rival"))
			return newConditionReader(conditions.Ready)()
		}).Should(SatisfyAll(HavePrefix("False FieldContested"), ContainSubstring("ray-settings"), ContainSubstring("field manager rival")))
		Consistently(configMap.newFieldReader("{.data.level}")).Should(Equal("debug"))
		Expect(len(filterObjectWrites(listRequests()))).To(BeNumerically("<", 15))
		Eventually(configMap.newFieldReader("{.data.level}")).Should(Equal("info"))
		env.waitForReady()
	})

	It("repairs the other objects while one object is rejected", func() {
		env.installRay(listBaseManifests()...)
		env.applySpec(buildRaySpec(`patches: [{target: {kind: Service}, patch: '{spec: {type: Nonsense}}'}]`))
		env.waitForNotReady(conditions.ObjectRejected, "Service NS/ray", "spec.type")
		deployment.patchObject(`{spec: {replicas: 0}}`)
		serviceAccount.deleteObject()
		Eventually(deployment.newFieldReader("{.spec.replicas}")).Should(Equal("1"))
		Eventually(serviceAccount.isPresent).Should(BeTrue())
	})

	It("restores an edited or deleted component object", func() {
		env.installRay(listBaseManifests(widgetCRD)...)
		rayCR.patchObject(`{spec: {adoptExisting: true}}`)
		Eventually(rayCR.newFieldReader("{.spec.adoptExisting}")).Should(BeEmpty())

		userWidget.createObject()
		originalUID, podNames := rayCR.getUID(), listPodNames("ray")
		rayCR.deleteObject()
		Eventually(rayCR.getUID).ShouldNot(BeElementOf("", originalUID))
		Eventually(deployment.newFieldReader("{.metadata.ownerReferences[*].uid}")).Should(Equal(rayCR.getUID()))
		env.waitForReady()
		Expect(listPodNames("ray")).To(Equal(podNames), "a component that is in use had its pods deleted")
	})
})
