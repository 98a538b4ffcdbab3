package main

import (
	"fmt"
	"io/fs"
	"os"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kustomize "sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/yaml"
)

const configFileName = "recipe.yaml"

// generatorConfig selects what is generated from one upstream module. Package paths are relative to that module.
type generatorConfig struct {
	Images   imageConfig   `json:"images"`
	CRDs     crdConfig     `json:"crds"`
	Role     roleConfig    `json:"role"`
	Webhooks webhookConfig `json:"webhooks"`
}

type imageConfig struct {
	// Names are the repositories that upstream tags with each release.
	Names []string `json:"names"`
	// TagFrom is a kustomization in the module whose first image has the release's tag.
	// If it is empty, the tag is the module's version.
	TagFrom string `json:"tagFrom"`
}

type crdConfig struct {
	Packages []string `json:"packages"`
	// Options are arguments of controller-gen's crd generator.
	Options []string `json:"options"`
	// Omit names CRDs that belong to controllers that Dais does not deploy.
	Omit []string `json:"omit"`
	// Converted names CRDs whose versions the component's webhook converts.
	Converted []string `json:"converted"`
	// Optional maps a CRD name to patterns for the objects in its schema whose fields all become optional.
	// They are matched by path.Match against field names joined by slashes; an array's element is "items".
	Optional map[string][]string `json:"optional"`
	// ColumnPaths maps a CRD name, then the name of a printer column, to the JSONPath that replaces upstream's.
	ColumnPaths map[string]map[string]string `json:"columnPaths"`
}

type roleConfig struct {
	Name string `json:"name"`
	// Packages contain the RBAC and webhook markers of the deployed controllers.
	Packages []string `json:"packages"`
	// OmitGroups names API groups that the markers request but the deployed controllers never use.
	OmitGroups []string `json:"omitGroups"`
}

type webhookConfig struct {
	// Name is the name of the webhook configurations. If it is empty, none is generated.
	Name    string `json:"name"`
	Service string `json:"service"`
	// Secret names the Secret with the certificate that Dais issues. If it is empty, the controller injects its own CA.
	Secret string `json:"secret"`
	// OptIn selects the objects that are sent to a webhook on a kind that the component does not define.
	OptIn *metav1.LabelSelector `json:"optIn"`
}

func readGeneratorConfig(path string) (generatorConfig, error) {
	var config generatorConfig
	data, err := os.ReadFile(path)
	if err != nil {
		return config, err
	}
	if err := yaml.UnmarshalStrict(data, &config); err != nil {
		return config, fmt.Errorf("decoding %s: %w", path, err)
	}
	return config, nil
}

// resolveTag returns the image tag of the release with the given files and version.
func (c imageConfig) resolveTag(releaseFS fs.FS, version string) (string, error) {
	if c.TagFrom == "" {
		return version, nil
	}
	data, err := fs.ReadFile(releaseFS, c.TagFrom)
	if err != nil {
		return "", err
	}
	var overlay kustomize.Kustomization
	if err := yaml.Unmarshal(data, &overlay); err != nil {
		return "", fmt.Errorf("decoding %s: %w", c.TagFrom, err)
	}
	if len(overlay.Images) == 0 || overlay.Images[0].NewTag == "" {
		return "", fmt.Errorf("images.tagFrom: %s sets no image tag", c.TagFrom)
	}
	return overlay.Images[0].NewTag, nil
}
