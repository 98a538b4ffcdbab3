package controlplane_test

import (
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/dais-platform/dais/tests/cluster/controlplane"
)

const namespace = metav1.NamespaceDefault

var (
	controlPlane *controlplane.ControlPlane
	clientset    kubernetes.Interface
)

func TestControlPlane(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(2 * time.Minute)
	SetDefaultEventuallyPollingInterval(100 * time.Millisecond)
	RunSpecs(t, "Control plane")
}

var _ = BeforeSuite(func(ctx SpecContext) {
	var err error
	controlPlane, err = controlplane.Start(ctx, controlplane.Options{Audit: true, Webhooks: true})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(controlPlane.Stop)
	clientset = kubernetes.NewForConfigOrDie(controlPlane.Config)
})

var _ = Describe("The control plane", Ordered, func() {
	It("rolls out a Deployment, simulates each pod behaviour, and garbage-collects the pod", func(ctx SpecContext) {
		deploymentClient := clientset.AppsV1().Deployments(namespace)
		Expect(deploymentClient.Create(ctx, &appsv1.Deployment{
			Name: "web",
			Spec: appsv1.DeploymentSpec{Selector: newSelector("web"), Template: newPodTemplate("web")},
		}, metav1.CreateOptions{})).Error().NotTo(HaveOccurred())
		getDeployment := func() (*appsv1.Deployment, error) { return deploymentClient.Get(ctx, "web", metav1.GetOptions{}) }
		listPods := func() (*corev1.PodList, error) {
			return clientset.CoreV1().Pods(namespace).List(ctx, metav1.ListOptions{})
		}
		haveWaitingReason := func(reason string) OmegaMatcher {
			return HaveField("Status.ContainerStatuses", ConsistOf(HaveField("State.Waiting", HaveValue(HaveField("Reason", reason)))))
		}

		for behaviour, matchPod := range map[controlplane.PodBehaviour]OmegaMatcher{
			controlplane.Pending:          haveWaitingReason("ContainerCreating"),
			controlplane.ImagePullBackOff: haveWaitingReason("ImagePullBackOff"),
			controlplane.CrashLoopBackOff: haveWaitingReason("CrashLoopBackOff"),
			controlplane.Unschedulable:    HaveField("Status.Conditions", ConsistOf(HaveField("Reason", "Unschedulable"))),
		} {
			By(string(behaviour))
			Eventually(getDeployment).Should(HaveField("Status.AvailableReplicas", BeEquivalentTo(1)))
			controlPlane.Kubelet.SetBehaviour(func(*corev1.Pod) controlplane.PodBehaviour { return behaviour })
			Eventually(getDeployment).Should(HaveField("Status.AvailableReplicas", BeZero()))
			Expect(listPods()).To(HaveField("Items", ConsistOf(matchPod)))
			controlPlane.Kubelet.SetBehaviour(nil)
		}

		Expect(deploymentClient.Delete(ctx, "web", metav1.DeleteOptions{})).To(Succeed())
		Eventually(listPods).Should(HaveField("Items", BeEmpty()))
	})

	It("binds PersistentVolumeClaims", func(ctx SpecContext) {
		pvcClient := clientset.CoreV1().PersistentVolumeClaims(namespace)
		Expect(pvcClient.Create(ctx, &corev1.PersistentVolumeClaim{
			Name: "data",
			Spec: corev1.PersistentVolumeClaimSpec{
				AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
				Resources:   corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{"storage": resource.MustParse("1Gi")}},
			},
		}, metav1.CreateOptions{})).Error().NotTo(HaveOccurred())
		Eventually(pvcClient.Get).WithArguments(ctx, "data", metav1.GetOptions{}).Should(HaveField("Status.Phase", corev1.ClaimBound))
	})

	It("enforces RBAC for a ServiceAccount, and records its requests", func(ctx SpecContext) {
		config, err := controlPlane.NewServiceAccountConfig(ctx, namespace, "default")
		Expect(err).NotTo(HaveOccurred())
		err = kubernetes.NewForConfigOrDie(config).CoreV1().Secrets(namespace).Delete(ctx, "key", metav1.DeleteOptions{})
		Expect(err).To(MatchError(apierrors.IsForbidden, "IsForbidden"))

		username := controlplane.GetServiceAccountUsername(namespace, "default")
		Eventually(controlPlane.ListRequests).WithArguments(username).Should(ConsistOf(And(
			HaveField("IsWrite()", true), HaveField("Resource", "secrets"), HaveField("Name", "key"), HaveField("Code", int32(403)),
		)))
	})

	It("fails a webhook call without opening a connection", func(ctx SpecContext) {
		// The Service is headless, so it has no IP address to connect to even after a regression.
		Expect(clientset.CoreV1().Services(namespace).Create(ctx, &corev1.Service{
			Name: "hook",
			Spec: corev1.ServiceSpec{ClusterIP: corev1.ClusterIPNone, Ports: []corev1.ServicePort{{Port: 443}}},
		}, metav1.CreateOptions{})).Error().NotTo(HaveOccurred())
		webhookConfigurations := clientset.AdmissionregistrationV1().ValidatingWebhookConfigurations()
		Expect(webhookConfigurations.Create(ctx, &admissionv1.ValidatingWebhookConfiguration{
			Name: "hook",
			Webhooks: []admissionv1.ValidatingWebhook{{
				Name:                    "hook.example.com",
				ClientConfig:            admissionv1.WebhookClientConfig{Service: &admissionv1.ServiceReference{Namespace: namespace, Name: "hook"}},
				SideEffects:             new(admissionv1.SideEffectClassNone),
				AdmissionReviewVersions: []string{"v1"},
				Rules: []admissionv1.RuleWithOperations{{
					Operations: []admissionv1.OperationType{admissionv1.Create},
					APIGroups:  []string{""}, APIVersions: []string{"v1"}, Resources: []string{"secrets"},
				}},
			}},
		}, metav1.CreateOptions{})).Error().NotTo(HaveOccurred())

		Eventually(func() error {
			secret := &corev1.Secret{GenerateName: "probe-"}
			_, err := clientset.CoreV1().Secrets(namespace).Create(ctx, secret, metav1.CreateOptions{})
			return err
		}).Should(MatchError(MatchRegexp(`no endpoints available for service "hook"|endpoints "hook" not found`)))
	})

	It("keeps its address and data when the API server restarts", func(ctx SpecContext) {
		originalNamespace, err := clientset.CoreV1().Namespaces().Get(ctx, namespace, metav1.GetOptions{})
		Expect(err).NotTo(HaveOccurred())
		Expect(controlPlane.RestartAPIServer(ctx)).To(Succeed())
		Expect(clientset.CoreV1().Namespaces().Get(ctx, namespace, metav1.GetOptions{})).To(HaveField("UID", originalNamespace.UID))
	})
})
