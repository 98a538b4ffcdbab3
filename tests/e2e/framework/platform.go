package framework

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
)

func newEmptyPlatform() *platformv1.DataScienceCluster {
	return &platformv1.DataScienceCluster{Name: platformv1.InstanceName}
}

// GetPlatform returns the live DataScienceCluster.
func GetPlatform(ctx context.Context) *platformv1.DataScienceCluster {
	GinkgoHelper()
	platform := newEmptyPlatform()
	Expect(AdminClient.Get(ctx, client.ObjectKeyFromObject(platform), platform)).To(Succeed())
	return platform
}

// GetApplicationsNamespace returns spec.applicationsNamespace of the DataScienceCluster.
func GetApplicationsNamespace(ctx context.Context) string {
	return GetPlatform(ctx).Spec.ApplicationsNamespace
}

// ListInstalledKeys returns the keys in status.components: the components that are enabled or still being removed.
func ListInstalledKeys(ctx context.Context) []string {
	return slices.Sorted(maps.Keys(GetPlatform(ctx).Status.Components))
}

// EnsurePlatform establishes the initial state of a spec: every selected component is Managed and Ready.
func EnsurePlatform(ctx context.Context) {
	GinkgoHelper()
	Expect(client.IgnoreAlreadyExists(AdminClient.Create(ctx, newEmptyPlatform()))).To(Succeed())
	EnableComponents(ctx, ListSelectedKeys()...)
}

// CreatePlatform replaces the DataScienceCluster, until the end of the spec, with one that has the given settings and all
// selected components. It does not wait for readiness.
func CreatePlatform(ctx context.Context, settings commonv1.Platform) {
	GinkgoHelper()
	DeletePlatform(ctx)
	DeferCleanup(DeletePlatform)
	platform := newEmptyPlatform()
	platform.Spec.Platform = settings
	Expect(AdminClient.Create(ctx, platform)).To(Succeed())
	SetManagementState(ctx, commonv1.Managed, ListSelectedKeys()...)
}

// DeletePlatform deletes the DataScienceCluster, if it exists, and waits for the deletion to complete.
func DeletePlatform(ctx context.Context) {
	GinkgoHelper()
	recordRBACDenials(ctx)
	err := AdminClient.Delete(ctx, newEmptyPlatform())
	if apierrors.IsNotFound(err) || meta.IsNoMatchError(err) {
		return
	}
	By("deleting the DataScienceCluster")
	Expect(err).NotTo(HaveOccurred())
	Eventually(ctx, func(g Gomega) {
		platform := newEmptyPlatform()
		err := AdminClient.Get(ctx, client.ObjectKeyFromObject(platform), platform)
		g.Expect(apierrors.IsNotFound(err)).
			To(BeTrueBecause("the DataScienceCluster should be deleted (error: %v)\n%s", err, formatConditions(platform)))
	}).Should(Succeed())
}

// EnableComponents sets the components in keys to Managed, and waits until the platform is Ready.
func EnableComponents(ctx context.Context, keys ...string) {
	GinkgoHelper()
	SetManagementState(ctx, commonv1.Managed, keys...)
	WaitForPlatformReady(ctx)
}

// RemoveComponents sets the components in keys to Removed, and waits until they are absent from status.components.
func RemoveComponents(ctx context.Context, keys ...string) {
	GinkgoHelper()
	By("removing " + strings.Join(keys, ", "))
	recordRBACDenials(ctx)
	SetManagementState(ctx, commonv1.Removed, keys...)
	for _, key := range keys {
		Eventually(ctx, func(g Gomega) {
			platform := GetPlatform(ctx)
			g.Expect(platform.Status.Components).NotTo(HaveKey(key), formatConditions(platform))
		}).Should(Succeed())
	}
}

// SetManagementState sets the components in keys to state in one patch. It does not wait for a reconcile.
func SetManagementState(ctx context.Context, state commonv1.ManagementState, keys ...string) {
	GinkgoHelper()
	componentEntries := make([]string, len(keys))
	for i, key := range keys {
		componentEntries[i] = fmt.Sprintf("%s: {managementState: %s}", key, state)
	}
	patchPlatformSpec(ctx, "components: {"+strings.Join(componentEntries, ", ")+"}")
}

// ConfigurePlatform merges specYAML into the DataScienceCluster's spec until the end of the test, and waits until it is
// Ready.
func ConfigurePlatform(ctx context.Context, specYAML string) {
	GinkgoHelper()
	recordRBACDenials(ctx)
	originalSpec := GetPlatform(ctx).Spec
	DeferCleanup(func(ctx context.Context) {
		recordRBACDenials(ctx)
		platform := GetPlatform(ctx)
		restorePatch := client.MergeFrom(platform.DeepCopy())
		platform.Spec = originalSpec
		Expect(AdminClient.Patch(ctx, platform, restorePatch)).To(Succeed())
	})
	patchPlatformSpec(ctx, specYAML)
	WaitForPlatformReady(ctx)
}

func patchPlatformSpec(ctx context.Context, specYAML string) {
	GinkgoHelper()
	patch, err := yaml.YAMLToJSON([]byte(specYAML))
	Expect(err).NotTo(HaveOccurred())
	mergePatch := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"spec": %s}`, patch))
	Expect(AdminClient.Patch(ctx, newEmptyPlatform(), mergePatch, client.FieldValidation("Strict"))).To(Succeed())
}

// WaitForPlatformReady waits until the DataScienceCluster is Ready at its current generation.
func WaitForPlatformReady(ctx context.Context) {
	GinkgoHelper()
	Eventually(ctx, func(g Gomega) {
		platform := GetPlatform(ctx)
		isReady := platform.Status.ObservedGeneration == platform.Generation &&
			meta.IsStatusConditionTrue(platform.Status.Conditions, "Ready")
		g.Expect(isReady).To(BeTrueBecause("the DataScienceCluster should be Ready\n%s", formatConditions(platform)))
	}).Should(Succeed())
}

func formatConditions(platform *platformv1.DataScienceCluster) string {
	var builder strings.Builder
	for _, condition := range platform.Status.Conditions {
		fmt.Fprintf(&builder, "  %s=%s (%s) %s\n", condition.Type, condition.Status, condition.Reason, condition.Message)
	}
	return builder.String()
}
