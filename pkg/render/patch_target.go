package render

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	"github.com/dais-platform/dais/pkg/object"
)

// selectObjects returns the objects, other than CRDs, that match target. If there are none, the error lists the candidates.
func selectObjects(objects []object.Object, target *commonv1.PatchTarget) ([]object.Object, error) {
	idSelector, err := types.NewSelectorRegex(&types.Selector{
		Group: target.Group, Version: target.Version, Kind: target.Kind, Name: target.Name, Namespace: target.Namespace})
	labelSelector, labelErr := labels.Parse(target.LabelSelector)
	annotationSelector, annotationErr := labels.Parse(target.AnnotationSelector)
	if err := errors.Join(err, labelErr, annotationErr); err != nil {
		return nil, fmt.Errorf("target: %w", err)
	}
	var matchedObjects []object.Object
	var candidateNames, sameKindNames []string
	for _, o := range objects {
		if o.GroupKind == object.CRD {
			continue
		}
		name, gvk := o.Kind+" "+o.Name, o.Content.GroupVersionKind()
		candidateNames = append(candidateNames, name)
		if !idSelector.MatchGvk(resid.Gvk{Group: gvk.Group, Version: gvk.Version, Kind: gvk.Kind}) {
			continue
		}
		sameKindNames = append(sameKindNames, name)
		if idSelector.MatchName(o.Name) && idSelector.MatchNamespace(o.Namespace) &&
			labelSelector.Matches(labels.Set(o.Content.GetLabels())) && annotationSelector.Matches(labels.Set(o.Content.GetAnnotations())) {
			matchedObjects = append(matchedObjects, o)
		}
	}
	switch {
	case len(matchedObjects) > 0:
		return matchedObjects, nil
	case strings.EqualFold(target.Kind, object.CRD.Kind):
		return nil, errors.New("CRDs cannot be patched")
	case len(sameKindNames) > 0:
		candidateNames = sameKindNames
	}
	return nil, fmt.Errorf("the target {%s} matches no object; available: %s", formatTarget(target), formatNames(candidateNames))
}

// formatTarget returns the fields of target that are set, with their names in the API.
func formatTarget(target *commonv1.PatchTarget) string {
	fields := toUnstructured(target)
	var entries []string
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		entries = append(entries, fmt.Sprintf("%s: %s", name, fields[name]))
	}
	return strings.Join(entries, ", ")
}
