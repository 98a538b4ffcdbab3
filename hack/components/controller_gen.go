package main

import (
	"context"
	"encoding/json"
	"fmt"
	"path"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/dais-platform/dais/pkg/manifestfile"
)

// controllerGenOutput contains the objects that controller-gen generates from the kubebuilder markers of a release.
type controllerGenOutput struct {
	crds               []crdManifest
	role               rbacv1.ClusterRole
	mutatingWebhooks   admissionv1.MutatingWebhookConfiguration
	validatingWebhooks admissionv1.ValidatingWebhookConfiguration
}

// crdManifest is a CustomResourceDefinition without the status, which would marshal as nulls.
type crdManifest struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Spec apiextensionsv1.CustomResourceDefinitionSpec `json:"spec"`
}

// runControllerGen runs the CRD generator separately, because only the API packages need its slow type check.
func (m toolModule) runControllerGen(
	ctx context.Context, controllerGen string, release upstreamRelease, config generatorConfig,
) (controllerGenOutput, error) {
	var output controllerGenOutput
	runGenerators := func(packages []string, generators ...string) error {
		args := append([]string{"output:stdout"}, generators...)
		for _, packagePath := range packages {
			args = append(args, "paths="+path.Join(release.Path, packagePath))
		}
		stream, err := m.runProgram(ctx, controllerGen, args...)
		if err != nil {
			return err
		}
		return output.decodeStream([]byte(stream))
	}
	crdGenerator := strings.Join(append([]string{"crd:maxDescLen=0"}, config.CRDs.Options...), ",")
	if err := runGenerators(config.CRDs.Packages, crdGenerator); err != nil {
		return output, err
	}
	generators := []string{"rbac:roleName=" + config.Role.Name}
	if config.Webhooks.Name != "" {
		generators = append(generators, "webhook")
	}
	err := runGenerators(config.Role.Packages, generators...)
	return output, err
}

func (o *controllerGenOutput) decodeStream(stream []byte) error {
	documents, err := manifestfile.Decode("controller-gen output", stream)
	if err != nil {
		return err
	}
	for _, document := range documents {
		if err := o.decodeDocument(document.JSON); err != nil {
			return fmt.Errorf("%s: %w", document.Source, err)
		}
	}
	return nil
}

func (o *controllerGenOutput) decodeDocument(document []byte) error {
	var typeMeta metav1.TypeMeta
	if err := json.Unmarshal(document, &typeMeta); err != nil {
		return err
	}
	switch typeMeta.Kind {
	case "CustomResourceDefinition":
		o.crds = append(o.crds, crdManifest{})
		return json.Unmarshal(document, &o.crds[len(o.crds)-1])
	case "ClusterRole":
		return json.Unmarshal(document, &o.role)
	case "MutatingWebhookConfiguration":
		return json.Unmarshal(document, &o.mutatingWebhooks)
	case "ValidatingWebhookConfiguration":
		return json.Unmarshal(document, &o.validatingWebhooks)
	default:
		return fmt.Errorf("unsupported kind %q", typeMeta.Kind)
	}
}
