package main

import (
	"context"
	"errors"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/dais-platform/dais/tests/cluster/programs"
)

// measureMakeTargets runs each target twice in a new clone. In the first run only downloads are cached: the build
// cache and the program cache are empty.
func (b *benchmark) measureMakeTargets(ctx context.Context) error {
	for _, target := range []string{"demo", "test"} {
		if b.isRowSelected("make/" + target) {
			if err := b.measureMakeTarget(ctx, target); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *benchmark) measureMakeTarget(ctx context.Context, target string) error {
	cloneDirectory, cacheDirectory := filepath.Join(b.tempDirectory, target), filepath.Join(b.tempDirectory, target+"-cache")
	if _, err := programs.RunCommand(exec.CommandContext(ctx, "git", "clone", ".", cloneDirectory)); err != nil {
		return err
	}
	newMakeCommand := func(ctx context.Context, target string) *exec.Cmd {
		cmd := exec.CommandContext(ctx, "make", "-C", cloneDirectory, target)
		cmd.Env = append(os.Environ(), "XDG_CACHE_HOME="+cacheDirectory, "GOCACHE="+filepath.Join(cacheDirectory, "go-build"))
		return cmd
	}
	for _, cacheState := range []string{"cold", "warm"} {
		log.Printf("make %s, %s", target, cacheState)
		result, err := measureCommand(newMakeCommand(ctx, target))
		if target == "demo" {
			_, stopErr := programs.RunCommand(newMakeCommand(context.WithoutCancel(ctx), "demo-stop"))
			err = errors.Join(err, stopErr)
		}
		if err != nil {
			return err
		}
		b.results.addSample(resultRow{
			name: "make/" + target + "-" + cacheState, subjectName: daisName,
			tableTitle: "Make targets", title: "`make " + target + "`, " + cacheState,
		}, result)
	}
	return nil
}
