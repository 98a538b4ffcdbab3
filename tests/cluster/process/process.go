// Package process runs child processes that are killed when their parent exits.
package process

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

// watchdogScript execs the program after forking a subshell that kills the process group on EOF of file descriptor 3.
// Only the parent has the write end of that pipe, and the kernel closes it when the parent exits for any reason.
// Pdeathsig is not used because it does not cover grandchildren and does not exist on macOS.
const watchdogScript = `{ read -r _ <&3; kill -KILL 0; } & exec "$@" 3<&-`

const (
	pollInterval = 50 * time.Millisecond
	gracePeriod  = 30 * time.Second
	logTailBytes = 4 << 10
)

// Command describes a program to run.
type Command struct {
	Path string
	Args []string
	// Env is appended to the parent's environment.
	Env []string
	// Log is the path of the file to which stdout and stderr are appended.
	Log string
}

// Process is a started Command.
type Process struct {
	command Command
	cmd     *exec.Cmd
	exited  chan struct{}
}

// Start runs the command in the background.
func (c Command) Start() (*Process, error) {
	logFile, err := os.OpenFile(c.Log, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer logFile.Close()
	pipeReader, pipeWriter, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer pipeReader.Close()

	cmd := exec.Command("/bin/sh", append([]string{"-c", watchdogScript, "sh", c.Path}, c.Args...)...)
	cmd.Env = append(os.Environ(), c.Env...)
	cmd.Stdout, cmd.Stderr = logFile, logFile
	cmd.ExtraFiles = []*os.File{pipeReader}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, errors.Join(fmt.Errorf("starting %s: %w", c.Path, err), pipeWriter.Close())
	}

	p := &Process{command: c, cmd: cmd, exited: make(chan struct{})}
	go func() {
		defer close(p.exited)
		defer pipeWriter.Close()
		_ = cmd.Wait() // Err reports the exit status.
	}()
	return p, nil
}

// GetPID returns the process ID.
func (p *Process) GetPID() int { return p.cmd.Process.Pid }

// Done returns a channel that is closed when the process has exited.
func (p *Process) Done() <-chan struct{} { return p.exited }

// Err returns nil while the process runs, and afterwards an error with the exit status and the tail of the log.
func (p *Process) Err() error {
	select {
	case <-p.exited:
		return p.wrapWithLogTail(errors.New(p.cmd.ProcessState.String()))
	default:
		return nil
	}
}

// WaitUntilReady polls probe until it returns nil. It fails when the process exits or ctx is done.
func (p *Process) WaitUntilReady(ctx context.Context, probe func(context.Context) error) error {
	var probeErr error
	err := wait.PollUntilContextCancel(ctx, pollInterval, true, func(ctx context.Context) (bool, error) {
		probeErr = probe(ctx)
		return probeErr == nil, p.Err()
	})
	if wait.Interrupted(err) {
		return p.wrapWithLogTail(errors.Join(err, probeErr))
	}
	return err
}

// Stop sends SIGTERM, then SIGKILL after gracePeriod, and waits until the process has exited.
func (p *Process) Stop() {
	_ = p.cmd.Process.Signal(syscall.SIGTERM) // Fails only if the process has already exited.
	select {
	case <-p.exited:
	case <-time.After(gracePeriod):
		p.Kill()
	}
}

// Kill sends SIGKILL and waits until the process has exited.
func (p *Process) Kill() {
	_ = p.cmd.Process.Kill() // Fails only if the process has already exited.
	<-p.exited
}

func (p *Process) wrapWithLogTail(cause error) error {
	logData, err := os.ReadFile(p.command.Log)
	return errors.Join(fmt.Errorf("%s: %w; tail of %s:\n%s",
		filepath.Base(p.command.Path), cause, p.command.Log, logData[max(0, len(logData)-logTailBytes):]), err)
}
