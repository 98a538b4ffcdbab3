package install

import (
	"fmt"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/dais-platform/dais/config"
	"github.com/dais-platform/dais/pkg/object"
)

const (
	manifestsFlag       = "--manifests"
	manifestsVolumeName = "manifests"
)

// Settings override parts of the operator's Deployment. A nil field keeps the installed value.
type Settings struct {
	Replicas *int32
	// ManifestsDirectory is the operator's --manifests, a path in its container. The empty string removes that flag.
	ManifestsDirectory *string
	// ManifestsVolume is mounted at ManifestsDirectory.
	ManifestsVolume *corev1.VolumeSource
}

// ConfigureDeployment applies settings to the Deployment among objects. It takes what they leave unset from installed, which may be nil.
func ConfigureDeployment(objects []object.Object, installed *unstructured.Unstructured, settings Settings) error {
	if installed == nil {
		installed = &unstructured.Unstructured{}
	}
	i := slices.IndexFunc(objects, func(obj object.Object) bool { return config.GetManagerContainer(obj.Content) != nil })
	desired := objects[i].Content
	// A Deployment that was scaled to zero is started again.
	replicaCount := max(1, object.Get[int64](installed.Object, "spec", "replicas"))
	if settings.Replicas != nil {
		replicaCount = int64(*settings.Replicas)
	}
	object.EnsureMap(desired.Object, "spec")["replicas"] = replicaCount

	// A server-side apply replaces args as a whole, so the flags that an admin has added must be part of it.
	container, directory := config.GetManagerContainer(desired), ""
	embeddedFlags := parseFlags(container)
	for _, flag := range parseFlags(config.GetManagerContainer(installed)) {
		if flag.name == manifestsFlag {
			directory = flag.value
		} else if !slices.ContainsFunc(embeddedFlags, func(embedded containerFlag) bool { return embedded.name == flag.name }) {
			object.Append(container, "args", flag.args...)
		}
	}
	if settings.ManifestsDirectory != nil {
		directory = *settings.ManifestsDirectory
	}
	if directory != "" {
		object.Append(container, "args", manifestsFlag+"="+directory)
	}
	switch {
	case settings.ManifestsVolume != nil && !path.IsAbs(directory):
		return fmt.Errorf("--manifests-volume needs an absolute path in %s, not %q", manifestsFlag, directory)
	case settings.ManifestsVolume != nil:
		return mountVolume(desired, directory, *settings.ManifestsVolume)
	case directory != "":
		copyVolumes(desired, installed, directory)
	}
	return nil
}

// containerFlag is one flag in a container's args, in the form --name=value or --name value.
type containerFlag struct {
	name, value string
	args        []any
}

func parseFlags(container object.Fields) (flags []containerFlag) {
	args, _, _ := unstructured.NestedStringSlice(container, "args")
	for _, arg := range args {
		if strings.HasPrefix(arg, "-") {
			name, value, _ := strings.Cut(arg, "=")
			flags = append(flags, containerFlag{name, value, []any{arg}})
		} else if len(flags) > 0 {
			last := &flags[len(flags)-1]
			last.value, last.args = arg, append(last.args, arg)
		}
	}
	return flags
}

func mountVolume(deployment *unstructured.Unstructured, directory string, source corev1.VolumeSource) error {
	volume, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&corev1.Volume{Name: manifestsVolumeName, VolumeSource: source})
	if err != nil {
		return fmt.Errorf("converting volume %q: %w", manifestsVolumeName, err)
	}
	object.Append(getPodSpec(deployment), "volumes", volume)
	mount := object.Fields{"name": manifestsVolumeName, "mountPath": directory, "readOnly": true}
	object.Append(config.GetManagerContainer(deployment), "volumeMounts", mount)
	return nil
}

// copyVolumes copies the mounts at, above and below directory, and their volumes, from installed to desired.
func copyVolumes(desired, installed *unstructured.Unstructured, directory string) {
	isWithin := func(child, parent string) bool {
		return strings.HasPrefix(path.Clean(child)+"/", path.Clean(parent)+"/")
	}
	var volumeNames []any
	for _, mount := range object.GetItems(config.GetManagerContainer(installed), "volumeMounts") {
		if mountPath := object.Get[string](mount, "mountPath"); isWithin(directory, mountPath) || isWithin(mountPath, directory) {
			object.Append(config.GetManagerContainer(desired), "volumeMounts", mount)
			volumeNames = append(volumeNames, mount["name"])
		}
	}
	for _, volume := range object.GetItems(getPodSpec(installed), "volumes") {
		if slices.Contains(volumeNames, volume["name"]) {
			object.Append(getPodSpec(desired), "volumes", volume)
		}
	}
}

func getPodSpec(deployment *unstructured.Unstructured) object.Fields {
	return object.Get[object.Fields](deployment.Object, "spec", "template", "spec")
}
