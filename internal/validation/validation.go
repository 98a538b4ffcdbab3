// Package validation defaults and validates a DataScienceCluster offline. It applies the schema and the CEL rules of the CRD
// with the API server's libraries, so the result matches that of the API server.
package validation

import (
	"context"
	"fmt"
	"slices"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	conversions "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/runtime"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"sigs.k8s.io/yaml"

	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	"github.com/dais-platform/dais/config"
	"github.com/dais-platform/dais/pkg/object"
)

const embeddedCRDPath = "crd/datascienceclusters.platform.dais.dev.yaml"

// Validator validates manifests against a compiled DataScienceCluster CRD.
type Validator struct {
	structuralSchema *schema.Structural
	schemaValidator  validation.SchemaValidator
	celValidator     *cel.Validator
}

var getEmbeddedValidator = sync.OnceValues(func() (*Validator, error) {
	data, err := config.FS.ReadFile(embeddedCRDPath)
	if err != nil {
		return nil, err
	}
	var crd apiextensionsv1.CustomResourceDefinition
	if err := yaml.Unmarshal(data, &crd); err != nil {
		return nil, fmt.Errorf("parsing %s: %w", embeddedCRDPath, err)
	}
	return NewValidator(&crd)
})

// NewValidator compiles the schema of the first version of crd.
func NewValidator(crd *apiextensionsv1.CustomResourceDefinition) (*Validator, error) {
	var internalSchema apiextensions.JSONSchemaProps
	versionedSchema := crd.Spec.Versions[0].Schema.OpenAPIV3Schema
	if err := conversions.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(versionedSchema, &internalSchema, nil); err != nil {
		return nil, fmt.Errorf("converting the schema of CRD %s: %w", crd.Name, err)
	}
	structuralSchema, err := schema.NewStructural(&internalSchema)
	if err != nil {
		return nil, fmt.Errorf("building the structural schema of CRD %s: %w", crd.Name, err)
	}
	schemaValidator, _, err := validation.NewSchemaValidator(&internalSchema)
	if err != nil {
		return nil, fmt.Errorf("compiling the schema of CRD %s: %w", crd.Name, err)
	}
	return &Validator{structuralSchema, schemaValidator, cel.NewValidator(structuralSchema, true, celconfig.PerCallLimit)}, nil
}

// ValidateDataScienceCluster calls [Validator.ValidateManifest] with the embedded CRD.
func ValidateDataScienceCluster(
	ctx context.Context, manifest object.Fields, oldCluster *platformv1.DataScienceCluster,
) (*platformv1.DataScienceCluster, error) {
	validator, err := getEmbeddedValidator()
	if err != nil {
		return nil, err
	}
	return validator.ValidateManifest(ctx, manifest, oldCluster)
}

// ValidateManifest returns the DataScienceCluster that the API server would store for manifest, or an error that lists the
// invalid fields. oldCluster is the stored object on an update, and nil on a create.
func (v *Validator) ValidateManifest(
	ctx context.Context, manifest object.Fields, oldCluster *platformv1.DataScienceCluster,
) (*platformv1.DataScienceCluster, error) {
	manifest = runtime.DeepCopyJSON(manifest)
	delete(manifest, "status") // Only the status subresource can write it.
	fieldErrors := pruneUnknownFields(manifest, v.structuralSchema)
	defaulting.PruneNonNullableNullsWithoutDefaults(manifest, v.structuralSchema)
	defaulting.Default(manifest, v.structuralSchema)

	fieldErrors = slices.Concat(fieldErrors, validateMetadata(manifest), validation.ValidateCustomResource(nil, manifest, v.schemaValidator),
		listtype.ValidateListSetsAndMaps(nil, v.structuralSchema, manifest))
	if len(fieldErrors) > 0 { // CEL rules assume that the manifest matches the schema.
		return nil, newInvalidError(fieldErrors)
	}

	var oldManifest any // The CEL validator detects a create by an untyped nil.
	if oldCluster != nil {
		var err error
		oldManifest, err = runtime.DefaultUnstructuredConverter.ToUnstructured(oldCluster)
		if err != nil {
			return nil, fmt.Errorf("converting the stored DataScienceCluster %q: %w", oldCluster.Name, err)
		}
	}
	fieldErrors, _ = v.celValidator.Validate(ctx, nil, v.structuralSchema, manifest, oldManifest, celconfig.RuntimeCELCostBudget)
	if len(fieldErrors) > 0 {
		return nil, newInvalidError(fieldErrors)
	}
	cluster := &platformv1.DataScienceCluster{}
	return cluster, runtime.DefaultUnstructuredConverter.FromUnstructured(manifest, cluster)
}
