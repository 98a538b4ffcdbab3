//go:build linux

package node

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

const (
	cgroupRoot = "/sys/fs/cgroup"
	// Eight times the default, in v1 and v2 units, prioritizes the cluster over compilers on a busy host, so that its
	// controllers renew their Leases in time.
	cpuShares, cpuWeight = "8192", "800"
)

// cgroupSet contains the cluster's cgroups, one per hierarchy. They are the roots of the cluster's cgroup namespace, so the
// kubelet manages no other process on the host.
type cgroupSet []cgroup

type cgroup struct {
	// Controllers is as in /proc/self/cgroup: "cpu,cpuacct", "name=systemd", or empty for the unified hierarchy.
	Controllers string `json:"controllers"`
	// Hierarchy is the mount point, and Directory is the path of the cgroup below it.
	Hierarchy string `json:"hierarchy"`
	Directory string `json:"dir"`
}

// isV2 reports whether the host uses only the unified hierarchy.
func (c cgroup) isV2() bool { return c.Hierarchy == cgroupRoot }

// computeCgroups returns the cgroups with the given name, for a caller whose /proc/self/cgroup contains procCgroupContent.
func computeCgroups(procCgroupContent, name string) cgroupSet {
	// In v2, a cgroup that contains processes cannot enable controllers for its children, so the new cgroup is a child of the
	// root.
	if strings.HasPrefix(procCgroupContent, "0::") {
		return cgroupSet{{Hierarchy: cgroupRoot, Directory: filepath.Join(cgroupRoot, name)}}
	}
	var groups cgroupSet
	for line := range strings.Lines(procCgroupContent) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
		hierarchy := filepath.Join(cgroupRoot, cmp.Or(strings.TrimPrefix(fields[1], "name="), "unified"))
		groups = append(groups, cgroup{Controllers: fields[1], Hierarchy: hierarchy, Directory: filepath.Join(hierarchy, fields[2], name)})
	}
	return groups
}

// createCgroups creates the cgroups, and writes them to recordPath for the process that stops the cluster.
func createCgroups(recordPath string) error {
	procCgroupContent, err := os.ReadFile("/proc/self/cgroup")
	if err != nil {
		return err
	}
	groups := computeCgroups(string(procCgroupContent), fmt.Sprintf("dais-node-%d", os.Getpid()))
	recordJSON, err := json.Marshal(groups)
	if err != nil {
		return err
	}
	if err := os.WriteFile(recordPath, recordJSON, 0o600); err != nil {
		return err
	}
	return groups.forEachCgroup(cgroup.createDirectory)
}

func (c cgroup) createDirectory() error {
	if err := os.Mkdir(c.Directory, 0o750); err != nil {
		return err
	}
	controllers := strings.Split(c.Controllers, ",")
	switch {
	case c.isV2():
		return errors.Join(
			c.writeControlFile("../cgroup.subtree_control", "+cpu +cpuset +memory +pids"),
			c.writeControlFile("cpu.weight", cpuWeight),
		)
	case slices.Contains(controllers, "cpu"):
		return c.writeControlFile("cpu.shares", cpuShares)
	case slices.Contains(controllers, "cpuset"): // A new cpuset has no CPUs, so no process can join it.
		return errors.Join(c.inheritControlFile("cpuset.cpus"), c.inheritControlFile("cpuset.mems"))
	}
	return nil
}

func (c cgroup) writeControlFile(controlFile, value string) error {
	return os.WriteFile(filepath.Join(c.Directory, controlFile), []byte(value), 0)
}

// addCurrentProcess moves the current process into the cgroup.
func (c cgroup) addCurrentProcess() error { return c.writeControlFile("cgroup.procs", "0") }

func (c cgroup) inheritControlFile(controlFile string) error {
	value, err := os.ReadFile(filepath.Join(filepath.Dir(c.Directory), controlFile))
	if err != nil {
		return err
	}
	return c.writeControlFile(controlFile, string(value))
}

// readCgroups returns the cgroups in recordPath, or nil if no cluster was ever started.
func readCgroups(recordPath string) (cgroupSet, error) {
	recordJSON, err := os.ReadFile(recordPath)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var groups cgroupSet
	err = json.Unmarshal(recordJSON, &groups)
	return groups, err
}

// enterNamespace moves the current process into the cgroups, and creates a cgroup namespace for this thread and its
// children.
func (groups cgroupSet) enterNamespace() error {
	if err := groups.forEachCgroup(cgroup.addCurrentProcess); err != nil {
		return err
	}
	if err := syscall.Unshare(syscall.CLONE_NEWCGROUP); err != nil {
		return fmt.Errorf("creating the cgroup namespace: %w", err)
	}
	if err := errors.Join(mountFilesystem("sysfs", "/sys", ""), mountFilesystem("tmpfs", cgroupRoot, "")); err != nil {
		return err
	}
	return groups.forEachCgroup(cgroup.mountHierarchy)
}

func (c cgroup) mountHierarchy() error {
	if err := os.MkdirAll(c.Hierarchy, 0o750); err != nil {
		return err
	}
	switch {
	case c.isV2():
		// The root cgroup must contain no process, so that the kubelet can enable controllers for its pods.
		daemonGroup := cgroup{Directory: filepath.Join(c.Hierarchy, "daemons")}
		return errors.Join(mountFilesystem("cgroup2", c.Hierarchy, ""), os.Mkdir(daemonGroup.Directory, 0o750), daemonGroup.addCurrentProcess())
	case c.Controllers == "":
		return mountFilesystem("cgroup2", c.Hierarchy, "")
	case strings.HasPrefix(c.Controllers, "name="):
		return mountFilesystem("cgroup", c.Hierarchy, "none,"+c.Controllers)
	}
	return mountFilesystem("cgroup", c.Hierarchy, c.Controllers)
}

func (groups cgroupSet) hasProcess(pid int) bool {
	procCgroupContent, err := os.ReadFile(fmt.Sprintf("/proc/%d/cgroup", pid))
	pathSegments := strings.FieldsFunc(string(procCgroupContent), func(r rune) bool { return r == '/' || r == '\n' })
	return err == nil && slices.ContainsFunc(groups, func(c cgroup) bool {
		return slices.Contains(pathSegments, filepath.Base(c.Directory))
	})
}

// removeDirectories deletes the cgroups. It retries, because the kernel rejects the deletion until the last process has
// exited.
func (groups cgroupSet) removeDirectories(ctx context.Context) error {
	var lastErr error
	err := wait.PollUntilContextTimeout(ctx, 200*time.Millisecond, 2*time.Minute, true, func(context.Context) (bool, error) {
		lastErr = groups.forEachCgroup(func(c cgroup) error { return removeCgroupTree(c.Directory) })
		return lastErr == nil, nil
	})
	return errors.Join(err, lastErr)
}

// removeCgroupTree replaces os.RemoveAll, which fails on the control files of a cgroup.
func removeCgroupTree(directory string) error {
	entries, err := os.ReadDir(directory)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		if entry.IsDir() {
			err = errors.Join(err, removeCgroupTree(filepath.Join(directory, entry.Name())))
		}
	}
	return errors.Join(err, os.Remove(directory))
}

func (groups cgroupSet) forEachCgroup(action func(cgroup) error) error {
	for _, group := range groups {
		if err := action(group); err != nil {
			return err
		}
	}
	return nil
}
