package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

const pollInterval = 100 * time.Millisecond

// startServer runs the serve subcommand in a new session, and returns when it reports ready.
func startServer() error {
	executablePath, err := os.Executable()
	if err != nil {
		return err
	}
	if err := errors.Join(os.RemoveAll(stateDir), os.Mkdir(stateDir, 0o700)); err != nil {
		return err
	}
	logFile, err := os.Create(serverLogPath)
	if err != nil {
		return err
	}
	defer logFile.Close()

	server := exec.Command(executablePath, "serve")
	server.Stderr = logFile
	server.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	stdout, err := server.StdoutPipe()
	if err != nil {
		return err
	}
	if err := server.Start(); err != nil {
		return err
	}
	if _, err := fmt.Fscanln(stdout, new(string)); err != nil {
		logData, err := os.ReadFile(serverLogPath)
		return errors.Join(fmt.Errorf("starting the demo server failed; content of %s:\n%s", serverLogPath, logData), err)
	}
	return nil
}

// getServerPID returns the process ID of the server, or 0 if it is not running.
func getServerPID() (int, error) {
	file, err := os.Open(pidFile)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	defer file.Close()
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_SH|syscall.LOCK_NB); !errors.Is(err, syscall.EWOULDBLOCK) {
		return 0, err
	}
	pid, err := io.ReadAll(file)
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(string(pid))
}

// stopServer sends SIGTERM to the server, if it is running, and waits until it has exited.
func stopServer(ctx context.Context) error {
	pid, err := getServerPID()
	if err != nil || pid == 0 {
		return err
	}
	if err := syscall.Kill(pid, syscall.SIGTERM); err != nil {
		return err
	}
	return wait.PollUntilContextTimeout(ctx, pollInterval, time.Minute, true, func(context.Context) (bool, error) {
		pid, err := getServerPID()
		return pid == 0, err
	})
}
