package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/yaml"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	"github.com/dais-platform/dais/pkg/source"
)

const defaultNamespace = commonv1.DefaultApplicationsNamespace

var daisServiceAccount = types.NamespacedName{Namespace: "dais-system", Name: "dais"}

// objectsByComponent maps a component key to the component's objects.
type objectsByComponent map[string][]*unstructured.Unstructured

func (o objectsByComponent) listObjects() (objects []*unstructured.Unstructured) {
	for _, key := range slices.Sorted(maps.Keys(o)) {
		objects = append(objects, o[key]...)
	}
	return objects
}

func listComponentKeys() (keys []string) {
	for _, kind := range componentsv1.Kinds {
		keys = append(keys, kind.Key)
	}
	return keys
}

// newDaisSubject returns Dais with its default RBAC and with componentKeys enabled. The caller sets expectedObjects.
func (b *benchmark) newDaisSubject(ctx context.Context, namespace string, componentKeys []string) (subject, error) {
	// The binary prints its own installation, so that another build runs with its own CRDs and RBAC.
	installCommand := exec.CommandContext(ctx, b.daisBinary, "install", "--dry-run", "--image=example.com/dais:bench")
	installObjects, err := readCommandObjects(installCommand)
	if err != nil {
		return subject{}, fmt.Errorf("reading the installation manifests of %s: %w", b.daisBinary, err)
	}
	componentEntries := jsonObject{}
	for _, key := range componentKeys {
		componentEntries[key] = jsonObject{}
	}
	clusterCR := newObject(platformv1.GroupVersion.String(), platformv1.Kind, "", platformv1.InstanceName,
		jsonObject{"spec": jsonObject{"applicationsNamespace": namespace, "components": componentEntries}})
	command := []string{b.daisBinary, "manager", "--metrics-bind-address=0", "--health-probe-bind-address=0"}
	return subject{
		name:           daisName,
		initialObjects: append(installObjects, newNamespace(namespace)),
		operator: &operatorConfig{
			serviceAccount: daisServiceAccount,
			command:        append(command, strings.Fields(b.daisArgs)...),
			clusterCR:      clusterCR,
		},
	}, nil
}

// loadBuiltInSubjects returns Dais with every built-in component.
func (b *benchmark) loadBuiltInSubjects(ctx context.Context) ([]subject, error) {
	daisSubject, err := b.newDaisSubject(ctx, defaultNamespace, listComponentKeys())
	if err != nil {
		return nil, err
	}
	renderCommand, err := b.newDaisCommand(ctx, daisSubject.operator.buildClusterCR(stateManaged), "render", "-f", "-")
	if err != nil {
		return nil, err
	}
	daisSubject.expectedObjects, err = readCommandObjects(renderCommand)
	return []subject{daisSubject}, err
}

// newExternalManifestsSubject returns Dais with components replacing the built-in components, through --manifests.
func (b *benchmark) newExternalManifestsSubject(ctx context.Context, namespace string, components objectsByComponent) (subject, error) {
	daisSubject, err := b.newDaisSubject(ctx, namespace, slices.Collect(maps.Keys(components)))
	if err != nil {
		return subject{}, err
	}
	manifestsDirectory, err := os.MkdirTemp(b.tempDirectory, "manifests-")
	if err != nil {
		return subject{}, err
	}
	for key, objects := range components {
		if err := b.writeComponent(filepath.Join(manifestsDirectory, key), objects); err != nil {
			return subject{}, err
		}
	}
	daisSubject.expectedObjects = components.listObjects()
	daisSubject.initialObjects = append(daisSubject.initialObjects, buildRBACObjects(daisSubject.expectedObjects)...)
	daisSubject.operator.command = append(daisSubject.operator.command, "--manifests="+manifestsDirectory)
	return daisSubject, nil
}

func (b *benchmark) writeComponent(directory string, objects []*unstructured.Unstructured) error {
	files := map[string][]byte{"kustomization.yaml": []byte("resources: [resources.yaml]\n")}
	for _, object := range objects {
		document, err := yaml.Marshal(object)
		if err != nil {
			return err
		}
		switch crdPath := "crds/" + object.GetName() + ".yaml"; {
		case object.GetKind() != crdKind:
			files["resources.yaml"] = append(append(files["resources.yaml"], "---\n"...), document...)
		case b.splitCRDs:
			if err := addSplitCRD(files, crdPath, document); err != nil {
				return err
			}
		default:
			files[crdPath] = document
		}
	}
	err := os.MkdirAll(filepath.Join(directory, "crds", source.SchemaDirectory), 0o700)
	for fileName, content := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(directory, fileName), content, 0o600))
	}
	return err
}

func addSplitCRD(files map[string][]byte, crdPath string, document []byte) error {
	split, err := source.SplitCRDFile(crdPath, document)
	if err != nil {
		return err
	}
	splitFiles, err := split.EncodeFiles(crdPath)
	maps.Copy(files, splitFiles)
	return err
}

// buildRBACObjects returns a ClusterRole and a binding that grant Dais the API groups that objects use or define.
func buildRBACObjects(objects []*unstructured.Unstructured) []*unstructured.Unstructured {
	const roleName = "dais-bench"
	groups := sets.New[string]()
	for _, object := range objects {
		groups.Insert(object.GroupVersionKind().Group)
		if object.GetKind() == crdKind {
			_, group, _ := strings.Cut(object.GetName(), ".")
			groups.Insert(group)
		}
	}
	var rules jsonArray
	for _, group := range sets.List(groups) {
		rules = append(rules, newPolicyRule(group, "*", "*"))
	}
	return []*unstructured.Unstructured{
		newObject(rbacV1, "ClusterRole", "", roleName, jsonObject{"rules": rules}),
		newObject(rbacV1, "ClusterRoleBinding", "", roleName, jsonObject{
			"roleRef": jsonObject{"kind": "ClusterRole", "name": roleName},
			"subjects": jsonArray{
				jsonObject{"kind": "ServiceAccount", "namespace": daisServiceAccount.Namespace, "name": daisServiceAccount.Name},
			},
		}),
	}
}
