// Package olm converts the operator's manifests to a bundle and a file-based catalog for the Operator Lifecycle Manager.
package olm

import (
	"encoding/base64"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/blang/semver/v4"
	"github.com/operator-framework/api/pkg/lib/version"
	"github.com/operator-framework/api/pkg/operators/v1alpha1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/dais-platform/dais/config"
	"github.com/dais-platform/dais/internal/components"
)

// The package and channel names that a Subscription refers to.
const (
	Package = "dais"
	Channel = "stable"
)

// Release contains the version-specific inputs of a bundle.
type Release struct {
	Version semver.Version
	// Image is the operator image, and Architectures lists the GOARCH values that it is built for.
	Image         string
	Architectures []string
	RelatedImages components.RelatedImages
}

// Bundle is the OLM bundle of one Dais version.
type Bundle struct {
	CSV v1alpha1.ClusterServiceVersion
	// objects are the manifests that a ClusterServiceVersion cannot embed.
	objects         []*unstructured.Unstructured
	scorecardConfig []byte
}

// NewBundle builds the bundle of release from the config directory of repository.
func NewBundle(repository fs.FS, release Release) (*Bundle, error) {
	b := &Bundle{}
	if err := b.readSourceFiles(repository); err != nil {
		return nil, err
	}
	objects, err := config.BuildManifestsWithImage(release.Image, release.RelatedImages)
	if err != nil {
		return nil, err
	}
	if b.CSV.Spec.InstallStrategy, b.objects, err = buildInstallStrategy(objects); err != nil {
		return nil, err
	}
	for _, object := range b.objects {
		removeNullable(object.Object)
	}
	if err := setOwnedCRDs(&b.CSV, b.objects); err != nil {
		return nil, err
	}
	b.setReleaseFields(release)
	return b, nil
}

func (b *Bundle) readSourceFiles(repository fs.FS) error {
	var baseCSV, icon, sample []byte
	for name, data := range map[string]*[]byte{
		"config/manifests/clusterserviceversion.yaml": &baseCSV,
		"config/manifests/icon.svg":                   &icon,
		"config/samples/datasciencecluster.yaml":      &sample,
		"config/scorecard/config.yaml":                &b.scorecardConfig,
	} {
		var err error
		if *data, err = fs.ReadFile(repository, name); err != nil {
			return err
		}
	}
	if err := yaml.UnmarshalStrict(baseCSV, &b.CSV); err != nil {
		return fmt.Errorf("decoding config/manifests/clusterserviceversion.yaml: %w", err)
	}
	example, err := yaml.YAMLToJSON(sample)
	if err != nil {
		return fmt.Errorf("decoding config/samples/datasciencecluster.yaml: %w", err)
	}
	b.CSV.Spec.Icon = []v1alpha1.Icon{{MediaType: "image/svg+xml", Data: base64.StdEncoding.EncodeToString(icon)}}
	b.CSV.Annotations["alm-examples"] = "[" + string(example) + "]"
	// The console offers to create this resource as soon as the operator is installed.
	b.CSV.Annotations["operatorframework.io/initialization-resource"] = string(example)
	return nil
}

func (b *Bundle) setReleaseFields(release Release) {
	csv := &b.CSV
	csv.Name, csv.Spec.Version = formatBundleName(release.Version), version.OperatorVersion{Version: release.Version}
	csv.Annotations["containerImage"] = release.Image
	csv.Annotations["olm.skipRange"] = formatSkipRange(release.Version)
	for _, architecture := range release.Architectures {
		csv.Labels["operatorframework.io/arch."+architecture] = "supported"
	}
	csv.Spec.RelatedImages = []v1alpha1.RelatedImage{{Name: "manager", Image: release.Image}}
	for _, variable := range slices.Sorted(maps.Keys(release.RelatedImages)) {
		name := strings.ToLower(strings.TrimPrefix(variable, "RELATED_IMAGE_"))
		related := v1alpha1.RelatedImage{Name: name, Image: release.RelatedImages[variable]}
		csv.Spec.RelatedImages = append(csv.Spec.RelatedImages, related)
	}
	// OpenShift requires that a disconnected operator references every image by digest.
	hasTaggedImage := slices.ContainsFunc(csv.Spec.RelatedImages, func(related v1alpha1.RelatedImage) bool {
		return !strings.Contains(related.Image, "@")
	})
	csv.Annotations["features.operators.openshift.io/disconnected"] = strconv.FormatBool(!hasTaggedImage)
}

func formatBundleName(version semver.Version) string { return Package + ".v" + version.String() }

// GetBundleLabels returns the labels that describe the bundle layout. They are set on the image and in metadata/annotations.yaml.
func GetBundleLabels() map[string]string {
	const bundlePrefix, testPrefix = "operators.operatorframework.io.bundle.", "operators.operatorframework.io.test."
	return map[string]string{
		bundlePrefix + "mediatype.v1":       "registry+v1",
		bundlePrefix + "manifests.v1":       "manifests/",
		bundlePrefix + "metadata.v1":        "metadata/",
		bundlePrefix + "package.v1":         Package,
		bundlePrefix + "channels.v1":        Channel,
		bundlePrefix + "channel.default.v1": Channel,
		testPrefix + "mediatype.v1":         "scorecard+v1",
		testPrefix + "config.v1":            "tests/scorecard/",
	}
}

// EncodeFiles returns the bundle's files by path.
func (b *Bundle) EncodeFiles() (map[string][]byte, error) {
	csv, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&b.CSV)
	if err != nil {
		return nil, err
	}
	delete(csv, "status")
	documents := map[string]map[string]any{
		"manifests/" + Package + ".clusterserviceversion.yaml": csv,
		"metadata/annotations.yaml":                            {"annotations": GetBundleLabels()},
	}
	for _, object := range b.objects {
		documents[fmt.Sprintf("manifests/%s.%s.yaml", object.GetName(), strings.ToLower(object.GetKind()))] = object.Object
	}
	files := map[string][]byte{"tests/scorecard/config.yaml": b.scorecardConfig}
	for name, document := range documents {
		if files[name], err = yaml.Marshal(document); err != nil {
			return nil, err
		}
	}
	return files, nil
}
