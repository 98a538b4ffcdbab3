//go:build linux

package node

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

const volumeCount = 32

// createVolumePool creates world-writable directories, and writes their PersistentVolumes to manifestPath. The pool replaces
// a dynamic provisioner: each volume binds one PersistentVolumeClaim of the default StorageClass.
func createVolumePool(manifestPath string) error {
	pool := corev1.PersistentVolumeList{APIVersion: "v1", Kind: "PersistentVolumeList"}
	for i := range volumeCount {
		name := fmt.Sprintf("pool-%d", i)
		directory := stateMountPath + "/volumes/" + name
		if err := errors.Join(os.MkdirAll(directory, 0o750), os.Chmod(directory, os.ModePerm)); err != nil {
			return err
		}
		pool.Items = append(pool.Items, corev1.PersistentVolume{
			Name: name,
			Spec: corev1.PersistentVolumeSpec{
				StorageClassName:       "standard",
				Capacity:               corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("100Gi")},
				AccessModes:            []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
				PersistentVolumeSource: corev1.PersistentVolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: directory}},
			},
		})
	}
	manifestJSON, err := json.Marshal(pool)
	if err != nil {
		return err
	}
	return os.WriteFile(manifestPath, manifestJSON, 0o600)
}
