package framework

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
)

// expectNoExistingInstallation protects an existing installation, which the suite would reconfigure and then delete.
func expectNoExistingInstallation(ctx context.Context) {
	var platforms platformv1.DataScienceClusterList
	Expect(AdminClient.List(ctx, &platforms)).To(Or(Succeed(), MatchError(meta.IsNoMatchError, "IsNoMatchError")))
	if len(platforms.Items) > 0 {
		Fail("cannot run the suite: the cluster already has a DataScienceCluster, which the suite would delete")
	}
	Expect(listDaisCRDNames(ctx)).To(BeEmpty(), "cannot run the suite: the cluster already has CRDs from Dais, which the suite would delete")
	for _, name := range suiteNamespaces {
		Expect(AdminClient.Get(ctx, client.ObjectKey{Name: name}, &corev1.Namespace{})).To(MatchError(apierrors.IsNotFound, "IsNotFound"),
			"cannot run the suite: the cluster already has namespace %s, which the suite would delete", name)
	}
}
