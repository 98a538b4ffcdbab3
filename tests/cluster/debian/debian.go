// Package debian installs the Debian packages that the tests with real pods need.
package debian

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/dais-platform/dais/tests/cluster/programs"
)

// InstallPackages installs the packages that are missing on the host. It fails if that would remove another package.
func InstallPackages(ctx context.Context, packages ...string) error {
	queryCommand := exec.CommandContext(ctx, "dpkg-query", "--show", "--showformat", "${Package}=${db:Status-Status}\n")
	queryOutput, err := programs.RunCommand(queryCommand)
	if err != nil {
		return err
	}
	packageStates := strings.Fields(queryOutput)
	missingPackages := slices.DeleteFunc(slices.Clone(packages), func(name string) bool {
		return slices.Contains(packageStates, name+"=installed")
	})
	if len(missingPackages) == 0 {
		return nil
	}
	fmt.Fprintln(os.Stderr, "Installing the Debian packages", strings.Join(missingPackages, ", "))
	if _, err := programs.RunCommand(exec.CommandContext(ctx, "apt-get", "update")); err != nil {
		return err
	}
	installArgs := append([]string{"install", "--yes", "--no-install-recommends", "--no-remove"}, missingPackages...)
	installCommand := exec.CommandContext(ctx, "apt-get", installArgs...)
	installCommand.Env = append(os.Environ(), "DEBIAN_FRONTEND=noninteractive")
	_, err = programs.RunCommand(installCommand)
	return err
}

// InstallBusybox installs a statically linked BusyBox and returns its path.
func InstallBusybox(ctx context.Context) (string, error) {
	return "/bin/busybox", InstallPackages(ctx, "busybox-static")
}
