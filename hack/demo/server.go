package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/dais-platform/dais/config"
	"github.com/dais-platform/dais/tests/cluster/controlplane"
	"github.com/dais-platform/dais/tests/cluster/process"
)

const restartInterval = 10 * time.Second

// runServer is the demo's background process. It simulates the kubelet, and the control plane and the operator are
// killed when it exits. It writes one line to standard output when the control plane is ready.
func runServer(ctx context.Context) error {
	// The kernel releases the lock when this process exits, so stopServer never signals a reused PID.
	lockFile, err := os.OpenFile(pidFile, os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	defer lockFile.Close()
	if err := syscall.Flock(int(lockFile.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		return fmt.Errorf("locking %s: another demo is starting: %w", pidFile, err)
	}
	if err := os.WriteFile(pidFile, []byte(strconv.Itoa(os.Getpid())), 0o600); err != nil {
		return err
	}

	installObjects, err := config.BuildManifests()
	if err != nil {
		return err
	}
	controlPlane, err := controlplane.Start(ctx, controlplane.Options{Install: installObjects, Dir: clusterDir})
	if err != nil {
		return err
	}
	defer controlPlane.Stop()
	if err := writeDemoEnvironment(controlPlane); err != nil {
		return err
	}
	fmt.Println("ready")
	return runOperator(ctx, controlPlane)
}

// runOperator restarts the operator whenever it exits, for example after losing its lease during a system suspend.
func runOperator(ctx context.Context, controlPlane *controlplane.ControlPlane) error {
	command := process.Command{
		Path: daisBinary,
		Args: []string{"manager", "--leader-elect", "--metrics-bind-address=0", "--health-probe-bind-address=0"},
		Log:  operatorLogPath,
	}
	return wait.PollUntilContextCancel(ctx, restartInterval, true, func(ctx context.Context) (bool, error) {
		operator, err := controlPlane.RunAsServiceAccount(ctx, "dais-system", "dais", command)
		if err != nil {
			return false, err
		}
		select {
		case <-ctx.Done():
			return true, nil
		case <-operator.Done():
			return false, nil
		}
	})
}

// writeDemoEnvironment writes the kubeconfig and the kubectl and dais symlinks that the printed instructions refer to.
func writeDemoEnvironment(controlPlane *controlplane.ControlPlane) error {
	daisPath, err := filepath.Abs(daisBinary)
	if err != nil {
		return err
	}
	return errors.Join(
		controlplane.WriteKubeconfig(controlPlane.Config, kubeconfigPath),
		os.MkdirAll(binDir, 0o700),
		os.Symlink(controlPlane.Kubectl, filepath.Join(binDir, "kubectl")),
		os.Symlink(daisPath, filepath.Join(binDir, "dais")),
	)
}
