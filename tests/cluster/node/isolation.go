//go:build linux

package node

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
)

// kubeletSysctls are host-wide sysctls that the kubelet writes unless they already have these values.
var kubeletSysctls = map[string]string{
	"vm/overcommit_memory":      "1",
	"vm/panic_on_oom":           "0",
	"kernel/panic":              "10",
	"kernel/panic_on_oops":      "1",
	"kernel/keys/root_maxkeys":  "1000000",
	"kernel/keys/root_maxbytes": "25000000",
}

// setUpNamespaces configures the new namespaces, so that the cluster writes to no host path outside stateDirectory.
func setUpNamespaces(stateDirectory string) error {
	groups, err := readCgroups(filepath.Join(stateDirectory, cgroupsFile))
	if err != nil {
		return err
	}
	if err := groups.enterNamespace(); err != nil {
		return err
	}
	err = errors.Join(syscall.Sethostname([]byte(hostname)), mountFilesystem("proc", "/proc", ""), mountFilesystem("tmpfs", "/run", ""))
	if err != nil {
		return err
	}
	for target, name := range map[string]string{stateMountPath: ".", "/var/lib": "var-lib", "/var/log": "var-log"} {
		source := filepath.Join(stateDirectory, name)
		if err := errors.Join(os.MkdirAll(source, 0o750), os.MkdirAll(target, 0o750), bindMount(source, target)); err != nil {
			return err
		}
	}
	for name, value := range kubeletSysctls {
		overridePath := filepath.Join("/run", filepath.Base(name))
		if err := errors.Join(os.WriteFile(overridePath, []byte(value), 0o600), bindMount(overridePath, "/proc/sys/"+name)); err != nil {
			return err
		}
	}
	// The kubelet's mounts must propagate to its containers.
	return syscall.Mount("", "/", "", syscall.MS_SHARED|syscall.MS_REC, "")
}

func mountFilesystem(filesystem, target, options string) error {
	if err := syscall.Mount(filesystem, target, filesystem, 0, options); err != nil {
		return fmt.Errorf("mounting %s on %s: %w", filesystem, target, err)
	}
	return nil
}

func bindMount(source, target string) error {
	if err := syscall.Mount(source, target, "", syscall.MS_BIND, ""); err != nil {
		return fmt.Errorf("mounting %s on %s: %w", source, target, err)
	}
	return nil
}
