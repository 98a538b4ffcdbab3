package integration_test

import (
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const enforcedLabel = "kubernetes.azure.com/managedby"

// startAdmissionsEnforcer imitates AKS: it adds a requirement to the namespaceSelector of every webhook that does not opt out.
func startAdmissionsEnforcer() {
	GinkgoHelper()
	enforcerClient := client.WithFieldOwner(adminClient, "admissionsenforcer")
	watcher, err := adminClient.Watch(ctx, &admissionv1.ValidatingWebhookConfigurationList{},
		&client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: "0"}})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(watcher.Stop)
	requirement := metav1.LabelSelectorRequirement{Key: enforcedLabel, Operator: metav1.LabelSelectorOpNotIn, Values: []string{"aks"}}
	isEnforced := func(other metav1.LabelSelectorRequirement) bool { return other.Key == enforcedLabel }
	go func() {
		for event := range watcher.ResultChan() {
			configuration, isConfiguration := event.Object.(*admissionv1.ValidatingWebhookConfiguration)
			if !isConfiguration || event.Type == watch.Deleted || configuration.Annotations["admissions.enforcer/disabled"] == "true" {
				continue
			}
			for _, hook := range configuration.Webhooks {
				if selector := hook.NamespaceSelector; !slices.ContainsFunc(selector.MatchExpressions, isEnforced) {
					selector.MatchExpressions = append(selector.MatchExpressions, requirement)
				}
			}
			if err := enforcerClient.Update(ctx, configuration); err != nil {
				GinkgoWriter.Println("the enforcer's update failed:", err) // After a conflict, another event follows.
			}
		}
	}()
}

var _ = Describe("AKS's admissions enforcer", func() {
	It("does not contest a component's webhooks", func() {
		startAdmissionsEnforcer()
		selectiveWebhook := webhook.replaceText("sideEffects: None", "sideEffects: None\n  namespaceSelector: {matchLabels: {checked: a}}")
		foreignWebhook := selectiveWebhook.replaceText("name: KEY-NS", "name: foreign-NS")
		env.installRay(listBaseManifests(selectiveWebhook)...)

		// The enforcer handles events in order, so it has seen the component's configuration once it has changed this one.
		foreignWebhook.createObject()
		DeferCleanup(func() { foreignWebhook.deleteObject() })
		Eventually(foreignWebhook.newFieldReader("{..namespaceSelector}")).Should(ContainSubstring(enforcedLabel))
		env.waitForIdle()
		Expect(selectiveWebhook.newFieldReader("{.metadata.generation}")()).To(Equal("1"))
		Expect(isReady()).To(BeTrue())
	})
})
