package framework

import (
	"context"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// RunPod runs command in a pod of the project, as UserServiceAccount, and returns its output. The command must succeed.
func (p *Project) RunPod(ctx context.Context, image string, command ...string) string {
	GinkgoHelper()
	pod := &corev1.Pod{
		GenerateName: "run-",
		Spec: corev1.PodSpec{
			ServiceAccountName: UserServiceAccount,
			RestartPolicy:      corev1.RestartPolicyNever,
			Containers:         []corev1.Container{{Name: "main", Image: image, Command: command, SecurityContext: NewRestrictedSecurityContext()}},
		},
	}
	Expect(p.Client.Create(ctx, pod)).To(Succeed())
	return p.WaitForPodOutput(ctx, pod)
}

// WaitForPodOutput waits until the pod that object identifies terminates, and returns its log. The pod must succeed.
func (p *Project) WaitForPodOutput(ctx context.Context, object client.Object) string {
	GinkgoHelper()
	Eventually(ctx, p.NewFieldGetter(object, "{.status.phase}")).Should(BeElementOf("Succeeded", "Failed"))
	pod := &corev1.Pod{}
	Expect(p.Client.Get(ctx, client.ObjectKeyFromObject(object), pod)).To(Succeed())
	output, err := GetPodLogs(ctx, pod, corev1.PodLogOptions{})
	Expect(err).NotTo(HaveOccurred())
	Expect(pod.Status.Phase).To(Equal(corev1.PodSucceeded), "pod %s failed with output:\n%s", pod.Name, output)
	return strings.TrimSpace(output)
}

// NewRestrictedSecurityContext returns a container security context that satisfies Pod Security "restricted".
func NewRestrictedSecurityContext() *corev1.SecurityContext {
	return &corev1.SecurityContext{
		RunAsNonRoot:             new(true),
		AllowPrivilegeEscalation: new(false),
		Capabilities:             &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
		SeccompProfile:           &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
	}
}

// NewPodLister returns a function for Eventually that lists the project's pods with the given labels.
func (p *Project) NewPodLister(labels client.MatchingLabels) func(context.Context) ([]corev1.Pod, error) {
	return func(ctx context.Context) ([]corev1.Pod, error) {
		var pods corev1.PodList
		err := p.Client.List(ctx, &pods, labels)
		return pods.Items, err
	}
}
