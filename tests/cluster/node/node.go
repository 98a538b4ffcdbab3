//go:build linux

// Package node runs a single-node Kubernetes cluster with real pods and an image registry, without Docker.
//
// The cluster runs in separate network, mount and PID namespaces, with no external route. RunInit is its init process: when
// that exits, the kernel removes every pod, mount and network device.
package node

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/dais-platform/dais/tests/cluster/debian"
	"github.com/dais-platform/dais/tests/cluster/programs"
)

// BootCommand is the argument with which StartCluster re-executes the current program. The program must then call RunInit.
const BootCommand = "boot"

// Node manages the host's single cluster, which may be running or stopped.
type Node struct {
	directory string
	// searchPath is a PATH value that starts with the directory of the Kubernetes binaries.
	searchPath string
}

// New installs the cluster's dependencies and returns the Node. It does not start the cluster.
func New(ctx context.Context) (*Node, error) {
	if os.Geteuid() != 0 {
		return nil, fmt.Errorf("the node requires root to create namespaces and run containers, but the effective UID is %d", os.Geteuid())
	}
	packages := []string{"containerd", "runc", "containernetworking-plugins", "iproute2", "iptables", "conntrack", "procps", "kmod"}
	if err := debian.InstallPackages(ctx, packages...); err != nil {
		return nil, err
	}
	// In Debian's kernel, br_netfilter is a module that is not loaded on demand.
	if _, err := os.Stat("/proc/sys/net/bridge"); err != nil {
		if _, err := programs.RunCommand(exec.CommandContext(ctx, "modprobe", "br_netfilter")); err != nil {
			return nil, err
		}
	}
	corednsPrefix, err := programs.InstallCondaPackages(ctx, "coredns", "coredns=1.8.4")
	if err != nil {
		return nil, err
	}
	kubernetesDirectory, err := programs.InstallKubernetes(ctx)
	if err != nil {
		return nil, err
	}
	cacheDirectory, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	n := &Node{
		directory:  filepath.Join(cacheDirectory, "dais", "node"),
		searchPath: strings.Join([]string{kubernetesDirectory, filepath.Join(corednsPrefix, "bin"), os.Getenv("PATH")}, ":"),
	}
	return n, os.MkdirAll(n.directory, 0o700)
}

// GetLogDirectory returns the directory with the logs of the cluster's processes. It is retained until the next
// StartCluster.
func (n *Node) GetLogDirectory() string { return n.getStatePath("logs") }

// getStatePath returns the path of name in the state directory, which StartCluster empties.
func (n *Node) getStatePath(name string) string { return filepath.Join(n.directory, "state", name) }

// Lifetime is the signal that the cluster's init process receives when its parent exits.
type Lifetime syscall.Signal

const (
	// LifetimeDetached keeps the cluster running after the current process exits, until StopCluster is called.
	LifetimeDetached Lifetime = 0
	// LifetimeParentProcess kills the cluster when the current process exits for any reason.
	LifetimeParentProcess = Lifetime(syscall.SIGKILL)
)

// StartCluster starts an empty cluster and returns when it can run pods. If a cluster is running, it first waits for that to
// stop.
func (n *Node) StartCluster(ctx context.Context, lifetime Lifetime) error {
	lockFile, err := n.acquireClusterLock(ctx)
	if err != nil {
		return err
	}
	defer lockFile.Close()
	if err := n.resetState(ctx); err != nil {
		return err
	}
	if err := n.startInitProcess(ctx, lockFile, lifetime); err != nil {
		return errors.Join(err, n.StopCluster(context.WithoutCancel(ctx)))
	}
	return n.publishSandboxImage(ctx)
}

// resetState deletes the cgroups and files of the previous cluster.
func (n *Node) resetState(ctx context.Context) error {
	if err := n.StopCluster(ctx); err != nil {
		return err
	}
	if err := os.RemoveAll(n.getStatePath("")); err != nil {
		return err
	}
	return os.MkdirAll(n.GetLogDirectory(), 0o700)
}

func (n *Node) startInitProcess(ctx context.Context, lockFile *os.File, lifetime Lifetime) error {
	if err := createCgroups(n.getStatePath(cgroupsFile)); err != nil {
		return err
	}
	logFile, err := os.Create(filepath.Join(n.GetLogDirectory(), "boot.log"))
	if err != nil {
		return err
	}
	defer logFile.Close()

	cmd := exec.Command("/proc/self/exe", BootCommand, n.getStatePath(""))
	cmd.Env = []string{"PATH=" + n.searchPath, "HOME=" + stateMountPath, "KUBECONFIG=" + stateMountPath + "/" + adminKubeconfig}
	cmd.Stderr = logFile
	cmd.ExtraFiles = []*os.File{lockFile} // The lock is released when the init process exits.
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:   syscall.CLONE_NEWNET | syscall.CLONE_NEWPID | syscall.CLONE_NEWUTS | syscall.CLONE_NEWIPC,
		Unshareflags: syscall.CLONE_NEWNS, // With Unshareflags, Go also disables mount propagation to the host.
		Setsid:       true,
		Pdeathsig:    syscall.Signal(lifetime),
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { _ = cmd.Process.Kill() })() // Kill fails only if the process has already exited.
	if err := os.WriteFile(n.getStatePath(pidFile), []byte(strconv.Itoa(cmd.Process.Pid)), 0o600); err != nil {
		return errors.Join(err, cmd.Process.Kill())
	}
	if output, err := io.ReadAll(stdout); string(output) != readyMessage {
		bootLog, readErr := os.ReadFile(logFile.Name())
		return errors.Join(fmt.Errorf("the cluster did not start; its logs are in %s\n%s", n.GetLogDirectory(), bootLog), err, readErr)
	}
	return nil
}

// StopCluster kills the cluster, if it is running, and returns when all of its processes have exited.
func (n *Node) StopCluster(ctx context.Context) error {
	groups, err := readCgroups(n.getStatePath(cgroupsFile))
	if err != nil {
		return err
	}
	if pid, isRunning := n.findInitPID(groups); isRunning {
		if err := syscall.Kill(pid, syscall.SIGKILL); err != nil {
			return err
		}
	}
	return groups.removeDirectories(ctx)
}

// NewCommand returns a command that runs argv in the cluster's network namespace, with kubectl in PATH and an admin
// KUBECONFIG.
func (n *Node) NewCommand(ctx context.Context, argv ...string) (*exec.Cmd, error) {
	groups, err := readCgroups(n.getStatePath(cgroupsFile))
	if err != nil {
		return nil, err
	}
	pid, isRunning := n.findInitPID(groups)
	if !isRunning {
		return nil, errors.New("the cluster is not running")
	}
	cmd := exec.CommandContext(ctx, "nsenter", append([]string{"--target", strconv.Itoa(pid), "--net", "--"}, argv...)...)
	cmd.Env = append(os.Environ(), "PATH="+n.searchPath, "NO_PROXY=*",
		"KUBECONFIG="+n.getStatePath(adminKubeconfig), "KUBECACHEDIR="+n.getStatePath("kubectl-cache"))
	return cmd, nil
}

// findInitPID returns the PID of the init process and whether it is running. The process must be in groups, because PIDs are
// reused.
func (n *Node) findInitPID(groups cgroupSet) (int, bool) {
	pidText, err := os.ReadFile(n.getStatePath(pidFile))
	if err != nil {
		return 0, false
	}
	pid, err := strconv.Atoi(string(pidText))
	return pid, err == nil && groups.hasProcess(pid)
}
