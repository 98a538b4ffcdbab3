package e2e_test

import (
	"context"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/tests/e2e/framework"
)

// trainJobManifest succeeds only if the torch runtime sets the rendezvous variables and provides a writable working
// directory.
const trainJobManifest = `
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: train}
spec:
  runtimeRef: {name: torch-distributed}
  trainer:
    image: ${registry}/shell
    numNodes: 2
    command: [sh, -c, 'test "$PET_NNODES" = 2 && echo "$PET_MASTER_ADDR" > master']
    resourcesPerNode: {requests: {cpu: 10m}}
`

// runtimeJobManifest succeeds only if the runtime provides a writable home directory.
const runtimeJobManifest = `
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: train}
spec:
  runtimeRef: {name: RUNTIME}
  trainer: {image: "${registry}/shell", command: [sh, -c, 'touch "$HOME/checkpoint"']}
`

// pendingJobManifest has a node selector that no node matches, so that the pods of JOB are admitted but never start.
const pendingJobManifest = `
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: train}
spec:
  runtimeRef: {name: RUNTIME}
  trainer: {numNodes: 2}
  runtimePatches:
  - manager: e2e.dais.dev/test
    trainingRuntimeSpec:
      template: {spec: {replicatedJobs: [{name: JOB, template: {spec: {template: {spec: {nodeSelector: {e2e.dais.dev/none: none}}}}}}]}}
`

var _ = framework.DescribeComponent(framework.Component{
	Key:         "trainer",
	Description: "rejects an invalid TrainJob and completes one on the built-in torch runtime",
	Verify: func(ctx context.Context, project *framework.Project) {
		project.ExpectWebhookRejection(ctx, strings.Replace(trainJobManifest, "torch-distributed", "no-such-runtime", 1), "no-such-runtime")
		project.WaitForCondition(ctx, project.CreateObject(ctx, trainJobManifest), "Complete")
	},
	DeclareSpecs: func() {
		DescribeTable("completes a TrainJob with a writable home directory",
			func(ctx context.Context, runtimeName string) {
				project := framework.NewProject(ctx)
				project.WaitForCondition(ctx, project.CreateObject(ctx, strings.Replace(runtimeJobManifest, "RUNTIME", runtimeName, 1)), "Complete")
			},
			EntryDescription("on %s"),
			Entry(nil, "jax-distributed"),
			Entry(nil, "xgboost-distributed"),
		)

		DescribeTable("creates the first pods of a TrainJob in a restricted project",
			func(ctx context.Context, runtimeName, jobName string) {
				project := framework.NewProject(ctx)
				project.CreateObject(ctx, strings.NewReplacer("RUNTIME", runtimeName, "JOB", jobName).Replace(pendingJobManifest))
				Eventually(ctx, project.NewPodLister(client.MatchingLabels{"jobset.sigs.k8s.io/replicatedjob-name": jobName})).ShouldNot(BeEmpty())
			},
			EntryDescription("on %s: %s"),
			Entry(nil, "deepspeed-distributed", "node"),
			Entry(nil, "mlx-distributed", "node"),
			Entry(nil, "torchtune-llama3.2-1b", "model-initializer"),
			Entry(nil, "torchtune-llama3.2-3b", "model-initializer"),
			Entry(nil, "torchtune-qwen2.5-1.5b", "model-initializer"),
		)
	},
})
