package framework

import (
	"context"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
)

// Namespaces that the suite creates in addition to its projects.
const (
	OperatorNamespace = "dais-system"
	// CustomApplicationsNamespace is for specs that need a non-default applications namespace.
	CustomApplicationsNamespace = "dais-e2e-custom"
)

const componentLabel = "dais.dev/component"

var suiteNamespaces = []string{OperatorNamespace, commonv1.DefaultApplicationsNamespace, CustomApplicationsNamespace}

// cleanUpCluster restores the cluster's initial state, so it also deletes the CRDs and namespaces that Dais retains.
func cleanUpCluster(ctx context.Context) {
	DeletePlatform(ctx)
	UninstallOperator(ctx)
	By("deleting the components' CRDs and the suite's namespaces")
	var objectsToDelete []client.Object
	for _, name := range listDaisCRDNames(ctx) {
		objectsToDelete = append(objectsToDelete, removeCustomResourceFinalizers(ctx, name))
	}
	for _, name := range append(listProjectNames(ctx), suiteNamespaces...) {
		objectsToDelete = append(objectsToDelete, &corev1.Namespace{Name: name})
	}
	deleteObjects(ctx, objectsToDelete)
}

func deleteObjects[O client.Object](ctx context.Context, objects []O) {
	GinkgoHelper()
	for _, object := range objects {
		Expect(client.IgnoreNotFound(AdminClient.Delete(ctx, object))).To(Succeed())
	}
	for _, object := range objects {
		WaitForDeletion(ctx, object)
	}
}

// listDaisCRDNames returns the names of Dais's CRDs and of the component CRDs that it has installed.
func listDaisCRDNames(ctx context.Context) []string {
	var names []string
	for _, crd := range ListMetadata(ctx, apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition")) {
		if metav1.HasLabel(crd.ObjectMeta, componentLabel) || strings.HasSuffix(crd.Name, ".dais.dev") {
			names = append(names, crd.Name)
		}
	}
	return names
}

// removeCustomResourceFinalizers removes the finalizers from the custom resources of the CRD crdName, because their
// controller no longer runs. It returns the CRD.
func removeCustomResourceFinalizers(ctx context.Context, crdName string) *apiextensionsv1.CustomResourceDefinition {
	crd := &apiextensionsv1.CustomResourceDefinition{}
	Expect(AdminClient.Get(ctx, client.ObjectKey{Name: crdName}, crd)).To(Succeed())
	version, err := apihelpers.GetCRDStorageVersion(crd)
	Expect(err).NotTo(HaveOccurred())
	for _, object := range ListMetadata(ctx, schema.GroupVersionKind{Group: crd.Spec.Group, Version: version, Kind: crd.Spec.Names.Kind}) {
		finalizerPatch := client.RawPatch(types.MergePatchType, []byte(`{"metadata": {"finalizers": null}}`))
		Expect(client.IgnoreNotFound(AdminClient.Patch(ctx, &object, finalizerPatch))).To(Succeed())
	}
	return crd
}

// ListMetadata returns the metadata of the objects of kind that match options.
func ListMetadata(ctx context.Context, kind schema.GroupVersionKind, options ...client.ListOption) []metav1.PartialObjectMetadata {
	var list metav1.PartialObjectMetadataList
	list.SetGroupVersionKind(kind)
	Expect(AdminClient.List(ctx, &list, options...)).To(Succeed())
	return list.Items
}

// WaitForDeletion waits until object no longer exists.
func WaitForDeletion(ctx context.Context, object client.Object) {
	GinkgoHelper()
	Eventually(ctx, func() error { return AdminClient.Get(ctx, client.ObjectKeyFromObject(object), object) }).
		Should(MatchError(apierrors.IsNotFound, "IsNotFound"), "%T %s still exists", object, object.GetName())
}
