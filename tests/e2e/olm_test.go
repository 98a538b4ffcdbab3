package e2e_test

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	operatorsv1 "github.com/operator-framework/api/pkg/operators/v1"
	"github.com/operator-framework/api/pkg/operators/v1alpha1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/dais-platform/dais"
	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	releases "github.com/dais-platform/dais/hack/pkg/release"
	"github.com/dais-platform/dais/pkg/object"
	"github.com/dais-platform/dais/tests/cluster/programs"
	"github.com/dais-platform/dais/tests/e2e/framework"
	"github.com/dais-platform/dais/tests/e2e/images"
)

const nextVersion = "99.0.0"

var _ = Describe("OLM", Serial, Label("olm"), func() {
	It("installs Dais, upgrades it without restarting a component, and uninstalls it", func(ctx context.Context) {
		_, err := framework.AdminClient.RESTMapper().KindFor(v1alpha1.SchemeGroupVersion.WithResource("subscriptions"))
		if meta.IsNoMatchError(err) {
			Skip("this cluster has no Operator Lifecycle Manager; docs/install.md shows how to add it")
		}
		Expect(os.Getenv("E2E_REGISTRY")).NotTo(BeEmpty(), "E2E_REGISTRY must name a registry to push the releases to")
		Expect(v1alpha1.AddToScheme(scheme.Scheme)).To(Succeed())
		Expect(operatorsv1.AddToScheme(scheme.Scheme)).To(Succeed())
		// A catalog retains its earlier versions, so each run needs a separate repository.
		registry := images.GetRegistry() + "/olm-" + rand.String(5)
		initialRelease := publishRelease(ctx, registry, dais.GetVersion())

		framework.DeletePlatform(ctx)
		framework.UninstallOperator(ctx)
		DeferCleanup(framework.InstallOperator)
		initialObjects := listClusterScopedObjects(ctx)

		createSubscription(ctx, initialRelease)
		csv := waitForCSV(ctx, dais.GetVersion(), HaveField("Phase", v1alpha1.CSVPhaseSucceeded))

		By("creating the ClusterServiceVersion's example")
		var examples []platformv1.DataScienceCluster
		Expect(json.Unmarshal([]byte(csv.Annotations["alm-examples"]), &examples)).To(Succeed())
		Expect(framework.AdminClient.Create(ctx, &examples[0])).To(Succeed())
		framework.WaitForPlatformReady(ctx)
		Expect(framework.GetPlatform(ctx).Status.Version).To(Equal(dais.GetVersion()))

		By("starting a removal that a finalizer blocks")
		unblockRemoval := startBlockedRemoval(ctx, "ray", "kuberay-operator")
		publishRelease(ctx, registry, nextVersion)
		waitForCSV(ctx, nextVersion, And(
			HaveField("Reason", v1alpha1.CSVReasonOperatorConditionNotUpgradeable),
			HaveField("Message", ContainSubstring("ray is Removing"))))
		restartCounts := getRestartCountsByPod(ctx)
		Expect(restartCounts).NotTo(BeEmpty())

		By("unblocking the removal, which allows the upgrade")
		unblockRemoval(ctx)
		waitForCSV(ctx, nextVersion, HaveField("Phase", v1alpha1.CSVPhaseSucceeded))
		framework.WaitForDeletion(ctx, csv)
		Eventually(func() string { return framework.GetPlatform(ctx).Status.Version }).Should(Equal(nextVersion))
		framework.WaitForPlatformReady(ctx)
		Expect(getRestartCountsByPod(ctx)).To(Equal(restartCounts))

		uninstallOLMOperator(ctx)
		Expect(listComponentObjects(ctx)).To(BeEmpty())
		listAddedObjects := func(ctx context.Context) []string {
			return sets.List(listClusterScopedObjects(ctx).Difference(initialObjects))
		}
		Eventually(ctx, listAddedObjects).
			Should(HaveEach(MatchRegexp(`^(Operator /dais\.|ClusterRole /(dais-metrics-reader$|.+\.dais\.dev-v1-))`)))
		deleteResidualOLMObjects(ctx)
		Eventually(ctx, listAddedObjects).Should(BeEmpty())
	})
})

// publishRelease builds and pushes the images of version to registry, like `make images`.
func publishRelease(ctx context.Context, registry, version string) releases.Release {
	By("publishing version " + version)
	repositoryRoot, err := programs.FindRepositoryRoot(ctx)
	Expect(err).NotTo(HaveOccurred())
	published, err := releases.New(repositoryRoot, version, registry, []string{releases.Host.Architecture})
	Expect(err).NotTo(HaveOccurred())
	compiler := releases.NewCompiler(repositoryRoot)
	compiler.BuildDais = func(ctx context.Context, _ releases.Platform) (string, error) {
		return images.CompileOperator(ctx, version)
	}
	Expect(published.Push(ctx, compiler)).To(Succeed())
	return published
}

// createSubscription applies the release's subscription manifests, with a shorter catalog poll interval.
func createSubscription(ctx context.Context, published releases.Release) {
	By("subscribing")
	outputDirectory := GinkgoT().TempDir()
	Expect(published.WriteSubscription(outputDirectory)).To(Succeed())
	files, err := os.ReadDir(outputDirectory)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(deleteResidualOLMObjects)
	DeferCleanup(uninstallOLMOperator)
	for _, file := range files {
		data, err := os.ReadFile(filepath.Join(outputDirectory, file.Name()))
		Expect(err).NotTo(HaveOccurred())
		var manifest unstructured.Unstructured
		Expect(yaml.Unmarshal(data, &manifest)).To(Succeed())
		if manifest.GetKind() == v1alpha1.CatalogSourceKind {
			Expect(unstructured.SetNestedField(manifest.Object, "20s", "spec", "updateStrategy", "registryPoll", "interval")).To(Succeed())
		}
		Expect(framework.AdminClient.Create(ctx, &manifest, client.FieldValidation("Strict"))).To(Succeed())
		if manifest.GetKind() == v1alpha1.CatalogSourceKind {
			waitForCatalogSource(ctx, client.ObjectKeyFromObject(&manifest))
		}
	}
}

// waitForCatalogSource waits until OLM is connected to the catalog. Until then, OLM resolves from its cache of an earlier
// run.
func waitForCatalogSource(ctx context.Context, key client.ObjectKey) {
	Eventually(ctx, func(g Gomega) {
		var catalogSource v1alpha1.CatalogSource
		g.Expect(framework.AdminClient.Get(ctx, key, &catalogSource)).To(Succeed())
		g.Expect(catalogSource.Status.GRPCConnectionState).To(HaveValue(HaveField("LastObservedState", "READY")))
	}).Should(Succeed())
}

func waitForCSV(ctx context.Context, version string, statusMatcher OmegaMatcher) *v1alpha1.ClusterServiceVersion {
	GinkgoHelper()
	By("waiting for the ClusterServiceVersion of " + version)
	var csv v1alpha1.ClusterServiceVersion
	Eventually(ctx, func(g Gomega) {
		var subscription v1alpha1.Subscription
		g.Expect(framework.AdminClient.Get(ctx, client.ObjectKey{Namespace: framework.OperatorNamespace, Name: "dais"}, &subscription)).
			To(Succeed())
		g.Expect(framework.AdminClient.Get(ctx, client.ObjectKey{Namespace: framework.OperatorNamespace, Name: "dais.v" + version}, &csv)).
			To(Succeed(), "Subscription conditions: %+v", subscription.Status.Conditions)
		g.Expect(csv.Status).To(statusMatcher, csv.Status.Message)
	}).Should(Succeed())
	return &csv
}

// startBlockedRemoval sets the component key to Removed, and blocks the deletion of the pod of deploymentName with a
// finalizer until unblockRemoval is called.
func startBlockedRemoval(ctx context.Context, key, deploymentName string) (unblockRemoval func(context.Context)) {
	pods := listComponentPods(ctx)
	pod := &pods[slices.IndexFunc(pods, func(pod corev1.Pod) bool { return strings.HasPrefix(pod.Name, deploymentName) })]
	setFinalizers := func(ctx context.Context, finalizers string) {
		patch := client.RawPatch(types.MergePatchType, []byte(`{"metadata": {"finalizers": `+finalizers+`}}`))
		Expect(client.IgnoreNotFound(framework.AdminClient.Patch(ctx, pod, patch))).To(Succeed())
	}
	unblockRemoval = func(ctx context.Context) { setFinalizers(ctx, `null`) }
	DeferCleanup(unblockRemoval)
	setFinalizers(ctx, `["e2e.dais.dev/block-deletion"]`)
	framework.SetManagementState(ctx, commonv1.Removed, key)
	return unblockRemoval
}

func listComponentPods(ctx context.Context) []corev1.Pod {
	var pods corev1.PodList
	Expect(framework.AdminClient.List(ctx, &pods, client.InNamespace(framework.GetApplicationsNamespace(ctx)))).To(Succeed())
	return pods.Items
}

// getRestartCountsByPod returns the container restart count of each component pod that is not terminating.
func getRestartCountsByPod(ctx context.Context) map[string]int32 {
	restartCounts := map[string]int32{}
	for _, pod := range listComponentPods(ctx) {
		for _, container := range pod.Status.ContainerStatuses {
			if pod.DeletionTimestamp == nil {
				restartCounts[pod.Name] += container.RestartCount
			}
		}
	}
	return restartCounts
}

// uninstallOLMOperator follows the uninstall procedure in docs/install.md.
func uninstallOLMOperator(ctx context.Context) {
	framework.DeletePlatform(ctx)
	By("uninstalling")
	for _, kind := range []client.Object{&v1alpha1.Subscription{}, &v1alpha1.ClusterServiceVersion{}} {
		Expect(framework.AdminClient.DeleteAllOf(ctx, kind, client.InNamespace(framework.OperatorNamespace),
			client.HasLabels{"operators.coreos.com/dais.dais-system"})).To(Succeed())
	}
	namespace := &corev1.Namespace{Name: framework.OperatorNamespace}
	Expect(client.IgnoreNotFound(framework.AdminClient.Delete(ctx, namespace))).To(Succeed())
	framework.WaitForDeletion(ctx, namespace)
}

// deleteResidualOLMObjects deletes the objects that OLM retains after an uninstall, as listed in docs/install.md.
func deleteResidualOLMObjects(ctx context.Context) {
	By("deleting the objects that OLM retains")
	for _, kind := range []client.Object{&apiextensionsv1.CustomResourceDefinition{}, &rbacv1.ClusterRole{}} {
		Expect(framework.AdminClient.DeleteAllOf(ctx, kind, client.MatchingLabels{"app.kubernetes.io/name": "dais"})).To(Succeed())
	}
	// OLM recreates the Operator object while any of its CRDs exists.
	operator := &operatorsv1.Operator{Name: "dais." + framework.OperatorNamespace}
	Eventually(ctx, func(g Gomega) {
		g.Expect(listObjectNames(ctx, nil, "CustomResourceDefinition.v1.apiextensions.k8s.io")).NotTo(HaveKey(HaveSuffix(".dais.dev")))
		g.Expect(framework.AdminClient.Delete(ctx, operator)).To(MatchError(apierrors.IsNotFound, "IsNotFound"))
	}).Should(Succeed())
}

// listClusterScopedObjects returns the names of the cluster-scoped objects that an installation can leak.
func listClusterScopedObjects(ctx context.Context) sets.Set[string] {
	return listObjectNames(ctx, nil, "Operator.v1.operators.coreos.com",
		"ClusterRole.v1.rbac.authorization.k8s.io", "ClusterRoleBinding.v1.rbac.authorization.k8s.io",
		"MutatingWebhookConfiguration.v1.admissionregistration.k8s.io", "ValidatingWebhookConfiguration.v1.admissionregistration.k8s.io")
}

// listComponentObjects returns the names of the objects that Dais has created for components, in all namespaces.
func listComponentObjects(ctx context.Context) sets.Set[string] {
	return listObjectNames(ctx, client.HasLabels{object.ComponentLabel},
		"Deployment.v1.apps", "Service.v1.", "ServiceAccount.v1.", "ConfigMap.v1.", "Secret.v1.",
		"Role.v1.rbac.authorization.k8s.io", "RoleBinding.v1.rbac.authorization.k8s.io")
}

func listObjectNames(ctx context.Context, labelKeys client.HasLabels, kinds ...string) sets.Set[string] {
	names := sets.New[string]()
	for _, kind := range kinds {
		gvk, _ := schema.ParseKindArg(kind)
		for _, item := range framework.ListMetadata(ctx, *gvk, labelKeys) {
			names.Insert(gvk.Kind + " " + client.ObjectKeyFromObject(&item).String())
		}
	}
	return names
}
