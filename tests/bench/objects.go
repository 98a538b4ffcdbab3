package main

import (
	"maps"
	"os/exec"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/dais-platform/dais/pkg/manifestfile"
	"github.com/dais-platform/dais/tests/cluster/programs"
)

const (
	crdKind = "CustomResourceDefinition"
	rbacV1  = "rbac.authorization.k8s.io/v1"
)

// jsonObject and jsonArray shorten the literals of unstructured objects.
type (
	jsonObject = map[string]any
	jsonArray  = []any
)

func newObject(apiVersion, kind, namespace, name string, body jsonObject) *unstructured.Unstructured {
	object := &unstructured.Unstructured{Object: jsonObject{"apiVersion": apiVersion, "kind": kind}}
	maps.Copy(object.Object, body)
	object.SetNamespace(namespace)
	object.SetName(name)
	return object
}

func newNamespace(name string) *unstructured.Unstructured {
	return newObject("v1", "Namespace", "", name, nil)
}

func newProjectNamespace(name string) *unstructured.Unstructured {
	namespace := newNamespace(name)
	namespace.SetLabels(map[string]string{"dais.dev/project": "true"})
	return namespace
}

func newPolicyRule(group, resource, verb string) jsonObject {
	return jsonObject{"apiGroups": jsonArray{group}, "resources": jsonArray{resource}, "verbs": jsonArray{verb}}
}

// readCommandObjects runs cmd and decodes its standard output as YAML documents.
func readCommandObjects(cmd *exec.Cmd) ([]*unstructured.Unstructured, error) {
	output, err := programs.RunCommand(cmd)
	if err != nil {
		return nil, err
	}
	return manifestfile.DecodeAs[unstructured.Unstructured]("the command output", []byte(output))
}
