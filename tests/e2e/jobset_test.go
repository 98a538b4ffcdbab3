package e2e_test

import (
	"context"
	"strings"

	"github.com/dais-platform/dais/tests/e2e/framework"
)

const jobSetManifest = `
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: pair}
spec:
  successPolicy: {operator: All, targetReplicatedJobs: [workers]}
  replicatedJobs:
  - name: workers
    replicas: 2
    template:
      spec:
        template:
          spec:
            containers:
            - name: main
              image: ${registry}/shell
              command: ["true"]
              resources: {requests: {cpu: 10m}}
              securityContext: ${restricted}
`

var _ = framework.DescribeComponent(framework.Component{
	Key:         "jobset",
	Description: "rejects an invalid JobSet and completes a valid one",
	Verify: func(ctx context.Context, project *framework.Project) {
		project.ExpectWebhookRejection(ctx, strings.Replace(jobSetManifest, "[workers]", "[no-such-job]", 1), "no-such-job")
		project.WaitForCondition(ctx, project.CreateObject(ctx, jobSetManifest), "Completed")
	},
})
