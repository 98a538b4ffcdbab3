// Package render computes the desired objects of a component from its source, its spec and a ClusterInfo.
// It is deterministic, and uses no cluster, network or kustomize plugin.
package render

import (
	"maps"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/util/sets"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	"github.com/dais-platform/dais/pkg/object"
	"github.com/dais-platform/dais/pkg/source"
)

// Input is the configuration of a component.
type Input struct {
	Spec *commonv1.ComponentSpec
	// Options is a pointer to the options struct of the component's Kind, or nil.
	Options any
}

// Result is a rendered component.
type Result struct {
	// Objects are in installation order, starting with the Namespace. They are cached, so callers must not modify them.
	Objects []object.Object
	Version string
	URL     string
}

// Renderer renders one source. It caches its last result, so that rendering unchanged inputs costs only a comparison.
// Only RenderAllVariants is safe for concurrent use.
type Renderer struct {
	source *source.Source

	baseCache      memo[baseParameters, []object.Object]
	resultCache    memo[renderParameters, []object.Object]
	getAllVariants func() ([]object.Object, error)
}

// renderParameters determine the rendered objects. They are a cache key, so they share no memory with the caller.
type renderParameters struct {
	base        baseParameters
	platform    *commonv1.Platform
	config      *commonv1.ComponentConfig
	clusterInfo ClusterInfo
}

// NewRenderer returns a Renderer for src.
func NewRenderer(src *source.Source) *Renderer {
	return &Renderer{source: src, getAllVariants: sync.OnceValues(func() ([]object.Object, error) { return renderAllVariants(src) })}
}

// Render returns the desired objects. info must contain what GetRequirements requests. Errors are conditions.StatusErrors.
func (r *Renderer) Render(input Input, info ClusterInfo) (Result, error) {
	base, baseObjects, err := r.getBase(input, info)
	if err != nil {
		return Result{}, err
	}
	parameters := renderParameters{
		base: base, platform: input.Spec.Platform.DeepCopy(), config: input.Spec.ComponentConfig.DeepCopy(), clusterInfo: info.deepCopy(),
	}
	objects, err := r.resultCache.getOrCompute(parameters, func() ([]object.Object, error) {
		return customizeObjects(r.source, cloneObjects(baseObjects), parameters, func(image string) string {
			return MirrorImage(image, parameters.platform.Images.Mirrors)
		})
	})
	if err != nil {
		return Result{}, err
	}
	url, err := substituteString(base.url, base.options)
	if err != nil {
		return Result{}, r.source.WrapError(err)
	}
	return Result{Objects: objects, Version: r.source.Version, URL: url}, nil
}

// RenderAllVariants renders the component with default settings and once for each variant, so that the result contains
// every kind and image that the component can deploy. The objects are cached, so callers must not modify them.
func (r *Renderer) RenderAllVariants() ([]object.Object, error) { return r.getAllVariants() }

// getBase returns the base objects for input, and the parameters that determine them.
func (r *Renderer) getBase(input Input, info ClusterInfo) (baseParameters, []object.Object, error) {
	options, err := resolveOptions(r.source, input, info)
	if err != nil {
		return baseParameters{}, nil, err
	}
	parameters := selectVariants(r.source, options, info.ServedAPIs)
	objects, err := r.baseCache.getOrCompute(parameters, func() ([]object.Object, error) { return renderBase(r.source, parameters) })
	return parameters, objects, err
}

// customizeObjects applies settings from the most general to the most specific, which therefore takes precedence. It modifies objects.
// Every image reference is finally replaced by the result of mirrorImage.
func customizeObjects(
	src *source.Source, objects []object.Object, parameters renderParameters, mirrorImage func(image string) string,
) ([]object.Object, error) {
	platform, info := parameters.platform, parameters.clusterInfo
	namespace := platform.ApplicationsNamespace
	proxy, err := resolveProxy(platform, info)
	if err != nil {
		return nil, err
	}
	objects = injectProxy(objects, src.Key, namespace, proxy)
	addExternalSecretDigests(objects, platform.Proxy, info.SecretDigests)
	if objects, err = injectCABundle(objects, src, platform, info); err != nil {
		return nil, err
	}
	addPullSecrets(objects, platform.Images.PullSecrets)
	configureWebhooks(objects, namespace)
	extraImages, err := applyOverrides(src, objects, platform.Scheduling, parameters.config)
	if err != nil {
		return nil, err
	}
	// Mirrors follow patches so that they apply to patched images. Keys follow patches so that no patch can copy one.
	rewriteImages(objects, extraImages, mirrorImage)
	injectCertificates(objects, info.Certificates)
	injectGeneratedKeys(objects, info.GeneratedKeys)
	if objects, err = expandPerProjectObjects(objects, info.Projects); err != nil {
		return nil, err
	}
	objects, err = finalizeObjects(objects, src.Key, namespace)
	addKeyPreconditions(objects, info.KeyResourceVersions)
	return objects, src.WrapError(err)
}

// applyOverrides applies scheduling and the workloads and patches of config. It returns the images that the objects may
// then reference outside the image field of a container.
func applyOverrides(
	src *source.Source, objects []object.Object, scheduling commonv1.Scheduling, config *commonv1.ComponentConfig,
) (extraImages []string, err error) {
	// The limits are read first, so that a patch cannot remove them.
	replicaLimits, err := getReplicaLimits(objects)
	if err != nil {
		return nil, src.WrapError(err)
	}
	extraImages = resolveExtraImages(src)
	var fields imageFields
	if len(config.Workloads) > 0 || len(config.Patches) > 0 {
		fields = findImageFields(objects, extraImages)
	}
	if err := overrideWorkloads(objects, scheduling, config.Workloads); err != nil {
		return nil, err
	}
	if err := applyPatches(objects, config.Patches); err != nil {
		return nil, err
	}
	return append(extraImages, fields.listNewImages(objects)...), checkReplicaLimits(objects, replicaLimits)
}

func renderAllVariants(src *source.Source) ([]object.Object, error) {
	spec := &commonv1.ComponentSpec{ApplicationsNamespace: "any"}
	defaultOptions, err := resolveOptions(src, Input{Spec: spec}, ClusterInfo{})
	if err != nil {
		return nil, err
	}
	var allObjects []object.Object
	var renderedPaths [][]string
	for _, variant := range slices.Concat([]source.Variant{{}}, src.Variants) {
		options, servedAPIs := maps.Clone(defaultOptions), sets.New[string]()
		satisfyConditions(variant.When, options, servedAPIs)
		base := selectVariants(src, options, servedAPIs)
		if slices.ContainsFunc(renderedPaths, func(paths []string) bool { return slices.Equal(paths, base.variantPaths) }) {
			continue
		}
		renderedPaths = append(renderedPaths, base.variantPaths)
		objects, err := renderBase(src, base)
		if err != nil {
			return nil, err
		}
		objects, err = customizeObjects(src, objects, renderParameters{
			platform: &spec.Platform, config: &spec.ComponentConfig, clusterInfo: ClusterInfo{Projects: []string{"project"}},
		}, func(image string) string { return image })
		if err != nil {
			return nil, err
		}
		allObjects = append(allObjects, objects...)
	}
	return allObjects, nil
}
