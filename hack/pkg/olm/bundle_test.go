package olm_test

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/blang/semver/v4"
	. "github.com/onsi/gomega"
	"github.com/operator-framework/api/pkg/manifests"
	"github.com/operator-framework/api/pkg/validation"
	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/yaml"

	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	"github.com/dais-platform/dais/hack/pkg/olm"
	"github.com/dais-platform/dais/internal/components"
	"github.com/dais-platform/dais/pkg/render"
)

var repository = os.DirFS("../../..")

func newBundle(g Gomega, version, image string, related components.RelatedImages) *olm.Bundle {
	bundle, err := olm.NewBundle(repository, olm.Release{Version: semver.MustParse(version), Image: image, RelatedImages: related})
	g.Expect(err).NotTo(HaveOccurred())
	return bundle
}

func loadCommittedBundle(g Gomega) *manifests.Bundle {
	bundle, err := manifests.GetBundleFromDir("../../../bundle")
	g.Expect(err).NotTo(HaveOccurred())
	return bundle
}

func TestBundlePassesValidators(t *testing.T) {
	g := NewWithT(t)
	bundle := loadCommittedBundle(g)
	validators := validation.DefaultBundleValidators.WithValidators(
		validation.ObjectValidator, validation.OperatorHubV2Validator, validation.StandardCapabilitiesValidator,
		validation.StandardCategoriesValidator, validation.GoodPracticesValidator, validation.AlphaDeprecatedAPIsValidator,
	)
	var warnings []string
	for _, result := range validators.Validate(append(bundle.ObjectsToValidate(), map[string]string{"k8s-version": "1.34"})...) {
		g.Expect(result.Errors).To(BeEmpty())
		for _, warning := range result.Warnings {
			warnings = append(warnings, warning.Error())
		}
	}

	// Dais creates the CRDs of enabled components at run time.
	expectedWarnings := []any{ContainSubstring("CSV contains permissions to create CRD")}
	// Only Dais writes these Kinds, and the console hides them.
	for _, kind := range componentsv1.Kinds {
		namesKind := ContainSubstring("Kind=" + kind.GroupVersionKind().Kind + ":")
		expectedWarnings = append(expectedWarnings, And(namesKind, ContainSubstring("should have an example")))
	}
	g.Expect(warnings).To(ConsistOf(expectedWarnings))
}

func TestBundleContainsOnlyOperatorCRDs(t *testing.T) {
	g := NewWithT(t)
	g.Expect(loadCommittedBundle(g).V1CRDs).To(
		And(HaveLen(len(componentsv1.Kinds)+1), HaveEach(HaveField("Spec.Group", HaveSuffix(".dais.dev")))))
}

func TestBundleHasNoNullableField(t *testing.T) {
	g := NewWithT(t)
	files, err := newBundle(g, "1.0.0", "example.test/dais:v1", nil).EncodeFiles()
	g.Expect(err).NotTo(HaveOccurred())
	crd := string(files["manifests/datascienceclusters.platform.dais.dev.customresourcedefinition.yaml"])
	g.Expect(crd).To(And(ContainSubstring("openAPIV3Schema"), Not(ContainSubstring("nullable"))))
}

func TestInstallStrategyHasOperatorRules(t *testing.T) {
	g := NewWithT(t)
	data, err := os.ReadFile("../../../config/rbac/role.yaml")
	g.Expect(err).NotTo(HaveOccurred())
	var role rbacv1.ClusterRole
	g.Expect(yaml.Unmarshal(data, &role)).To(Succeed())

	strategy := newBundle(g, "1.0.0", "dais:1", nil).CSV.Spec.InstallStrategy.StrategySpec
	g.Expect(strategy.ClusterPermissions).To(ConsistOf(And(HaveField("ServiceAccountName", "dais"), HaveField("Rules", role.Rules))))
	g.Expect(strategy.Permissions).To(ConsistOf(HaveField("Rules", ContainElement(HaveField("Resources", ConsistOf("leases"))))))
}

// Mirroring tools copy only relatedImages, so with the RELATED_IMAGE variables set no other image may be rendered.
func TestRelatedImagesListEveryRenderedImage(t *testing.T) {
	g := NewWithT(t)
	related, err := components.ListRelatedImages()
	g.Expect(err).NotTo(HaveOccurred())
	for variable, image := range related {
		related[variable] = "mirror.example.com/" + image
	}
	spec := newBundle(g, "1.0.0", "dais:1", related).CSV.Spec
	environment := map[string]string{}
	for _, variable := range spec.InstallStrategy.StrategySpec.DeploymentSpecs[0].Spec.Template.Spec.Containers[0].Env {
		environment[variable.Name] = variable.Value
	}

	definitions, err := components.Load("", func(name string) string { return environment[name] })
	g.Expect(err).NotTo(HaveOccurred())
	renderedImages := map[string]bool{"dais:1": true}
	for _, component := range definitions {
		images, err := render.ListImages(component.Source)
		g.Expect(err).NotTo(HaveOccurred())
		for _, image := range images {
			renderedImages[image] = true
		}
	}
	var listedImages []string
	for _, image := range spec.RelatedImages {
		listedImages = append(listedImages, image.Image)
	}
	g.Expect(listedImages).To(ConsistOf(slices.Collect(maps.Keys(renderedImages))))
}

func TestDisconnectedAnnotationRequiresDigests(t *testing.T) {
	g := NewWithT(t)
	const tagged, pinned = "example.com/a:1", "example.com/a@sha256:0123"
	for _, test := range []struct{ operator, component, expected string }{
		{pinned, pinned, "true"}, {pinned, tagged, "false"}, {tagged, pinned, "false"},
	} {
		bundle := newBundle(g, "1.0.0", test.operator, components.RelatedImages{"RELATED_IMAGE_A": test.component})
		g.Expect(bundle.CSV.Annotations).To(HaveKeyWithValue("features.operators.openshift.io/disconnected", test.expected), "%+v", test)
	}
}

func TestNewBundleRejectsUnknownDescriptorPath(t *testing.T) {
	g := NewWithT(t)
	editedRepository := fstest.MapFS{}
	for _, name := range []string{
		"manifests/clusterserviceversion.yaml", "manifests/icon.svg", "samples/datasciencecluster.yaml", "scorecard/config.yaml",
	} {
		data, err := os.ReadFile("../../../config/" + name)
		g.Expect(err).NotTo(HaveOccurred())
		editedRepository["config/"+name] = &fstest.MapFile{Data: []byte(strings.Replace(string(data), "path: proxy", "path: proxy.ftp", 1))}
	}
	g.Expect(olm.NewBundle(editedRepository, olm.Release{})).Error().
		To(MatchError(ContainSubstring("a descriptor names spec.proxy.ftp")))
}
