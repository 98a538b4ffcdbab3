package e2e_test

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/tests/e2e/framework"
	"github.com/dais-platform/dais/tests/e2e/images"
)

// longRunningJobSetManifest runs until its pod has the annotation "finish".
const longRunningJobSetManifest = `
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: long-run}
spec:
  replicatedJobs:
  - name: worker
    template:
      spec:
        backoffLimit: 0
        template:
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: ${registry}/shell
              command: [sh, -c, 'until [ -s /signal/finish ]; do sleep 1; done']
              securityContext: ${restricted}
              volumeMounts: [{name: signal, mountPath: /signal}]
            volumes:
            - name: signal
              downwardAPI:
                items: [{path: finish, fieldRef: {fieldPath: "metadata.annotations['finish']"}}]
`

var _ = framework.DescribePlatform(Label("jobset"), func() {
	It("upgrades a component while its workload runs", func(ctx context.Context) {
		framework.EnsurePlatform(ctx)
		project := framework.NewProject(ctx)
		jobSet := project.CreateObject(ctx, longRunningJobSetManifest)
		beRunning := ConsistOf(HaveField("Status.Phase", corev1.PodRunning))
		Eventually(ctx, project.NewPodLister(nil)).Should(beRunning)
		workerPods, err := project.NewPodLister(nil)(ctx)
		Expect(err).NotTo(HaveOccurred())
		expectedGenerations := getDeploymentGenerations(ctx)

		// The status reports the next release until the restored operator has acquired the Lease.
		DeferCleanup(expectRolledBack, getJobSetVersion(ctx))

		By("restarting Dais with the manifests of the next release")
		framework.EditOperator(ctx, func(spec *appsv1.DeploymentSpec) {
			manager := &spec.Template.Spec.Containers[0]
			manager.Image = images.GetReference(images.NextReleaseOperator)
			manager.Args = append(manager.Args, "--manifests=/manifests")
		})
		Eventually(ctx, getJobSetVersion).Should(Equal("v99.0.0"))
		framework.WaitForPlatformReady(ctx)

		By("checking that only JobSet's Deployment has changed")
		expectedGenerations["jobset-controller-manager"]++
		Expect(getDeploymentGenerations(ctx)).To(Equal(expectedGenerations))
		Expect(project.NewPodLister(nil)(ctx)).To(And(beRunning, ConsistOf(HaveField("UID", workerPods[0].UID))))

		By("completing the workload under the new controller")
		finishPatch := client.RawPatch(types.MergePatchType, []byte(`{"metadata": {"annotations": {"finish": "now"}}}`))
		Expect(project.Client.Patch(ctx, &workerPods[0], finishPatch)).To(Succeed())
		project.WaitForCondition(ctx, jobSet, "Completed")
	})
})

func getJobSetVersion(ctx context.Context) string {
	return framework.GetPlatform(ctx).Status.Components["jobset"].Version
}

// expectRolledBack waits until JobSet reports expectedVersion and the ConfigMap of the next release is pruned.
func expectRolledBack(ctx context.Context, expectedVersion string) {
	Eventually(ctx, getJobSetVersion).Should(Equal(expectedVersion))
	framework.WaitForDeletion(ctx, &corev1.ConfigMap{Namespace: framework.GetApplicationsNamespace(ctx), Name: "jobset-next"})
	framework.WaitForPlatformReady(ctx)
}

// getDeploymentGenerations returns metadata.generation of each component Deployment, by name.
func getDeploymentGenerations(ctx context.Context) map[string]int64 {
	deployments, err := listComponentDeployments(ctx)
	Expect(err).NotTo(HaveOccurred())
	generationsByName := map[string]int64{}
	for _, deployment := range deployments {
		generationsByName[deployment.Name] = deployment.Generation
	}
	return generationsByName
}
