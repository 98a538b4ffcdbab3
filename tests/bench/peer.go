package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/yaml"

	"github.com/dais-platform/dais/pkg/object"
	"github.com/dais-platform/dais/pkg/render"
)

// peerConfig is the schema of the -peer file. docs/performance.md documents its fields.
type peerConfig struct {
	InstallScript      string                       `json:"install"`
	ServiceAccount     string                       `json:"serviceAccount"`
	Namespace          string                       `json:"namespace"`
	ManifestsDirectory string                       `json:"manifests"`
	Command            []string                     `json:"command"`
	Env                map[string]string            `json:"env"`
	Prerequisites      []*unstructured.Unstructured `json:"prepare"`
	ClusterCR          *unstructured.Unstructured   `json:"cluster"`
}

// loadPeerSubjects returns Dais and the peer, both configured to create the peer's objects.
func (b *benchmark) loadPeerSubjects(ctx context.Context) ([]subject, error) {
	config, err := readPeerConfig(b.peerConfigPath)
	if err != nil {
		return nil, fmt.Errorf("reading peer config %s: %w", b.peerConfigPath, err)
	}
	peerInstallObjects, err := readCommandObjects(exec.CommandContext(ctx, "sh", "-ec", config.InstallScript))
	if err != nil {
		return nil, err
	}
	peerComponents, err := config.renderComponents()
	if err != nil {
		return nil, err
	}
	daisSubject, err := b.newExternalManifestsSubject(ctx, config.Namespace, peerComponents)
	if err != nil {
		return nil, err
	}
	// Both subjects get both installations, so that their API servers have the same load.
	daisSubject.initialObjects = append(daisSubject.initialObjects, peerInstallObjects...)
	peerSubject := daisSubject
	peerSubject.name, peerSubject.operator = peerName, config.buildOperatorConfig()
	return []subject{daisSubject, peerSubject}, nil
}

func readPeerConfig(path string) (peerConfig, error) {
	var config peerConfig
	content, err := os.ReadFile(path)
	if err != nil {
		return config, err
	}
	if err := yaml.Unmarshal(content, &config); err != nil {
		return config, err
	}
	if len(config.Command) == 0 || config.ClusterCR == nil || config.Namespace == "" || !strings.Contains(config.ServiceAccount, "/") {
		return config, errors.New("the fields command, cluster, namespace and serviceAccount (as NAMESPACE/NAME) are required")
	}

	expandVariables := func(text string) string {
		return os.Expand(text, func(name string) string {
			value, isSet := os.LookupEnv(name)
			if !isSet {
				err = fmt.Errorf("environment variable %s is not set", name)
			}
			return value
		})
	}
	config.ManifestsDirectory = expandVariables(config.ManifestsDirectory)
	for i, arg := range config.Command {
		config.Command[i] = expandVariables(arg)
	}
	for name, value := range config.Env {
		config.Env[name] = expandVariables(value)
	}
	return config, err
}

func (c peerConfig) buildOperatorConfig() *operatorConfig {
	namespace, name, _ := strings.Cut(c.ServiceAccount, "/")
	operator := &operatorConfig{
		serviceAccount: types.NamespacedName{Namespace: namespace, Name: name},
		command:        c.Command,
		prerequisites:  c.Prerequisites,
		clusterCR:      c.ClusterCR,
	}
	for name, value := range c.Env {
		operator.env = append(operator.env, name+"="+value)
	}
	return operator
}

// renderComponents renders the peer's components, and assigns each an arbitrary Dais component key.
func (c peerConfig) renderComponents() (objectsByComponent, error) {
	componentEntries, _, err := unstructured.NestedMap(c.ClusterCR.Object, "spec", "components")
	keys := listComponentKeys()
	if err != nil || len(componentEntries) == 0 || len(componentEntries) > len(keys) {
		return nil, fmt.Errorf("peer cluster.spec.components must have 1 to %d entries, got %d", len(keys), len(componentEntries))
	}
	components := objectsByComponent{}
	for i, name := range slices.Sorted(maps.Keys(componentEntries)) {
		if components[keys[i]], err = buildKustomization(filepath.Join(c.ManifestsDirectory, name)); err != nil {
			return nil, fmt.Errorf("rendering peer component %q: %w", name, err)
		}
	}
	return components, nil
}

// buildKustomization builds the only kustomization in directory or its subdirectories.
func buildKustomization(directory string) ([]*unstructured.Unstructured, error) {
	var roots []string
	err := filepath.WalkDir(directory, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Base(path) == "kustomization.yaml" {
			roots = append(roots, filepath.Dir(path))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(roots) != 1 {
		return nil, fmt.Errorf("%s contains %d kustomizations, expected 1", directory, len(roots))
	}
	objects, err := render.BuildKustomization(os.DirFS(roots[0]), ".")
	return object.GetManifests(objects), err
}
