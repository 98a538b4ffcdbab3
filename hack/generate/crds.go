package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	"github.com/dais-platform/dais/hack/generate/componentapi"
	"github.com/dais-platform/dais/pkg/manifestfile"
	"github.com/dais-platform/dais/tests/cluster/programs"
)

// crdManifest is a CustomResourceDefinition without its status.
type crdManifest struct {
	metav1.TypeMeta `json:",inline"`

	Metadata metav1.ObjectMeta                            `json:"metadata"`
	Spec     apiextensionsv1.CustomResourceDefinitionSpec `json:"spec"`
}

func newCRDManifest(crd *apiextensionsv1.CustomResourceDefinition) crdManifest {
	return crdManifest{TypeMeta: crd.TypeMeta, Metadata: metav1.ObjectMeta{Name: crd.Name}, Spec: crd.Spec}
}

// writeCRDs runs controllerGen on the API types, writes config/crd and the API reference, and returns the CRD names.
func writeCRDs(controllerGen string) ([]string, error) {
	output, err := programs.RunCommand(exec.Command(controllerGen, "crd", "paths=./apis/...", "output:crd:stdout"))
	if err != nil {
		return nil, err
	}
	crds, err := manifestfile.DecodeAs[apiextensionsv1.CustomResourceDefinition]("the command output", []byte(output))
	if err != nil {
		return nil, fmt.Errorf("parsing the output of %s: %w", controllerGen, err)
	}
	var crdNames, fileNames []string
	for _, crd := range crds {
		applyCommonSettings(crd)
		if crd.Spec.Names.Kind == platformv1.Kind {
			if err := finalizePlatformCRD(crd); err != nil {
				return nil, err
			}
		}
		fileName := crd.Name + ".yaml"
		if err := writeYAML(filepath.Join("config/crd", fileName), newCRDManifest(crd)); err != nil {
			return nil, err
		}
		crdNames, fileNames = append(crdNames, crd.Name), append(fileNames, fileName)
	}
	return crdNames, writeYAML("config/crd/kustomization.yaml", map[string][]string{"resources": fileNames})
}

// finalizePlatformCRD writes the API reference while crd still has every description, and then reduces the size of crd.
func finalizePlatformCRD(crd *apiextensionsv1.CustomResourceDefinition) error {
	definitions, err := componentapi.LoadDefinitions(os.DirFS("."))
	if err != nil {
		return err
	}
	if err := os.WriteFile("docs/api.md", []byte(formatReference(crd, definitions)), 0o644); err != nil {
		return err
	}
	allowEmptiedObjects(crd)
	return reduceCRDSize(crd, definitions)
}

// applyCommonSettings adds the settings that all Kinds share, so that no Kind repeats them in markers.
func applyCommonSettings(crd *apiextensionsv1.CustomResourceDefinition) {
	version, rootSchema := &crd.Spec.Versions[0], getRootSchema(crd)
	walkSchema(rootSchema, nil, func(schema *jsonSchema, path []string) {
		if isInsideUpstreamType(path) {
			schema.Description = ""
		}
	})
	// Transition rules are not evaluated for an absent spec, and kstatus reports an object without observedGeneration as Current.
	setDefault(rootSchema, "spec", `{}`)
	setDefault(rootSchema, "status", `{"observedGeneration":-1}`)
	version.Subresources = &apiextensionsv1.CustomResourceSubresources{Status: &apiextensionsv1.CustomResourceSubresourceStatus{}}

	stateColumn := apiextensionsv1.CustomResourceColumnDefinition{Name: "Phase", Type: "string", JSONPath: ".status.phase"}
	if crd.Spec.Group == componentsv1.GroupVersion.Group {
		stateColumn.Name, stateColumn.JSONPath = "State", ".spec.managementState"
		// OLM v1 blocks an upgrade that changes an existing CEL rule or its message.
		rootSchema.XValidations = append(rootSchema.XValidations, apiextensionsv1.ValidationRule{
			Rule:    fmt.Sprintf("self.metadata.name == '%s'", componentsv1.InstanceName),
			Message: fmt.Sprintf("there is one %s, and its name must be %s", crd.Spec.Names.Kind, componentsv1.InstanceName),
		})
	}
	const readyConditionPath = `.status.conditions[?(@.type=="Ready")]`
	version.AdditionalPrinterColumns = []apiextensionsv1.CustomResourceColumnDefinition{
		stateColumn,
		{Name: "Ready", Type: "string", JSONPath: readyConditionPath + ".status"},
		{Name: "Reason", Type: "string", JSONPath: readyConditionPath + ".reason"},
		{Name: "Version", Type: "string", JSONPath: ".status.version"},
		{Name: "Age", Type: "date", JSONPath: ".metadata.creationTimestamp"},
		{Name: "Message", Type: "string", JSONPath: readyConditionPath + ".message", Priority: 1},
	}
}

func setDefault(schema *jsonSchema, fieldName, jsonValue string) {
	property := schema.Properties[fieldName]
	property.Default = &apiextensionsv1.JSON{Raw: []byte(jsonValue)}
	schema.Properties[fieldName] = property
}
