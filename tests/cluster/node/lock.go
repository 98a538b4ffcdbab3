//go:build linux

package node

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
)

// acquireClusterLock acquires the host-wide cluster lock. The lock is released when every descriptor of the returned file is
// closed.
func (n *Node) acquireClusterLock(ctx context.Context) (*os.File, error) {
	lockFile, err := os.Create(filepath.Join(n.directory, "turn.lock"))
	if err != nil {
		return nil, err
	}
	if syscall.Flock(int(lockFile.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil {
		return lockFile, nil
	}
	fmt.Fprintln(os.Stderr, "Waiting for the running cluster to stop")
	lockResult := make(chan error, 1)
	go func() { lockResult <- syscall.Flock(int(lockFile.Fd()), syscall.LOCK_EX) }()
	select {
	case err := <-lockResult:
		return lockFile, err
	case <-ctx.Done():
		return nil, errors.Join(ctx.Err(), lockFile.Close())
	}
}
