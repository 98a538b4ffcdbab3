package e2e_test

import (
	"context"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	storagev1 "k8s.io/api/storage/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/tests/e2e/framework"
)

// sparkApplicationManifest specifies no ServiceAccount. Pod Security rejects its pods unless the Spark operator's pod
// webhook sets their security context.
const sparkApplicationManifest = `
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: pi}
spec:
  type: Python
  mode: cluster
  sparkVersion: 4.1.2
  image: ${registry}/spark
  mainApplicationFile: local:///opt/conda/lib/python3.12/site-packages/pyspark/examples/src/main/python/pi.py
  arguments: ["1"]
  sparkConf: {spark.ui.enabled: "false"}
  driver: &pod
    coreRequest: 50m
    memory: 512m
    securityContext: ${restricted}
  executor: *pod
`

var _ = framework.DescribeComponent(framework.Component{
	Key:         "sparkoperator",
	Description: "rejects an invalid SparkApplication and runs a valid one with an executor",
	Verify: func(ctx context.Context, project *framework.Project) {
		project.ExpectWebhookRejection(ctx, strings.Replace(sparkApplicationManifest, "name: pi", "name: 3pi", 1), "3pi")

		runSparkApplication(ctx, project, sparkApplicationManifest)
	},
	DeclareSpecs: func() {
		It("runs a driver with the ServiceAccount of upstream's samples and an on-demand volume", func(ctx context.Context) {
			var storageClasses storagev1.StorageClassList
			Expect(framework.AdminClient.List(ctx, &storageClasses)).To(Succeed())
			defaultIndex := slices.IndexFunc(storageClasses.Items, func(class storagev1.StorageClass) bool {
				return class.Annotations["storageclass.kubernetes.io/is-default-class"] == "true"
			})
			Expect(defaultIndex).NotTo(Equal(-1), "the cluster should have a default StorageClass")
			const volumePrefix = ", spark.kubernetes.driver.volumes.persistentVolumeClaim.data."
			volumeConf := volumePrefix + "options.claimName: OnDemand" + volumePrefix + "options.sizeLimit: 1Gi" +
				volumePrefix + "options.storageClass: " + storageClasses.Items[defaultIndex].Name + volumePrefix + "mount.path: /data" +
				`, spark.kubernetes.legacy.useReadWriteOnceAccessMode: "true"`

			project := framework.NewProject(ctx)
			driverPod := runSparkApplication(ctx, project, strings.NewReplacer(
				`spark.ui.enabled: "false"`, `spark.ui.enabled: "false"`+volumeConf,
				"memory: 512m", "memory: 512m\n    serviceAccount: spark-operator-spark",
			).Replace(sparkApplicationManifest))
			Expect(driverPod.Spec.ServiceAccountName).To(Equal("spark-operator-spark"))
			var claims corev1.PersistentVolumeClaimList
			Expect(project.Client.List(ctx, &claims)).To(Succeed())
			Expect(claims.Items).To(ConsistOf(HaveField("Status.Phase", corev1.ClaimBound)))
		})

		It("validates a SparkApplication in the applications namespace", func(ctx context.Context) {
			application := framework.NewProject(ctx).ParseManifest(strings.Replace(sparkApplicationManifest, "name: pi", "name: 3pi", 1))
			application.SetNamespace(framework.GetApplicationsNamespace(ctx))
			Expect(framework.AdminClient.Create(ctx, application, client.DryRunAll)).
				To(MatchError(ContainSubstring(`invalid SparkApplication name "3pi"`)))
		})
	},
})

// runSparkApplication runs the application "pi" in manifest to completion, and returns its driver pod.
func runSparkApplication(ctx context.Context, project *framework.Project, manifest string) *corev1.Pod {
	GinkgoHelper()
	Eventually(ctx, func(g Gomega) {
		for _, object := range []client.Object{
			&corev1.ServiceAccount{Name: "spark"}, &corev1.ServiceAccount{Name: "spark-operator-spark"}, &rbacv1.RoleBinding{Name: "spark-driver"},
		} {
			g.Expect(framework.AdminClient.Get(ctx, client.ObjectKey{Namespace: project.Name, Name: object.GetName()}, object)).To(Succeed())
		}
	}).Should(Succeed(), "the project should contain the driver's ServiceAccounts and RoleBinding")
	application := project.CreateObject(ctx, manifest)
	getState := project.NewFieldGetter(application, "{.status.applicationState.state}: {.status.applicationState.errorMessage}")
	Eventually(ctx, getState).Should(MatchRegexp("^(COMPLETED|FAILED):"))
	Expect(getState(ctx)).To(HavePrefix("COMPLETED"))

	driverPod := &corev1.Pod{}
	Expect(project.Client.Get(ctx, client.ObjectKey{Name: "pi-driver"}, driverPod)).To(Succeed())
	Expect(framework.GetPodLogs(ctx, driverPod, corev1.PodLogOptions{})).To(ContainSubstring("Pi is roughly 3."))
	return driverPod
}
