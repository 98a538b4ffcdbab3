package programs

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// InstallKubernetes returns a cached directory that contains etcd, kube-apiserver, kube-controller-manager and kubectl.
// They come from conda-forge if micromamba is on the PATH, and are otherwise built from tools/kubernetes.
func InstallKubernetes(ctx context.Context) (string, error) {
	if _, err := exec.LookPath("micromamba"); err != nil {
		return buildKubernetes(ctx)
	}
	prefix, err := InstallCondaPackages(ctx, "kubernetes", "kubernetes-server=1.34.3", "kubernetes-client=1.34.3", "etcd=3.4.16")
	return filepath.Join(prefix, "bin"), err
}

func buildKubernetes(ctx context.Context) (string, error) {
	root, err := FindRepositoryRoot(ctx)
	if err != nil {
		return "", err
	}
	moduleDir := filepath.Join(root, "tools", "kubernetes")
	goModData, err := os.ReadFile(filepath.Join(moduleDir, "go.mod"))
	if err != nil {
		return "", err
	}
	return InstallCached("kubernetes-from-source", []string{string(goModData)}, func(dir string) error {
		fmt.Fprintln(os.Stderr, "micromamba is not on the PATH, so Kubernetes is built from source. This takes many minutes.")
		version, err := RunCommand(exec.CommandContext(ctx, "go", "-C", moduleDir, "list", "-m", "-f", "{{.Version}}", "k8s.io/kubernetes"))
		if err != nil {
			return err
		}
		ldflags := "-ldflags=-s -w -X k8s.io/component-base/version.gitVersion=" + version
		if _, err := RunCommand(exec.CommandContext(ctx, "go", "-C", moduleDir, "build", ldflags, "-o", dir+"/", "tool")); err != nil {
			return err
		}
		// Go names an executable after its package, which for etcd is go.etcd.io/etcd/server/v3.
		return os.Rename(filepath.Join(dir, "server"), filepath.Join(dir, "etcd"))
	})
}
