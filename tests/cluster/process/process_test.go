package process_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"

	"github.com/dais-platform/dais/tests/cluster/process"
)

func TestWaitUntilReadyReportsExitStatusAndLog(t *testing.T) {
	g := NewWithT(t)
	logPath := filepath.Join(t.TempDir(), "log")
	child, err := process.Command{Path: "sh", Args: []string{"-c", "echo no such flag; exit 2"}, Log: logPath}.Start()
	g.Expect(err).NotTo(HaveOccurred())

	err = child.WaitUntilReady(t.Context(), func(context.Context) error { return errors.New("not ready") })
	g.Expect(err).To(MatchError(And(ContainSubstring("exit status 2"), ContainSubstring("no such flag"))))
}

// The test starts a copy of itself as the parent and kills it. The child keeps a FIFO open, so EOF on that FIFO
// shows that the child has exited.
func TestChildExitsWhenParentIsKilled(t *testing.T) {
	g := NewWithT(t)
	if fifo := os.Getenv("DAIS_TEST_FIFO"); fifo != "" {
		child, err := process.Command{Path: "sh", Args: []string{"-c", "echo started; sleep 600 & wait"}, Log: fifo}.Start()
		g.Expect(err).NotTo(HaveOccurred())
		<-child.Done()
		return
	}

	dir := t.TempDir()
	fifo := filepath.Join(dir, "fifo")
	g.Expect(syscall.Mkfifo(fifo, 0o600)).To(Succeed())
	parent, err := process.Command{
		Path: os.Args[0],
		Args: []string{"-test.run=" + t.Name()},
		Env:  []string{"DAIS_TEST_FIFO=" + fifo},
		Log:  filepath.Join(dir, "log"),
	}.Start()
	g.Expect(err).NotTo(HaveOccurred())
	t.Cleanup(parent.Kill)

	pipe, err := os.Open(fifo)
	g.Expect(err).NotTo(HaveOccurred())
	defer pipe.Close()
	output := gbytes.BufferReader(pipe)
	g.Eventually(output, time.Minute).Should(gbytes.Say("started"))

	parent.Kill()
	g.Eventually(output.Closed, time.Minute).Should(BeTrue())
}
