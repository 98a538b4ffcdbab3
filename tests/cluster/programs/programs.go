// Package programs installs the pinned programs that tests and the demo run, once, into the user's cache.
package programs

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
)

// InstallCached returns the cache directory for name and pins, and calls install to populate it on a cache miss.
// Concurrent callers in any process share one installation, and an interrupted installation is restarted.
func InstallCached(name string, pins []string, install func(dir string) error) (string, error) {
	cacheRoot, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	digest := sha256.Sum256([]byte(strings.Join(pins, "\n")))
	dir := filepath.Join(cacheRoot, "dais", fmt.Sprintf("%s-%x", name, digest[:6]))
	if err := os.MkdirAll(filepath.Dir(dir), 0o750); err != nil {
		return "", err
	}

	lockFile, err := os.Create(dir + ".lock")
	if err != nil {
		return "", err
	}
	defer lockFile.Close()
	if err := syscall.Flock(int(lockFile.Fd()), syscall.LOCK_EX); err != nil {
		return "", fmt.Errorf("locking %s: %w", lockFile.Name(), err)
	}

	// A conda environment is not relocatable, so a marker file replaces an atomic rename.
	markerPath := filepath.Join(dir, ".installed")
	if _, err := os.Stat(markerPath); err == nil {
		return dir, nil
	}
	if err := os.RemoveAll(dir); err != nil {
		return "", err
	}
	fmt.Fprintf(os.Stderr, "Installing %s into %s (once)\n", name, dir)
	if err := install(dir); err != nil {
		return "", fmt.Errorf("installing %s: %w", name, err)
	}
	return dir, os.WriteFile(markerPath, nil, 0o600)
}

// InstallCondaPackages returns the prefix of a cached environment with the given conda-forge packages, such as "etcd=3.6.5".
// The executables are in the prefix's bin directory. It requires micromamba on the PATH.
func InstallCondaPackages(ctx context.Context, name string, packages ...string) (string, error) {
	return InstallCached(name, packages, func(dir string) error {
		args := []string{"create", "--yes", "--prefix", dir, "--override-channels", "--channel", "conda-forge"}
		_, err := RunCommand(exec.CommandContext(ctx, "micromamba", append(args, packages...)...))
		return err
	})
}

// FindRepositoryRoot returns the root of the Go module that contains the working directory.
func FindRepositoryRoot(ctx context.Context) (string, error) {
	return RunCommand(exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}"))
}

// RunCommand runs cmd and returns its trimmed standard output. An error includes the command line and its standard error.
func RunCommand(cmd *exec.Cmd) (string, error) {
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, stderr.String())
	}
	return strings.TrimSpace(string(stdout)), nil
}
