package e2e_test

import (
	"context"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/tests/e2e/framework"
)

const rayClusterManifest = `
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: cluster}
spec:
  rayVersion: 2.54.0
  headGroupSpec:
    rayStartParams: {}
    template: &node
      spec:
        terminationGracePeriodSeconds: 1
        containers:
        - name: ray
          image: ${registry}/ray-node
          resources: {requests: {cpu: 10m}}
          securityContext: ${restricted}
  workerGroupSpecs:
  - {groupName: workers, replicas: 1, minReplicas: 1, maxReplicas: 1, rayStartParams: {}, template: *node}
`

// KubeRay runs no webhook by default.
var _ = framework.DescribeComponent(framework.Component{
	Key:         "ray",
	Description: "creates the head and worker pods of a RayCluster",
	Verify: func(ctx context.Context, project *framework.Project) {
		project.WaitForCondition(ctx, project.CreateObject(ctx, rayClusterManifest), "RayClusterProvisioned")
		Expect(project.NewPodLister(client.MatchingLabels{"ray.io/cluster": "cluster"})(ctx)).To(ConsistOf(
			HaveField("Labels", HaveKeyWithValue("ray.io/node-type", "head")),
			HaveField("Labels", HaveKeyWithValue("ray.io/node-type", "worker"))))
	},
	DeclareSpecs: func() {
		It("runs the documented RayCluster under a user ID that the cluster assigns", func(ctx context.Context) {
			project := framework.NewProject(ctx)
			cluster := project.CreateObject(ctx, strings.NewReplacer(
				"docker.io/rayproject/ray:2.54.0", "${registry}/ray-node",
				"{cpu: 1, memory: 4Gi}", "{cpu: 100m, memory: 64Mi}",
				// OpenShift sets these IDs on admission.
				"supplementalGroups: [100]", "supplementalGroups: [100]\n          runAsUser: 1000730000\n          runAsGroup: 0",
			).Replace(framework.ReadDocsExample("components/ray.md", "RayCluster")))
			project.WaitForCondition(ctx, cluster, "RayClusterProvisioned")
		})

		It("creates the RayJob of a RayCronJob", func(ctx context.Context) {
			project := framework.NewProject(ctx)
			cronJob := project.ParseManifest("{apiVersion: ray.io/v1, kind: RayCronJob, metadata: {name: scheduled}}")
			cronJob.Object["spec"] = map[string]any{"schedule": "* * * * *", "jobTemplate": map[string]any{"spec": map[string]any{
				"entrypoint": "true", "suspend": true, "shutdownAfterJobFinishes": true,
				"rayClusterSpec": project.ParseManifest(rayClusterManifest).Object["spec"],
			}}}
			Expect(project.Client.Create(ctx, cronJob)).To(Succeed())
			Eventually(ctx, func() ([]unstructured.Unstructured, error) {
				jobs := &unstructured.UnstructuredList{Object: map[string]any{"apiVersion": "ray.io/v1", "kind": "RayJobList"}}
				err := project.Client.List(ctx, jobs)
				return jobs.Items, err
			}).ShouldNot(BeEmpty())
		})
	},
})
