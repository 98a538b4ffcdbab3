package e2e_test

import (
	"context"
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	"github.com/dais-platform/dais/tests/e2e/framework"
	"github.com/dais-platform/dais/tests/e2e/images"
)

var _ = framework.DescribePlatform(Label("platform"), func() {
	It("runs in an existing restricted namespace, on a tainted node, with only mirrored images", func(ctx context.Context) {
		namespace := &corev1.Namespace{
			Name:   framework.CustomApplicationsNamespace,
			Labels: map[string]string{framework.PodSecurityLabel: "restricted"},
		}
		Expect(framework.AdminClient.Create(ctx, namespace)).To(Succeed())
		denyExternalRegistries(ctx)
		nodeName := framework.LabelNode(ctx)

		framework.RunWithNodeTaint(ctx, nodeName, func() {
			framework.CreatePlatform(ctx, commonv1.Platform{
				ApplicationsNamespace: namespace.Name,
				Images:                commonv1.Images{Mirrors: buildMirrors()},
				Scheduling: commonv1.Scheduling{
					NodeSelector: map[string]commonv1.LabelValue{framework.ReservedNodeKey: "true"},
					Tolerations:  []corev1.Toleration{{Key: framework.ReservedNodeKey, Operator: corev1.TolerationOpExists}},
				},
			})
			framework.WaitForPlatformReady(ctx)
		})
		var pods corev1.PodList
		Expect(framework.AdminClient.List(ctx, &pods, client.InNamespace(namespace.Name))).To(Succeed())
		Expect(pods.Items).To(HaveEach(And(
			HaveField("Spec.NodeName", nodeName),
			HaveField("Spec.Containers", HaveEach(HaveField("Image", HavePrefix(images.GetMirrorPrefix(""))))),
		)))
		Expect(framework.AdminClient.Get(ctx, client.ObjectKeyFromObject(namespace), namespace)).To(Succeed())
		Expect(namespace.Labels).To(HaveKeyWithValue(framework.PodSecurityLabel, "restricted"))

		framework.VerifyComponents(ctx)
	})
})

// buildMirrors maps every registry in the embedded manifests to the suite's mirror.
func buildMirrors() []commonv1.Mirror {
	registries, err := images.ListUpstreamRegistries()
	Expect(err).NotTo(HaveOccurred())
	var mirrors []commonv1.Mirror
	for _, registry := range registries {
		mirrors = append(mirrors, commonv1.Mirror{
			From: commonv1.ImagePrefix(registry),
			To:   commonv1.ImagePrefix(images.GetMirrorPrefix(registry)),
		})
	}
	return mirrors
}

// denyExternalRegistries rejects pods in the suite's namespaces that use an image outside the suite's registry, until the
// end of the spec. This includes the images that controllers inject into user pods.
func denyExternalRegistries(ctx context.Context) {
	metadata := metav1.ObjectMeta{Name: "dais-e2e-disconnected"}
	policy := &admissionv1.ValidatingAdmissionPolicy{ObjectMeta: metadata, Spec: admissionv1.ValidatingAdmissionPolicySpec{
		MatchConstraints: &admissionv1.MatchResources{ResourceRules: []admissionv1.NamedRuleWithOperations{{
			Operations: []admissionv1.OperationType{admissionv1.Create},
			APIGroups:  []string{""}, APIVersions: []string{"v1"}, Resources: []string{"pods"},
		}}},
		MatchConditions: []admissionv1.MatchCondition{{Name: "suite", Expression: `request.namespace.startsWith("dais-e2e-")`}},
		Validations: []admissionv1.Validation{{Expression: fmt.Sprintf(
			`(object.spec.containers + object.spec.?initContainers.orValue([])).all(c, c.image.startsWith("%s/"))`, images.GetRegistry())}},
	}}
	binding := &admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: metadata, Spec: admissionv1.ValidatingAdmissionPolicyBindingSpec{
		PolicyName: policy.Name, ValidationActions: []admissionv1.ValidationAction{admissionv1.Deny},
	}}
	for _, object := range []client.Object{policy, binding} {
		Expect(framework.AdminClient.Create(ctx, object)).To(Succeed())
		DeferCleanup(func(ctx context.Context) error { return framework.AdminClient.Delete(ctx, object) })
	}

	project := framework.NewProject(ctx)
	Eventually(ctx, func() error {
		return project.Client.Create(ctx, project.ParseManifest(`{apiVersion: v1, kind: Pod, metadata: {name: probe}, spec: {
  containers: [{name: main, image: external.test/shell, securityContext: ${restricted}}]}}`), client.DryRunAll)
	}).Should(MatchError(ContainSubstring(policy.Name)))
}
