package programs_test

import (
	"errors"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"

	"github.com/dais-platform/dais/tests/cluster/programs"
)

func TestInstallCached(t *testing.T) {
	g := NewWithT(t)
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())

	errInterrupted := errors.New("interrupted")
	_, err := programs.InstallCached("tool", []string{"v1"}, func(dir string) error {
		return errors.Join(os.MkdirAll(filepath.Join(dir, "partial"), 0o700), errInterrupted)
	})
	g.Expect(err).To(MatchError(errInterrupted))

	var installCount atomic.Int32
	installTool := func(dir string) error {
		installCount.Add(1)
		return os.Mkdir(dir, 0o700) // Fails if a previous installation's directory still exists.
	}
	var callers errgroup.Group
	for range 8 {
		callers.Go(func() error {
			_, err := programs.InstallCached("tool", []string{"v1"}, installTool)
			return err
		})
	}
	g.Expect(callers.Wait()).To(Succeed())
	g.Expect(installCount.Load()).To(BeEquivalentTo(1), "concurrent callers share one installation")

	g.Expect(programs.InstallCached("tool", []string{"v2"}, installTool)).To(BeADirectory())
	g.Expect(installCount.Load()).To(BeEquivalentTo(2), "a different pin causes a new installation")
}
