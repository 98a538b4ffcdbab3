//go:build linux

package node

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/dais-platform/dais/tests/cluster/programs"
)

// The files under etc/ contain the same values.
const (
	// stateMountPath is the mount point of the state directory in the cluster's mount namespace, and the working directory of
	// the cluster's processes.
	stateMountPath  = "/run/node"
	hostname        = "dais-node"
	nodeAddress     = "10.88.0.1"
	adminKubeconfig = "super-admin.conf"
)

const (
	cgroupsFile  = "cgroups.json"
	pidFile      = "pid"
	readyMessage = "ready"
	bootTimeout  = 10 * time.Minute
)

//go:embed etc
var configFiles embed.FS

// RunInit is the init process (PID 1) of the cluster's namespaces. It starts the cluster, writes readyMessage to standard
// output, and returns only when a daemon fails.
func RunInit(ctx context.Context, stateDirectory string) error {
	if os.Getpid() != 1 {
		return fmt.Errorf("the %s command is internal and must run as PID 1, not as PID %d", BootCommand, os.Getpid())
	}
	runtime.LockOSThread() // A cgroup namespace is per thread, so this thread must start every process.
	if err := setUpNamespaces(stateDirectory); err != nil {
		return err
	}
	if err := errors.Join(os.Chdir(stateMountPath), os.CopyFS(stateMountPath, configFiles)); err != nil {
		return err
	}

	ctx, cancelWithCause := context.WithCancelCause(ctx)
	defer cancelWithCause(nil)
	if err := serveRegistry(ctx, cancelWithCause); err != nil {
		return err
	}
	if err := runBootSteps(ctx, cancelWithCause); err != nil {
		return errors.Join(context.Cause(ctx), err)
	}
	if _, err := os.Stdout.WriteString(readyMessage); err != nil {
		return err
	}
	if err := os.Stdout.Close(); err != nil {
		return err
	}
	go reapOrphans()
	<-ctx.Done()
	return context.Cause(ctx)
}

func runBootSteps(ctx context.Context, cancelWithCause context.CancelCauseFunc) error {
	ctx, cancel := context.WithTimeout(ctx, bootTimeout)
	defer cancel()
	if err := createVolumePool("etc/objects/volumes.json"); err != nil {
		return err
	}
	for _, step := range bootSteps {
		var err error
		switch step.mode {
		case modeOnce:
			_, err = programs.RunCommand(exec.CommandContext(ctx, step.argv[0], step.argv[1:]...))
		case modeRetry:
			err = runUntilSuccess(ctx, step.argv)
		case modeDaemon:
			err = startDaemon(step.argv, cancelWithCause)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func runUntilSuccess(ctx context.Context, argv []string) error {
	var lastErr error
	err := wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) {
		_, lastErr = programs.RunCommand(exec.CommandContext(ctx, argv[0], argv[1:]...))
		return lastErr == nil, nil
	})
	return errors.Join(err, lastErr)
}

func startDaemon(argv []string, cancelWithCause context.CancelCauseFunc) error {
	logFile, err := os.Create(filepath.Join("logs", argv[0]+".log"))
	if err != nil {
		return err
	}
	defer logFile.Close()
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Stdout, cmd.Stderr = logFile, logFile
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() {
		cancelWithCause(errors.Join(fmt.Errorf("%s exited; see %s", argv[0], logFile.Name()), cmd.Wait()))
	}()
	return nil
}

// reapOrphans reaps the containerd shims, which are reparented to PID 1.
func reapOrphans() {
	for {
		if _, err := syscall.Wait4(-1, nil, 0, nil); errors.Is(err, syscall.ECHILD) {
			return
		}
	}
}
