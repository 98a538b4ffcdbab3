package components_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/yaml"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	"github.com/dais-platform/dais/config"
	"github.com/dais-platform/dais/internal/components"
	"github.com/dais-platform/dais/pkg/object"
	"github.com/dais-platform/dais/pkg/render"
)

// renderBuiltInComponents returns the objects of all variants, except the shared Namespace, keyed by component.
func renderBuiltInComponents(t *testing.T) map[string][]object.Object {
	t.Helper()
	definitions, err := components.Load("", nil)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	objects := map[string][]object.Object{}
	for _, component := range definitions {
		variantObjects, err := render.NewRenderer(component.Source).RenderAllVariants()
		NewWithT(t).Expect(err).NotTo(HaveOccurred())
		objects[component.Key] = slices.DeleteFunc(slices.Clone(variantObjects), func(o object.Object) bool {
			return o.Policy == object.PolicyCreateIfMissing
		})
	}
	return objects
}

func TestBuiltInObjectsAreUniqueRelocatableAndOptIn(t *testing.T) {
	g := NewWithT(t)
	isBuiltInGroup := func(group any) bool { return !strings.Contains(group.(string), ".") }
	owners := map[object.Ref]string{}
	for key, objects := range renderBuiltInComponents(t) {
		for _, o := range objects {
			g.Expect(owners[o.Ref]).To(BeElementOf("", key), "%s and another component both contain %s", key, o.Ref)
			owners[o.Ref] = key
			g.Expect(yaml.Marshal(o.Content)).NotTo(ContainSubstring("dais-platform"), "%s references the default namespace", o.Ref)
			for _, webhook := range object.GetItems(o.Content.Object, "webhooks") {
				for _, rule := range object.GetItems(webhook, "rules") {
					if slices.ContainsFunc(object.Get[[]any](rule, "apiGroups"), isBuiltInGroup) {
						g.Expect(webhook).To(Or(HaveKey("objectSelector"), HaveKey("matchConditions")),
							"%s intercepts built-in objects that have not opted in", webhook["name"])
					}
				}
			}
		}
	}
}

func TestEveryImageIsMirroredAndHasAUniqueVariable(t *testing.T) {
	g := NewWithT(t)
	definitions, err := components.Load("", nil)
	g.Expect(err).NotTo(HaveOccurred())
	var mirrors []commonv1.Mirror
	for _, registry := range []commonv1.ImagePrefix{"docker.io", "ghcr.io", "nvcr.io", "quay.io", "registry.k8s.io"} {
		mirrors = append(mirrors, commonv1.Mirror{From: registry, To: "mirror.test"})
	}
	spec := &commonv1.ComponentSpec{ApplicationsNamespace: "a", Images: commonv1.Images{Mirrors: mirrors}}
	variables := map[string]string{}
	for _, component := range definitions {
		images, err := render.ListImages(component.Source)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(images).NotTo(BeEmpty())
		result, err := render.NewRenderer(component.Source).Render(render.Input{Spec: spec}, render.NewOfflineClusterInfo())
		g.Expect(err).NotTo(HaveOccurred())
		for _, o := range result.Objects {
			g.Expect(yaml.Marshal(o.Content)).NotTo(MatchRegexp(`(docker\.io|ghcr\.io|nvcr\.io|quay\.io|registry\.k8s\.io)/`), "%s", o.Ref)
		}
		for _, image := range images {
			g.Expect(render.MirrorImage(image, mirrors)).To(HavePrefix("mirror.test/"))
			g.Expect(variables[render.GetRelatedImageVariable(image)]).To(BeElementOf("", image))
			variables[render.GetRelatedImageVariable(image)] = image
		}
	}
}

func TestCRDValidatesEachBuiltInDependency(t *testing.T) {
	g := NewWithT(t)
	definitions, err := components.Load("", nil)
	g.Expect(err).NotTo(HaveOccurred())
	crd, err := fs.ReadFile(config.FS, "crd/datascienceclusters.platform.dais.dev.yaml")
	g.Expect(err).NotTo(HaveOccurred())
	for _, component := range definitions {
		for _, dependency := range component.Source.DependsOn {
			g.Expect(strings.Contains(string(crd), component.Key+" needs "+dependency)).To(BeTrue(),
				"add a rule to platformv1.Components for %s", component.Key)
		}
	}
}

func TestRoleHasNoWildcardAndCannotDeleteData(t *testing.T) {
	g := NewWithT(t)
	data, err := fs.ReadFile(config.FS, "rbac/role.yaml")
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(data).NotTo(ContainSubstring("*"))
	var role rbacv1.ClusterRole
	g.Expect(yaml.Unmarshal(data, &role)).To(Succeed())
	for _, rule := range role.Rules {
		if slices.Contains(rule.Verbs, "escalate") || slices.Contains(rule.Verbs, "bind") {
			g.Expect(rule.ResourceNames).NotTo(BeEmpty())
		}
		if slices.Contains(rule.Verbs, "delete") {
			g.Expect(rule.Resources).NotTo(ContainElement(BeElementOf("customresourcedefinitions", "namespaces", "persistentvolumeclaims")))
		}
	}
}

func TestInvalidManifestsDirectoryIsRejected(t *testing.T) {
	g := NewWithT(t)
	directory := t.TempDir()
	g.Expect(components.Load(filepath.Join(directory, "missing"), nil)).Error().To(MatchError(fs.ErrNotExist))
	g.Expect(components.Load(directory, nil)).Error().To(MatchError(ContainSubstring("no subdirectory named for a component: jobset")))
	g.Expect(os.Mkdir(filepath.Join(directory, "jobset"), 0o755)).To(Succeed())
	g.Expect(os.WriteFile(filepath.Join(directory, "jobset", "component.yaml"), []byte("dependsOn: [trainer]"), 0o600)).To(Succeed())
	g.Expect(components.Load(directory, nil)).Error().To(MatchError(ContainSubstring("cycle")))
}

func TestPodsSatisfyRestrictedV2OnOpenShift(t *testing.T) {
	g := NewWithT(t)
	definitions, err := components.Load("", nil)
	g.Expect(err).NotTo(HaveOccurred())
	for _, component := range definitions {
		spec := &commonv1.ComponentSpec{ApplicationsNamespace: "a"}
		info := render.ClusterInfo{ServedAPIs: sets.New[string](), OpenShiftCABundle: "injected"}
		for _, api := range render.ListOptionalAPIs(component.Source) {
			if strings.HasSuffix(api, ".openshift.io") {
				info.ServedAPIs.Insert(api)
			}
		}
		result, err := render.NewRenderer(component.Source).Render(render.Input{Spec: spec}, info)
		g.Expect(err).NotTo(HaveOccurred())
		for _, o := range result.Objects {
			// The SecurityContextConstraints assign these from the namespace's range, and reject any other value.
			g.Expect(yaml.Marshal(o.Content)).NotTo(MatchRegexp(`\b(runAsUser|fsGroup|seLinuxOptions|hostPath|hostPort):`), "%s", o.Ref)
		}
	}
}
