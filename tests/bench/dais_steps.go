package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	"github.com/dais-platform/dais/manifests"
	"github.com/dais-platform/dais/tests/cluster/controlplane"
)

const (
	// modifiedComponentKey is the built-in component that the override and upgrade steps modify.
	modifiedComponentKey   = "ray"
	modifiedDeploymentName = "kuberay-operator"

	// projectConfigMapName is one of the objects that the built-in components create in each project.
	projectConfigMapName = "mlflow-client"
)

// Steps that are specific to Dais.
var (
	overrideStep       = step{name: "override", title: "Change one override", measure: newMeasureFunc(timeOverride)}
	addProjectStep     = step{name: "new-project", title: "Add one project", measure: newMeasureFunc(timeProjectCreation)}
	blockedRemovalStep = step{
		name: "removal-blocked", title: "Block a removal with 10,000 custom resources", measure: newMeasureFunc(timeBlockedRemoval),
	}
)

func timeOverride(ctx context.Context, t *trial) (time.Duration, error) {
	componentEntry := jsonObject{"workloads": jsonArray{jsonObject{"name": modifiedDeploymentName, "replicas": 2}}}
	return t.timeUntilMatch(ctx, t.operator.clusterCR, isReady, func() error {
		return t.patchClusterCR(ctx, jsonObject{"spec": jsonObject{"components": jsonObject{modifiedComponentKey: componentEntry}}})
	})
}

func timeBlockedRemoval(ctx context.Context, t *trial) (time.Duration, error) {
	if err := controlplane.ApplyObjects(ctx, t.controlPlane.Config, generateWidgets(10_000)...); err != nil {
		return 0, err
	}
	component := newObject(componentsv1.GroupVersion.String(), syntheticComponentKind, "", componentsv1.InstanceName, nil)
	return t.timeUntilMatch(ctx, component, hasCondition("Reconciling", "reason", "RemovalHeld"), func() error {
		return t.patchClusterCR(ctx, t.operator.buildClusterCR(stateRemoved).Object)
	})
}

func timeProjectCreation(ctx context.Context, t *trial) (time.Duration, error) {
	namespace := newProjectNamespace("added-project")
	configMap := newObject("v1", "ConfigMap", namespace.GetName(), projectConfigMapName, nil)
	matchAny := func(*unstructured.Unstructured) bool { return true }
	return t.timeUntilMatch(ctx, configMap, matchAny, func() error { return t.client.Create(ctx, namespace) })
}

// listUpgradeSteps returns steps that restart Dais with modified built-in manifests. Their modifications accumulate.
func (b *benchmark) listUpgradeSteps() []step {
	addAnnotation := func(content []byte) []byte {
		return append(content, "commonAnnotations: {example.com/release: next}\n"...)
	}
	renameSingular := func(content []byte) []byte {
		return bytes.ReplaceAll(content, []byte("\n    singular: "), []byte("\n    singular: next"))
	}
	return []step{
		b.newUpgradeStep("upgrade", "Restart with one component upgraded", modifiedComponentKey+"/kustomization.yaml", addAnnotation),
		b.newUpgradeStep("upgrade-crds", "Restart with every CRD changed", "*/crds/*.yaml", renameSingular),
	}
}

// newUpgradeStep returns a step that applies editContent to the manifest files that match glob, and restarts Dais.
func (b *benchmark) newUpgradeStep(name, title, glob string, editContent func([]byte) []byte) step {
	return step{name: name, title: title, measure: func(ctx context.Context, t *trial) (sample, error) {
		manifestsDirectory := filepath.Join(t.controlPlane.Dir, "manifests")
		if manifestsFlag := "--manifests=" + manifestsDirectory; !slices.Contains(t.command.Args, manifestsFlag) {
			t.command.Args = append(slices.Clip(t.command.Args), manifestsFlag)
			if err := os.CopyFS(manifestsDirectory, b.getManifestsFS()); err != nil {
				return sample{}, fmt.Errorf("copying the built-in manifests to %s: %w", manifestsDirectory, err)
			}
		}
		if err := editFiles(filepath.Join(manifestsDirectory, glob), editContent); err != nil {
			return sample{}, err
		}
		result, err := measureRestart(ctx, t)
		if err == nil && result.writtenObjectCount == 0 {
			err = fmt.Errorf("the operator wrote no object after the manifests matching %q were edited", glob)
		}
		return result, err
	}}
}

// getManifestsFS returns the built-in manifests of the measured binary.
func (b *benchmark) getManifestsFS() fs.FS {
	if b.daisManifestsDirectory != "" {
		return os.DirFS(b.daisManifestsDirectory)
	}
	return manifests.FS
}

func editFiles(glob string, editContent func([]byte) []byte) error {
	paths, err := filepath.Glob(glob)
	for _, path := range paths {
		content, readErr := os.ReadFile(path)
		err = errors.Join(err, readErr, os.WriteFile(path, editContent(content), 0o600))
	}
	return err
}
