package e2e_test

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	"github.com/dais-platform/dais/tests/e2e/framework"
)

// This spec has every component key as a label, so that a run of any single component includes it.
var _ = framework.DescribePlatform(Label(listComponentKeys()...), func() {
	It("runs the workloads after every component is removed and re-enabled", func(ctx context.Context) {
		framework.EnsurePlatform(ctx)

		installedKeys := framework.ListInstalledKeys(ctx)
		framework.RemoveComponents(ctx, installedKeys...)
		Expect(listComponentDeployments(ctx)).To(BeEmpty())

		framework.EnableComponents(ctx, installedKeys...)
		framework.VerifyComponents(ctx)
	})
})

func listComponentKeys() []string {
	var keys []string
	for _, kind := range componentsv1.Kinds {
		keys = append(keys, kind.Key)
	}
	return keys
}

// listComponentDeployments lists the Deployments in the applications namespace.
func listComponentDeployments(ctx context.Context) ([]appsv1.Deployment, error) {
	var list appsv1.DeploymentList
	err := framework.AdminClient.List(ctx, &list, client.InNamespace(framework.GetApplicationsNamespace(ctx)))
	return list.Items, err
}
