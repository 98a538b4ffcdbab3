package integration_test

import (
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/tests/cluster/controlplane"
)

var _ = Describe("Status", func() {
	It("reports each component's state and version, and sets owner references only on prunable objects", func() {
		env.installRay(listBaseManifests(widgetCRD, persistentVolumeClaim)...)
		cluster := getCluster()
		Expect(cluster.Status.Phase).To(Equal("Ready"))
		Expect(cluster.Status.Version).To(Equal(dais.GetVersion()))
		Expect(cluster.Status.Components).To(HaveLen(1))
		Expect(cluster.Status.Components["ray"]).
			To(SatisfyAll(HaveField("Version", "v1"), HaveField("ManagementState", BeEquivalentTo("Managed"))))
		Expect(cluster.Generation).To(BeEquivalentTo(1), "Dais modified the spec")

		const ownerUIDTemplate = "{.metadata.ownerReferences[*].uid}"
		Expect(rayCR.newFieldReader(ownerUIDTemplate)()).To(Equal(clusterCR.getUID()))
		for _, m := range listBaseManifests() {
			Expect(m.newFieldReader(ownerUIDTemplate)()).To(Equal(rayCR.getUID()))
		}
		for _, m := range []manifest{widgetCRD, persistentVolumeClaim, namespace} {
			Expect(m.getLiveObject().GetOwnerReferences()).To(BeEmpty())
		}
	})

	It("is not Ready while one pod of three runs", func() {
		env.installRay(listBaseManifests()...)
		originalPodNames := listPodNames("ray")
		controlPlane.Kubelet.SetBehaviour(func(pod *corev1.Pod) controlplane.PodBehaviour {
			if slices.Contains(originalPodNames, pod.Name) {
				return controlplane.Running
			}
			return controlplane.Unschedulable
		})
		env.applySpec(buildRaySpec(`workloads: [{name: ray, replicas: 3}]`))
		env.waitForNotReady(conditions.Unschedulable, "Deployment NS/ray", "cannot be scheduled")
		restorePods()
		env.waitForReady()
	})

	It("is not Ready, and starts no workload, while a CRD is not established", func() {
		conflictingCRD := widgetCRD.replaceText("widgets", "rivals")
		conflictingCRD.createObject()
		env.writeManifests("ray", "", listBaseManifests(widgetCRD)...)
		env.startOperator()
		env.applySpec(rayManaged)
		env.waitForNotReady(conditions.Progressing, "widgets.ray.NS.test is not established")
		Consistently(deployment.isPresent).Should(BeFalse())
		conflictingCRD.deleteObject()
		env.waitForReady()
	})

	It("updates the version only after the new image has rolled out", func() {
		env.installRay(listBaseManifests()...)
		setPodState("ray:2", controlplane.ImagePullBackOff)
		env.upgradeRay("v2", configMap, deployment.replaceText("KEY:1", "KEY:2"))
		env.waitForNotReady(conditions.ImagePullFailed, "Deployment NS/ray", "example.test/ray:2", "pull secrets")
		Expect(getCluster().Status.Components["ray"].Version).To(Equal("v1"))
		restorePods()
		env.waitForVersion("v2")
	})

	It("reports a pod that never passes its readiness probe once the progress deadline is exceeded", func() {
		setPodState("ray", controlplane.NotReady)
		env.writeManifests("ray", "", configMap, deployment.replaceText("replicas: 1", "replicas: 1\n  progressDeadlineSeconds: 1"))
		env.startOperator()
		env.applySpec(rayManaged)
		env.waitForNotReady(conditions.WorkloadFailed, "ProgressDeadlineExceeded", "container manager", "readiness probe")
		restorePods()
		env.waitForReady()
	})

	DescribeTable("reports an outage and the recovery", func(workload manifest, image, name string) {
		env.installRay(configMap, workload)
		setPodState(image, controlplane.CrashLoopBackOff)
		env.waitForNotReady(conditions.CrashLoop, name, "kubectl logs")
		restorePods()
		env.waitForReady()
	},
		Entry("of a Deployment", deployment, "ray", "Deployment NS/ray"),
		Entry("of a StatefulSet", statefulSet, "store", "StatefulSet NS/ray-store"),
		Entry("of a DaemonSet", daemonSet, "agent", "DaemonSet NS/ray-agent"),
	)

	DescribeTable("reports a quota that rejects every pod", func(workload manifest, name string) {
		quota := manifest(`{apiVersion: v1, kind: ResourceQuota, metadata: {name: none}, spec: {hard: {pods: "0"}}}`)
		quota.createObject()
		Eventually(quota.newFieldReader("{.status.used.pods}")).Should(Equal("0"))
		env.writeManifests("ray", "", configMap, workload)
		env.startOperator()
		env.applySpec(rayManaged)
		env.waitForNotReady(conditions.QuotaExceeded, name, "exceeded quota: none")
		env.waitForIdle()
		listRequests := env.recordRequests()
		Consistently(func() []string { return filterWrites(listRequests()) }).Should(BeEmpty(), "the message varies with each rejected pod")
	},
		Entry("of a Deployment", deployment, "Deployment NS/ray"),
		Entry("of a StatefulSet", statefulSet, "StatefulSet NS/ray-store"),
	)

	It("does not satisfy kubectl wait with the Ready condition of an earlier generation", func() {
		env.installRay(listBaseManifests()...)
		setPodState("ray:2", controlplane.Pending)
		env.applySpec(buildRaySpec(`workloads: [{name: ray, containers: [{name: manager, image: "example.test/ray:2"}]}]`))
		Expect(runKubectl("wait", "--for=condition=Ready", "--timeout=1s", "dsc/default-dsc")).To(ContainSubstring("timed out"))
		restorePods()
		Expect(runKubectl("wait", "--for=condition=Ready", "--timeout=1m", "dsc/default-dsc")).To(ContainSubstring("condition met"))
		Expect(deployment.newFieldReader("{.status.updatedReplicas}/{.status.replicas}")()).To(Equal("1/1"))
	})

	It("blocks only the dependents of a failing component", func() {
		env.writeManifests("ray", "", listBaseManifests()...)
		env.writeManifests("jobset", "", listBaseManifests()...)
		env.writeManifests("trainer", "dependsOn: [jobset]", listBaseManifests()...)
		setPodState("jobset", controlplane.CrashLoopBackOff)
		env.startOperator()
		env.applySpec(`components: {ray: {managementState: Managed}, trainer: {managementState: Managed}}`)
		Eventually(newConditionReader("RayReady")).Should(HavePrefix("True"))
		Eventually(newConditionReader("JobSetReady")).Should(HavePrefix("False CrashLoop: installed for trainer"))
		Expect(newConditionReader("TrainerReady")()).To(HavePrefix("False DependencyNotReady: it needs jobset"))
		Expect(deployment.withComponentKey("trainer").isPresent()).To(BeFalse())
		restorePods()
		env.waitForReady()
	})

	DescribeTable("reports a missing permission, and recovers when it is granted", func(verb string) {
		env.writeManifests("ray", "", listBaseManifests(disruptionBudget)...)
		env.grantPermissions()
		rules := env.permissions.BuildRules()
		reducedRules := slices.Clone(rules)
		for i, rule := range reducedRules {
			if slices.Contains(rule.Resources, "poddisruptionbudgets") {
				reducedRules[i].Verbs = slices.DeleteFunc(slices.Clone(rule.Verbs), func(v string) bool { return v == verb })
			}
		}
		var shippedRole rbacv1.ClusterRole
		Expect(adminClient.Get(ctx, client.ObjectKey{Name: "dais"}, &shippedRole)).To(Succeed())
		Expect(shippedRole.Rules).
			NotTo(ContainElement(HaveField("Resources", ContainElement("poddisruptionbudgets"))),
				"this spec requires a kind that the shipped role does not cover")
		env.bindRole(syntheticRoleName, reducedRules)
		env.stopOperator = env.runOperator(env.getOperatorOptions())
		env.applySpec(rayManaged)
		env.waitForNotReady(conditions.PermissionDenied, "cannot "+verb+` resource "poddisruptionbudgets"`)
		env.bindRole(syntheticRoleName, rules)
		env.waitForReady()
	}, Entry(nil, "patch"), Entry(nil, "list"), Entry(nil, "watch"))
})
