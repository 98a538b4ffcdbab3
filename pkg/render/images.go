package render

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/distribution/reference"
	"k8s.io/apimachinery/pkg/util/sets"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	"github.com/dais-platform/dais/pkg/object"
	"github.com/dais-platform/dais/pkg/source"
)

// GPUSuffix is the tag suffix of a GPU build, which is a different image in the same repository.
const GPUSuffix = "-gpu"

var (
	imageToken           = regexp.MustCompile(`\w[\w./:@-]*`)
	invalidVariableChars = regexp.MustCompile(`[^A-Z0-9]+`)
)

// ListImages returns every image that any variant of src references, sorted.
func ListImages(src *source.Source) ([]string, error) {
	objects, err := renderAllVariants(src)
	if err != nil {
		return nil, err
	}
	images := sets.New[string]()
	rewriteImages(objects, resolveExtraImages(src), func(image string) string {
		images.Insert(image)
		return image
	})
	return sets.List(images), nil
}

// ListConfiguredImages returns the images that src references with input, sorted and before mirrors apply. The cluster's
// APIs are unknown, so the result covers each variant that they can select. Errors are conditions.StatusErrors.
func ListConfiguredImages(src *source.Source, input Input) ([]string, error) {
	apiSets := []sets.Set[string]{sets.New[string](), sets.New(ListOptionalAPIs(src)...)}
	for _, variant := range src.Variants {
		servedAPIs := sets.New[string]()
		satisfyConditions(variant.When, optionValues{}, servedAPIs)
		if !slices.ContainsFunc(apiSets, servedAPIs.Equal) {
			apiSets = append(apiSets, servedAPIs)
		}
	}
	renderer, images := NewRenderer(src), sets.New[string]()
	var errs []error
	for _, servedAPIs := range apiSets {
		info := NewOfflineClusterInfo()
		info.ServedAPIs, info.OpenShiftCABundle = servedAPIs, offlineCABundle
		base, objects, err := renderer.getBase(input, info)
		if err != nil {
			return nil, err
		}
		parameters := renderParameters{base: base, platform: &input.Spec.Platform, config: &input.Spec.ComponentConfig, clusterInfo: info}
		if _, err := customizeObjects(src, cloneObjects(objects), parameters, func(image string) string {
			images.Insert(image)
			return image
		}); err != nil {
			errs = append(errs, err)
		}
	}
	// An override may target an object that exists only on some clusters.
	if len(errs) == len(apiSets) {
		return nil, errs[0]
	}
	return sets.List(images), nil
}

// GetRelatedImageVariable returns the name of the operator's environment variable that overrides image.
func GetRelatedImageVariable(image string) string {
	name := image
	if named, err := reference.ParseNormalizedNamed(image); err == nil {
		name = reference.Path(named)
		if strings.HasSuffix(image, GPUSuffix) {
			name += GPUSuffix
		}
	}
	return "RELATED_IMAGE_" + invalidVariableChars.ReplaceAllString(strings.ToUpper(name), "_")
}

// MirrorImage rewrites image with the mirror that has the longest matching prefix. It returns image if none matches.
func MirrorImage(image string, mirrors []commonv1.Mirror) string {
	named, err := reference.ParseNormalizedNamed(image)
	if err != nil {
		return image // The kubelet reports the invalid reference.
	}
	mirroredImage, longestMatch := image, 0
	for _, mirror := range mirrors {
		// A prefix is not a valid reference, so it is normalized with a dummy repository appended.
		const dummyRepository = "/x/x"
		normalized, err := reference.ParseNormalizedNamed(strings.TrimSuffix(string(mirror.From), "/") + dummyRepository)
		if err != nil {
			continue
		}
		prefix := strings.TrimSuffix(normalized.Name(), dummyRepository)
		if len(prefix) > longestMatch && strings.HasPrefix(named.Name()+"/", prefix+"/") {
			mirroredImage = strings.TrimSuffix(string(mirror.To), "/") + strings.TrimPrefix(named.String(), prefix)
			longestMatch = len(prefix)
		}
	}
	return mirroredImage
}

// resolveRelatedImage returns the value of the RELATED_IMAGE_* variable of image, or image if the variable is unset.
func resolveRelatedImage(src *source.Source, image string) string {
	return cmp.Or(src.Getenv(GetRelatedImageVariable(image)), image)
}

// resolveExtraImages returns src.ExtraImages as they appear in the base objects.
func resolveExtraImages(src *source.Source) []string {
	var images []string
	for _, image := range src.ExtraImages {
		images = append(images, resolveRelatedImage(src, image))
	}
	return images
}

// rewriteImages applies rewrite to each container image, and to each of extraImages that is a whole token in any string value.
func rewriteImages(objects []object.Object, extraImages []string, rewrite func(image string) string) {
	var visitNode func(node any, parentKey, key string) any
	visitNode = func(node any, parentKey, key string) any {
		switch node := node.(type) {
		case string:
			if key == "image" && slices.Contains(containerListFields, parentKey) {
				return rewrite(node)
			}
			return rewriteImageTokens(node, extraImages, rewrite)
		case []any:
			for i, item := range node {
				node[i] = visitNode(item, parentKey, key)
			}
		case object.Fields:
			for childKey, child := range node {
				node[childKey] = visitNode(child, key, childKey)
			}
		}
		return node
	}
	for _, o := range objects {
		if o.GroupKind != object.CRD {
			visitNode(o.Content.Object, "", "")
		}
	}
}

func rewriteImageTokens(text string, images []string, rewrite func(image string) string) string {
	if !slices.ContainsFunc(images, func(image string) bool { return strings.Contains(text, image) }) {
		return text
	}
	return imageToken.ReplaceAllStringFunc(text, func(token string) string {
		if slices.Contains(images, token) {
			return rewrite(token)
		}
		return token
	})
}
