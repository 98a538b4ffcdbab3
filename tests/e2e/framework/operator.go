package framework

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/config"
	"github.com/dais-platform/dais/tests/cluster/controlplane"
	"github.com/dais-platform/dais/tests/e2e/images"
)

var operatorKey = client.ObjectKey{Namespace: OperatorNamespace, Name: "dais"}

// InstallOperator applies config/default with the suite's operator image, and waits for the rollout.
func InstallOperator(ctx context.Context) {
	GinkgoHelper()
	By("installing Dais")
	Expect(controlplane.ApplyObjects(ctx, AdminConfig, buildInstallObjects()...)).To(Succeed())
	waitForOperatorRollout(ctx)
}

// UninstallOperator deletes the objects that InstallOperator applied. Call DeletePlatform first.
func UninstallOperator(ctx context.Context) {
	GinkgoHelper()
	By("uninstalling Dais")
	deleteObjects(ctx, buildInstallObjects())
}

func buildInstallObjects() []*unstructured.Unstructured {
	objects, err := config.BuildManifestsWithImage(images.GetReference(images.Operator), nil)
	Expect(err).NotTo(HaveOccurred())
	for _, object := range objects {
		if manager := config.GetManagerContainer(object); manager != nil {
			manager["imagePullPolicy"] = string(corev1.PullAlways)
		}
	}
	return objects
}

// EditOperator applies mutate to the operator's Deployment until the end of the spec, and waits for the rollout.
func EditOperator(ctx context.Context, mutate func(*appsv1.DeploymentSpec)) {
	GinkgoHelper()
	var originalDeployment appsv1.Deployment
	Expect(AdminClient.Get(ctx, operatorKey, &originalDeployment)).To(Succeed())
	DeferCleanup(func(ctx context.Context) {
		updateOperator(ctx, func(spec *appsv1.DeploymentSpec) { *spec = originalDeployment.Spec })
	})
	updateOperator(ctx, mutate)
}

func updateOperator(ctx context.Context, mutate func(*appsv1.DeploymentSpec)) {
	GinkgoHelper()
	recordRBACDenials(ctx)
	updateObject(ctx, operatorKey, func(deployment *appsv1.Deployment) { mutate(&deployment.Spec) })
	waitForOperatorRollout(ctx)
}

// waitForOperatorRollout also waits for the deletion of the old pods, because a terminating pod may still be the leader.
func waitForOperatorRollout(ctx context.Context) {
	GinkgoHelper()
	Eventually(ctx, func(g Gomega) {
		var deployment appsv1.Deployment
		g.Expect(AdminClient.Get(ctx, operatorKey, &deployment)).To(Succeed())
		replicas := *deployment.Spec.Replicas
		g.Expect(deployment.Status).To(And(HaveField("ObservedGeneration", deployment.Generation),
			HaveField("Replicas", replicas), HaveField("UpdatedReplicas", replicas), HaveField("ReadyReplicas", replicas)))
		pods, err := Clientset.CoreV1().Pods(OperatorNamespace).List(ctx, metav1.ListOptions{})
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(len(pods.Items)).To(BeEquivalentTo(replicas))
	}).Should(Succeed(), "the rollout of the operator's Deployment did not complete")
}
