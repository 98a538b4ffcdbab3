package e2e_test

import (
	"context"
	"strings"

	"github.com/dais-platform/dais/tests/e2e/framework"
)

// pyTorchJobManifest completes when the worker has connected to the master at MASTER_ADDR and MASTER_PORT.
const pyTorchJobManifest = `
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: train}
spec:
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      template:
        spec:
          containers:
          - name: pytorch
            image: ${registry}/shell
            command: [sh, -c, 'nc -l -p "$MASTER_PORT" | grep "rank 1 of 2"']
            resources: {requests: {cpu: 10m}}
            securityContext: ${restricted}
    Worker:
      replicas: 1
      template:
        spec:
          containers:
          - name: pytorch
            image: ${registry}/shell
            command: [sh, -c, 'until echo "rank $RANK of $WORLD_SIZE" | nc -w 5 "$MASTER_ADDR" "$MASTER_PORT"; do sleep 1; done']
            resources: {requests: {cpu: 10m}}
            securityContext: ${restricted}
`

var _ = framework.DescribeComponent(framework.Component{
	Key:         "trainingoperator",
	Description: "rejects an invalid PyTorchJob and completes a valid one",
	Verify: func(ctx context.Context, project *framework.Project) {
		project.ExpectWebhookRejection(ctx, strings.ReplaceAll(pyTorchJobManifest, "name: pytorch", "name: main"), "container with name pytorch")
		project.WaitForCondition(ctx, project.CreateObject(ctx, pyTorchJobManifest), "Succeeded")
	},
})
