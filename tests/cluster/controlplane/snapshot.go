package controlplane

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/dais-platform/dais/tests/cluster/process"
)

const snapshotDirectory = "etcd-snapshot"

// SaveSnapshot copies etcd's data for RestoreSnapshot. It stops the API server meanwhile, so that the copy is consistent.
func (cp *ControlPlane) SaveSnapshot(ctx context.Context) error {
	cp.KillAPIServer()
	if err := os.CopyFS(cp.getPath(snapshotDirectory), os.DirFS(cp.getPath("etcd"))); err != nil {
		return fmt.Errorf("copying etcd's data directory: %w", err)
	}
	return cp.StartAPIServer(ctx)
}

// RestoreSnapshot restarts the API server on a new etcd with the saved data, whose resource versions are lower. Each of the two
// methods may be called once.
func (cp *ControlPlane) RestoreSnapshot(ctx context.Context) error {
	cp.KillAPIServer()
	ports, err := process.FindFreePorts(2)
	if err != nil {
		return err
	}
	etcdArgs := append(cp.buildEtcdFlags(ports[0], ports[1]), "--data-dir="+cp.getPath(snapshotDirectory))
	if _, err := cp.runServer("etcd", etcdArgs); err != nil {
		return err
	}
	const etcdFlag = "--etcd-servers="
	i := slices.IndexFunc(cp.apiServerArgs, func(arg string) bool { return strings.HasPrefix(arg, etcdFlag) })
	cp.apiServerArgs[i] = etcdFlag + formatLoopbackURL("http", ports[0])
	return cp.StartAPIServer(ctx)
}
