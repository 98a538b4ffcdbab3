package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"

	"github.com/dais-platform/dais/tests/cluster/programs"
)

// toolModule is the name of a directory under tools/ whose go.mod pins one tool.
type toolModule string

// upstreamRelease is the module that provides that tool, in the format of `go list -json`.
type upstreamRelease struct {
	Path, Version, Dir string
}

func (m toolModule) getDirectory() string { return filepath.Join("tools", string(m)) }

// runProgram runs program in the module's directory and returns its standard output.
func (m toolModule) runProgram(ctx context.Context, program string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = m.getDirectory()
	return programs.RunCommand(cmd)
}

func (m toolModule) resolveRelease(ctx context.Context) (upstreamRelease, error) {
	output, err := m.runProgram(ctx, "go", "list", "-find", "-json=Module", "tool")
	if err != nil {
		return upstreamRelease{}, err
	}
	var tool struct{ Module upstreamRelease }
	if err := json.Unmarshal([]byte(output), &tool); err != nil {
		return upstreamRelease{}, fmt.Errorf("decoding the output of go list in %s: %w", m.getDirectory(), err)
	}
	return tool.Module, nil
}
