package e2e_test

import (
	"context"
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/tests/e2e/framework"
)

const (
	queueLabel = "kueue.x-k8s.io/queue-name"
	// totalCPUQuota is the CPU quota of the default ClusterQueue.
	totalCPUQuota = "1M"
	// stoppedQueueManifest is a LocalQueue that admits no workload until resumeQueue is called.
	stoppedQueueManifest = `
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: stopped}
spec: {clusterQueue: default, stopPolicy: Hold}
`
	serverPodSpec = `{terminationGracePeriodSeconds: 1, containers: [{name: main, image: "${registry}/shell", command: [sleep, "3600"],
  resources: {requests: {cpu: 10m}}, securityContext: ${restricted}}]}`
)

// buildServerManifest returns a Deployment or StatefulSet in the queue of stoppedQueueManifest.
func buildServerManifest(kind string) string {
	return fmt.Sprintf(`{apiVersion: apps/v1, kind: %s, metadata: {name: server, labels: {%s: stopped}},
  spec: {selector: {matchLabels: {app: server}}, template: {metadata: {labels: {app: server}}, spec: %s}}}`,
		kind, queueLabel, serverPodSpec)
}

func buildJobManifest(name, queue, cpuRequest string) string {
	return fmt.Sprintf(`
apiVersion: batch/v1
kind: Job
metadata: {name: %s, labels: {%s: %s}}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: ${registry}/shell
        command: ["true"]
        resources: {requests: {cpu: %s}}
        securityContext: ${restricted}
`, name, queueLabel, queue, cpuRequest)
}

// waitForPendingWorkload waits until the QuotaReserved condition of the Workload of job contains expectedMessage, and
// asserts that job is suspended.
func waitForPendingWorkload(ctx context.Context, project *framework.Project, job *unstructured.Unstructured, expectedMessage string) {
	GinkgoHelper()
	Eventually(ctx, func(g Gomega) {
		workloads := &unstructured.UnstructuredList{Object: map[string]any{"apiVersion": "kueue.x-k8s.io/v1beta2", "kind": "WorkloadList"}}
		g.Expect(project.Client.List(ctx, workloads, client.MatchingLabels{"kueue.x-k8s.io/job-uid": string(job.GetUID())})).To(Succeed())
		g.Expect(workloads.Items).To(HaveLen(1))
		g.Expect(project.NewFieldGetter(&workloads.Items[0], `{.status.conditions[?(@.type=="QuotaReserved")].message}`)(ctx)).
			To(ContainSubstring(expectedMessage))
	}).Should(Succeed())
	Expect(project.NewFieldGetter(job, "{.spec.suspend}{.spec.runPolicy.suspend}")(ctx)).To(Equal("true"))
}

// createJobInStoppedQueue creates a stopped LocalQueue and the job in manifest, of any kind, and waits until the job is
// pending.
func createJobInStoppedQueue(ctx context.Context, project *framework.Project, manifest string) (queue, job *unstructured.Unstructured) {
	GinkgoHelper()
	queue, job = project.CreateObject(ctx, stoppedQueueManifest), project.ParseManifest(manifest)
	job.SetLabels(map[string]string{queueLabel: queue.GetName()})
	Expect(project.Client.Create(ctx, job)).To(Succeed())
	waitForPendingWorkload(ctx, project, job, "LocalQueue stopped is")
	return queue, job
}

func resumeQueue(ctx context.Context, project *framework.Project, queue client.Object) {
	GinkgoHelper()
	Expect(project.Client.Patch(ctx, queue, client.RawPatch(types.MergePatchType, []byte(`{"spec": {"stopPolicy": "None"}}`)))).To(Succeed())
}

// expectJobQueued asserts that the job in manifest is pending in a stopped queue, and reaches conditionType once the queue
// resumes.
func expectJobQueued(ctx context.Context, manifest, conditionType string) {
	project := framework.NewProject(ctx)
	queue, job := createJobInStoppedQueue(ctx, project, manifest)
	resumeQueue(ctx, project, queue)
	project.WaitForCondition(ctx, job, conditionType)
}

var _ = framework.DescribeComponent(framework.Component{
	Key:         "kueue",
	Description: "rejects an invalid Job, and runs a pending one when quota becomes available",
	Verify: func(ctx context.Context, project *framework.Project) {
		project.ExpectWebhookRejection(ctx, buildJobManifest("invalid", "Not_A_Queue", "10m"), queueLabel)

		// This job is unschedulable, so it reserves the quota until it is deleted.
		blockingJob := project.CreateObject(ctx, buildJobManifest("blocking", "default", totalCPUQuota))
		Eventually(ctx, project.NewFieldGetter(blockingJob, "{.spec.suspend}")).Should(Equal("false"))
		pendingJob := project.CreateObject(ctx, buildJobManifest("pending", "default", "10m"))
		waitForPendingWorkload(ctx, project, pendingJob, "insufficient unused quota for cpu")
		Expect(project.Client.Delete(ctx, blockingJob, client.PropagationPolicy(metav1.DeletePropagationBackground))).To(Succeed())
		project.WaitForCondition(ctx, pendingJob, "Complete")
	},
	DeclareSpecs: func() {
		DescribeTable("queues", func(ctx context.Context, key, manifest, conditionType string) {
			framework.SkipUnlessSelected(key)
			expectJobQueued(ctx, manifest, conditionType)
		},
			Entry("a RayCluster", "ray", rayClusterManifest, "RayClusterProvisioned"),
			Entry("a JobSet", "jobset", jobSetManifest, "Completed"),
			Entry("a TrainJob", "trainer", trainJobManifest, "Complete"),
			Entry("a PyTorchJob", "trainingoperator", pyTorchJobManifest, "Succeeded"),
		)

		It("queues the RayCluster of a RayService", func(ctx context.Context) {
			framework.SkipUnlessSelected("ray")
			project := framework.NewProject(ctx)
			queue, cluster := project.CreateObject(ctx, stoppedQueueManifest), project.ParseManifest(rayClusterManifest)
			service := project.ParseManifest(
				"{apiVersion: ray.io/v1, kind: RayService, metadata: {name: service, labels: {" + queueLabel + ": stopped}}}")
			service.Object["spec"] = map[string]any{"rayClusterConfig": cluster.Object["spec"]}
			Expect(project.Client.Create(ctx, service)).To(Succeed())
			Eventually(ctx, func(g Gomega) {
				clusters := &unstructured.UnstructuredList{Object: map[string]any{"apiVersion": "ray.io/v1", "kind": "RayClusterList"}}
				g.Expect(project.Client.List(ctx, clusters)).To(Succeed())
				g.Expect(clusters.Items).To(HaveLen(1))
				cluster = &clusters.Items[0]
			}).Should(Succeed())
			waitForPendingWorkload(ctx, project, cluster, "LocalQueue stopped is")
			resumeQueue(ctx, project, queue)
			// The stub image does not run Ray Serve, so only the head pod becomes ready.
			project.WaitForCondition(ctx, cluster, "HeadPodReady")
		})

		DescribeTable("gates the pod of", func(ctx context.Context, manifest string) {
			project := framework.NewProject(ctx)
			queue := project.CreateObject(ctx, stoppedQueueManifest)
			project.CreateObject(ctx, manifest)
			listPods := project.NewPodLister(client.MatchingLabels{"app": "server"})
			Eventually(ctx, listPods).Should(ConsistOf(
				HaveField("Spec.SchedulingGates", ContainElement(HaveField("Name", "kueue.x-k8s.io/admission")))))
			resumeQueue(ctx, project, queue)
			Eventually(ctx, listPods).Should(ConsistOf(HaveField("Status.Phase", corev1.PodRunning)))
		},
			Entry("a Pod", fmt.Sprintf("{apiVersion: v1, kind: Pod, metadata: {name: server, labels: {app: server, %s: stopped}}, spec: %s}",
				queueLabel, serverPodSpec)),
			Entry("a Deployment", buildServerManifest("Deployment")),
			Entry("a StatefulSet", buildServerManifest("StatefulSet")),
		)

		It("converts its older API version", func(ctx context.Context) {
			project := framework.NewProject(ctx)
			v1beta1Queue := project.ParseManifest("{apiVersion: kueue.x-k8s.io/v1beta1, kind: LocalQueue, metadata: {name: default}}")
			Eventually(ctx, project.NewFieldGetter(v1beta1Queue, "{.spec.clusterQueue}")).Should(Equal("default"))
		})

		It("blocks its removal while a job is queued, and integrates with a CRD installed later", Serial, func(ctx context.Context) {
			verifyRemovalBlockedByQueuedJob(ctx)
			if !framework.IsSelected("ray") {
				return
			}
			By("starting Kueue on a cluster without the RayCluster CRD")
			framework.RemoveComponents(ctx, "ray")
			crd := &apiextensionsv1.CustomResourceDefinition{Name: "rayclusters.ray.io"}
			Expect(framework.AdminClient.Delete(ctx, crd)).To(Succeed())
			framework.WaitForDeletion(ctx, crd)
			framework.EnableComponents(ctx, "kueue")
			framework.EnableComponents(ctx, "ray")
			expectJobQueued(ctx, rayClusterManifest, "RayClusterProvisioned")
		})
	},
})

func verifyRemovalBlockedByQueuedJob(ctx context.Context) {
	project := framework.NewProject(ctx)
	queue, job := createJobInStoppedQueue(ctx, project, buildJobManifest("queued", "stopped", "10m"))

	By("setting Kueue to Removed")
	framework.SetManagementState(ctx, commonv1.Removed, "kueue")
	Eventually(ctx, func() []metav1.Condition { return framework.GetPlatform(ctx).Status.Conditions }).Should(ContainElement(And(
		HaveField("Type", "KueueReady"),
		HaveField("Reason", string(conditions.RemovalBlocked)),
		HaveField("Message", ContainSubstring(project.Name)))))

	By("checking that Kueue still admits the job")
	resumeQueue(ctx, project, queue)
	project.WaitForCondition(ctx, job, "Complete")

	By("deleting the job and the LocalQueue that block the removal")
	Expect(project.Client.Delete(ctx, job, client.PropagationPolicy(metav1.DeletePropagationBackground))).To(Succeed())
	Expect(project.Client.Delete(ctx, queue)).To(Succeed())
	framework.RemoveComponents(ctx, "kueue")

	By("checking that the ClusterQueue is retained and the webhooks are deleted")
	clusterQueue := project.ParseManifest("{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue}")
	Expect(framework.AdminClient.Get(ctx, client.ObjectKey{Name: "default"}, clusterQueue)).To(Succeed())
	project.WaitForCondition(ctx, project.CreateObject(ctx, buildJobManifest("unqueued", "default", "10m")), "Complete")
}
