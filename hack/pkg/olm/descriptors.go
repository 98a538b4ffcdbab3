package olm

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/operator-framework/api/pkg/operators/v1alpha1"
	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
)

// The x-descriptors that select how the OpenShift console renders a field.
const (
	descriptorAdvanced      = "urn:alm:descriptor:com.tectonic.ui:advanced"
	descriptorBooleanSwitch = "urn:alm:descriptor:com.tectonic.ui:booleanSwitch"
	descriptorText          = "urn:alm:descriptor:text"
	descriptorPhase         = "urn:alm:descriptor:io.kubernetes.phase"
	descriptorConditions    = "urn:alm:descriptor:io.kubernetes.conditions"
)

// setOwnedCRDs lists the bundle's CRDs as owned. The CRD in the base ClusterServiceVersion is public.
// The others, which only Dais writes, are marked as internal so that the console hides them.
func setOwnedCRDs(csv *v1alpha1.ClusterServiceVersion, objects []*unstructured.Unstructured) error {
	crds, err := convertObjectsOfKind[apiextensionsv1.CustomResourceDefinition](objects, "CustomResourceDefinition")
	if err != nil {
		return err
	}
	publicCRD := csv.Spec.CustomResourceDefinitions.Owned[0]
	publicCRD.SpecDescriptors = slices.Insert(publicCRD.SpecDescriptors, 1, buildComponentDescriptors()...)
	var internalCRDs []v1alpha1.CRDDescription
	var internalNames []string
	for _, crd := range crds {
		if crd.Name == publicCRD.Name {
			err = errors.Join(err, fillCRDDescription(&publicCRD, crd))
			continue
		}
		description := v1alpha1.CRDDescription{Resources: []v1alpha1.APIResourceReference{{Kind: "Deployment", Version: "v1"}}}
		err = errors.Join(err, fillCRDDescription(&description, crd))
		internalCRDs, internalNames = append(internalCRDs, description), append(internalNames, crd.Name)
		reference := v1alpha1.APIResourceReference{Name: description.Name, Kind: description.Kind, Version: description.Version}
		publicCRD.Resources = append(publicCRD.Resources, reference)
	}
	if err != nil {
		return err
	}
	csv.Spec.CustomResourceDefinitions.Owned = slices.Insert(internalCRDs, 0, publicCRD)
	encodedNames, err := json.Marshal(internalNames)
	csv.Annotations["operators.operatorframework.io/internal-objects"] = string(encodedNames)
	return err
}

// buildComponentDescriptors lists each component's managementState first, and marks its other fields as advanced.
func buildComponentDescriptors() []v1alpha1.SpecDescriptor {
	var descriptors []v1alpha1.SpecDescriptor
	for _, kind := range componentsv1.Kinds {
		path, name := "components."+kind.Key, kind.GroupVersionKind().Kind
		advanced, advancedSwitch := []string{descriptorAdvanced}, []string{descriptorAdvanced, descriptorBooleanSwitch}
		descriptors = append(descriptors, []v1alpha1.SpecDescriptor{
			{Path: path, DisplayName: name},
			{Path: path + ".managementState", DisplayName: name + " state"},
			{Path: path + ".removalPolicy", DisplayName: "Removal policy", XDescriptors: advanced},
			{Path: path + ".adoptExisting", DisplayName: "Adopt existing objects", XDescriptors: advancedSwitch},
			{Path: path + ".workloads", DisplayName: "Workloads", XDescriptors: advanced},
			{Path: path + ".patches", DisplayName: "Patches", XDescriptors: advanced},
		}...)
	}
	return descriptors
}

// fillCRDDescription copies names and field descriptions from crd. A descriptor whose path is not in the schema is an error.
func fillCRDDescription(description *v1alpha1.CRDDescription, crd apiextensionsv1.CustomResourceDefinition) (err error) {
	servedVersion := crd.Spec.Versions[0]
	getFieldDescription := func(path ...string) string {
		schema := *servedVersion.Schema.OpenAPIV3Schema
		for i, name := range path {
			var exists bool
			if schema, exists = schema.Properties[name]; !exists {
				err = errors.Join(err, fmt.Errorf("a descriptor names %s, which is not in the schema of %s", strings.Join(path[:i+1], "."), crd.Name))
				break
			}
		}
		return strings.ReplaceAll(schema.Description, "\n", " ")
	}
	description.Name, description.Kind, description.Version = crd.Name, crd.Spec.Names.Kind, servedVersion.Name
	description.Description = getFieldDescription()
	description.DisplayName = cmp.Or(description.DisplayName, description.Kind)
	for i, field := range description.SpecDescriptors {
		description.SpecDescriptors[i].Description = getFieldDescription(strings.Split("spec."+field.Path, ".")...)
	}
	description.StatusDescriptors = []v1alpha1.StatusDescriptor{
		{Path: "phase", DisplayName: "Phase", XDescriptors: []string{descriptorPhase}},
		{Path: "version", DisplayName: "Version", XDescriptors: []string{descriptorText}},
		{Path: "conditions", DisplayName: "Conditions", XDescriptors: []string{descriptorConditions}},
	}
	for i, field := range description.StatusDescriptors {
		description.StatusDescriptors[i].Description = getFieldDescription("status", field.Path)
	}
	return err
}
