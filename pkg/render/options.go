package render

import (
	"maps"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/dais-platform/dais/pkg/object"
	"github.com/dais-platform/dais/pkg/source"
)

// The built-in options, which every component has.
const (
	namespaceOption  = "namespace"
	httpProxyOption  = "proxy.httpProxy"
	httpsProxyOption = "proxy.httpsProxy"
	noProxyOption    = "proxy.noProxy"
	caBundleOption   = "caBundle.configMapName"
)

// optionValues maps the dotted JSON path of each option to its value.
type optionValues map[string]source.OptionValue

// resolveOptions returns the defaults of src, overridden by the options of input, and the built-in options.
func resolveOptions(src *source.Source, input Input, info ClusterInfo) (optionValues, error) {
	options := optionValues{}
	maps.Copy(options, src.Options)
	if validator, hasValidation := input.Options.(interface{ Validate() error }); hasValidation {
		if err := validator.Validate(); err != nil {
			return nil, newInvalidSpecErrorf("invalid options of %s: %s", src.Key, err)
		}
	}
	if input.Options != nil {
		fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(input.Options)
		if err != nil {
			return nil, newInvalidSpecErrorf("converting the options of %s: %s", src.Key, err)
		}
		flattenOptions(options, "", fields)
	}
	proxy := getPublicProxyValues(getEffectiveProxy(&input.Spec.Platform, info))
	options[namespaceOption] = source.OptionValue{Scalar: input.Spec.ApplicationsNamespace}
	options[httpProxyOption] = source.OptionValue{Scalar: proxy.HTTPProxy}
	options[httpsProxyOption] = source.OptionValue{Scalar: proxy.HTTPSProxy}
	options[noProxyOption] = source.OptionValue{Scalar: proxy.NoProxy}
	options[caBundleOption] = source.OptionValue{Scalar: getCABundleName(src.Key, &input.Spec.Platform, info)}
	return options, nil
}

// flattenOptions adds the scalars and lists in fields to options, with prefix before their paths. A null field is unset.
func flattenOptions(options optionValues, prefix string, fields object.Fields) {
	for name, value := range fields {
		if nestedFields, isMap := value.(object.Fields); isMap {
			flattenOptions(options, prefix+name+".", nestedFields)
		} else if value != nil {
			options[prefix+name] = source.NewOptionValue(value)
		}
	}
}
