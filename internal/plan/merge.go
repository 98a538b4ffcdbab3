package plan

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"

	jsonpatch "github.com/evanphx/json-patch/v5"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	"github.com/dais-platform/dais/internal/installation"
	"github.com/dais-platform/dais/pkg/object"
)

// MergeWithLiveSpec returns manifest with the spec that `kubectl apply` of it would produce. That is a three-way merge: a live
// field that manifest omits is deleted if the last applied manifest had it, and is retained otherwise.
func MergeWithLiveSpec(ctx context.Context, reader client.Reader, manifest object.Fields) (object.Fields, error) {
	// The Go type cannot distinguish an unset field from its zero value.
	live := &unstructured.Unstructured{}
	live.SetGroupVersionKind(platformv1.GroupVersion.WithKind(platformv1.Kind))
	if err := reader.Get(ctx, client.ObjectKey{Name: platformv1.InstanceName}, live); err != nil {
		return manifest, installation.IgnoreAbsent(err)
	}
	liveJSON, err := live.MarshalJSON()
	if err != nil {
		return nil, err
	}
	manifestJSON, err := json.Marshal(manifest)
	if err != nil {
		return nil, err
	}
	lastAppliedJSON := []byte(live.GetAnnotations()[corev1.LastAppliedConfigAnnotation])
	patch, err := jsonmergepatch.CreateThreeWayJSONMergePatch(lastAppliedJSON, manifestJSON, liveJSON)
	if err != nil {
		return nil, fmt.Errorf("computing the patch from annotation %s: %w", corev1.LastAppliedConfigAnnotation, err)
	}
	mergedJSON, err := jsonpatch.MergePatch(liveJSON, patch)
	if err != nil {
		return nil, err
	}
	var merged unstructured.Unstructured
	if err := merged.UnmarshalJSON(mergedJSON); err != nil {
		return nil, err
	}
	result := maps.Clone(manifest)
	result["spec"] = merged.Object["spec"]
	return result, nil
}
