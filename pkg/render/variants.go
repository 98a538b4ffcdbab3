package render

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/dais-platform/dais/pkg/source"
)

// selectVariants returns the parameters that include each variant of src whose conditions are all true.
func selectVariants(src *source.Source, options optionValues, servedAPIs sets.Set[string]) baseParameters {
	parameters := baseParameters{options: options, url: src.URL}
	isFalse := func(condition source.Condition) bool { return !evaluateCondition(condition, options, servedAPIs) }
	for _, variant := range src.Variants {
		if !slices.ContainsFunc(variant.When, isFalse) {
			parameters.variantPaths = append(parameters.variantPaths, variant.Path)
			parameters.url = cmp.Or(variant.URL, parameters.url)
		}
	}
	return parameters
}

func evaluateCondition(condition source.Condition, options optionValues, servedAPIs sets.Set[string]) bool {
	value := options[condition.Option]
	switch {
	case condition.API != "":
		return servedAPIs.Has(condition.API) != condition.Not
	case condition.Equals != "":
		return (value.Scalar == condition.Equals) != condition.Not
	default:
		return value.IsEmpty() == condition.Not
	}
}

// satisfyConditions modifies options and servedAPIs so that all conditions are true. A list option remains a list.
func satisfyConditions(conditions []source.Condition, options optionValues, servedAPIs sets.Set[string]) {
	const exampleValue = "example"
	for _, condition := range conditions {
		list := options[condition.Option].List
		switch {
		case condition.API != "":
			if !condition.Not {
				servedAPIs.Insert(condition.API)
			}
		case condition.Not:
			options[condition.Option] = source.OptionValue{List: list[:0]} // list[:0] is nil for a scalar.
		case list == nil:
			options[condition.Option] = source.OptionValue{Scalar: cmp.Or(condition.Equals, exampleValue)}
		case len(list) == 0:
			options[condition.Option] = source.OptionValue{List: []any{exampleValue}}
		}
	}
}
