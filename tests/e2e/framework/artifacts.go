package framework

import (
	"context"
	"os"
	"path/filepath"
	"regexp"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	"github.com/dais-platform/dais/tests/cluster/programs"
)

var nonWordPattern = regexp.MustCompile(`\W+`)

// artifactKinds excludes Secrets and ConfigMaps, because CI publishes the artifacts.
var artifactKinds = []schema.GroupVersionKind{
	corev1.SchemeGroupVersion.WithKind("Pod"),
	corev1.SchemeGroupVersion.WithKind("Event"),
	appsv1.SchemeGroupVersion.WithKind("Deployment"),
}

// saveArtifactsOnFailure writes statuses, events and logs to a directory under artifacts/ if the spec has failed.
func saveArtifactsOnFailure(ctx context.Context) {
	if CurrentSpecReport().Failed() {
		saveArtifacts(ctx, CurrentSpecReport().FullText())
	}
}

func saveArtifacts(ctx context.Context, specName string) {
	repositoryRoot, err := programs.FindRepositoryRoot(ctx)
	Expect(err).NotTo(HaveOccurred())
	outputDirectory := filepath.Join(repositoryRoot, "artifacts", nonWordPattern.ReplaceAllString(specName, "-"))
	Expect(os.RemoveAll(outputDirectory)).To(Succeed())
	Expect(os.MkdirAll(outputDirectory, 0o750)).To(Succeed())
	AddReportEntry("Statuses and logs are in " + outputDirectory)
	writeArtifact := func(name, content string) {
		Expect(os.WriteFile(filepath.Join(outputDirectory, name), []byte(content), 0o600)).To(Succeed())
	}

	writeArtifact("DataScienceCluster.yaml", dumpObjects(ctx, platformv1.GroupVersion.WithKind(platformv1.Kind), ""))
	for _, kind := range componentsv1.Kinds {
		writeArtifact(kind.Key+".yaml", dumpObjects(ctx, kind.GroupVersionKind(), ""))
	}
	namespaces := append(listProjectNames(ctx), suiteNamespaces...)
	for _, namespace := range namespaces {
		for _, kind := range artifactKinds {
			writeArtifact(namespace+"."+kind.Kind+".yaml", dumpObjects(ctx, kind, namespace))
		}
	}
	for name, content := range iterateLogs(ctx, namespaces) {
		writeArtifact(name+".log", content)
	}
}

// dumpObjects returns the objects of kind in namespace as YAML. If the list request fails, it returns the error text, so
// that the other artifacts are still written.
func dumpObjects(ctx context.Context, kind schema.GroupVersionKind, namespace string) string {
	var list unstructured.UnstructuredList
	list.SetGroupVersionKind(kind)
	if err := AdminClient.List(ctx, &list, client.InNamespace(namespace)); err != nil {
		return err.Error()
	}
	for _, object := range list.Items {
		object.SetManagedFields(nil)
	}
	content, err := yaml.Marshal(list.Items)
	Expect(err).NotTo(HaveOccurred())
	return string(content)
}
