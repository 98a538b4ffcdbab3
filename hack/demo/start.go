package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/dais-platform/dais/tests/cluster/programs"
)

const instructions = `
The demo is running. The control plane and the operator are real, and the operator has only its default RBAC permissions.
Only the pods are simulated: they report Ready, but no container runs, so admission webhooks are disabled.

Configure this shell to use it (your own kubeconfig is not modified):
  export KUBECONFIG=%q PATH=%q:"$PATH"

Enable (Managed), pause (Unmanaged) or remove (Removed) a component, and watch:
  kubectl edit datascienceclusters.platform.dais.dev default-dsc
  kubectl patch datascienceclusters.platform.dais.dev default-dsc --type merge \
    -p '{"spec":{"components":{"ray":{"managementState":"Removed"}}}}'
  dais status --watch
  kubectl get deployments -n dais-platform

The operator logs to %s. Stop everything with:
  make demo-stop
`

func startDemo(ctx context.Context) error {
	pid, err := getServerPID()
	if err != nil {
		return err
	}
	if pid != 0 {
		fmt.Println("A demo is already running; it is unchanged.")
	} else if err := deployPlatform(ctx); err != nil {
		// stateDir is retained so that the user can read the logs.
		return errors.Join(err, stopServer(context.WithoutCancel(ctx)))
	}

	root, err := os.Getwd()
	if err != nil {
		return err
	}
	fmt.Printf(instructions, filepath.Join(root, kubeconfigPath), filepath.Join(root, binDir), operatorLogPath)
	return nil
}

func deployPlatform(ctx context.Context) error {
	// The first installation is slow, so it runs in the foreground, where its output is visible.
	if _, err := programs.InstallKubernetes(ctx); err != nil {
		return err
	}
	fmt.Println("Starting etcd, kube-apiserver, kube-controller-manager and Dais on loopback")
	if err := startServer(); err != nil {
		return err
	}
	if err := runAndEchoCommand(ctx, "kubectl", "apply", "-f", samplePath); err != nil {
		return err
	}
	if err := runAndEchoCommand(ctx, "dais", "status", "--watch", "--wait", "--timeout=5m"); err != nil {
		return fmt.Errorf("waiting for the DataScienceCluster to become Ready (operator log: %s): %w", operatorLogPath, err)
	}
	return nil
}

// runAndEchoCommand prints a command line and runs it against the demo cluster. program is a file in binDir.
func runAndEchoCommand(ctx context.Context, program string, args ...string) error {
	fmt.Println("$", program, strings.Join(args, " "))
	cmd := exec.CommandContext(ctx, filepath.Join(binDir, program), args...)
	cmd.Env = append(os.Environ(), "KUBECONFIG="+kubeconfigPath, "KUBECACHEDIR="+filepath.Join(stateDir, "cache"))
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd.Run()
}
