package main

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/dais-platform/dais/tests/cluster/programs"
)

// loadLeaderSubjects returns Dais with leader election, because `dais status` reads the operator's confirmation from the Lease.
func (b *benchmark) loadLeaderSubjects(ctx context.Context) ([]subject, error) {
	subjects, err := b.loadBuiltInSubjects(ctx)
	if err != nil {
		return nil, err
	}
	subjects[0].operator.command = append(subjects[0].operator.command, "--leader-elect")
	return subjects, nil
}

// listCommandSteps returns one step per CLI command. uninstall is last because it deletes the platform.
func (b *benchmark) listCommandSteps() []step {
	buildDaisCR := func(t *trial) *unstructured.Unstructured { return t.operator.buildClusterCR(stateManaged) }
	buildOpenDataHubCR := func(*trial) *unstructured.Unstructured {
		return newObject("datasciencecluster.opendatahub.io/v2", "DataScienceCluster", "", "default-dsc",
			jsonObject{"spec": jsonObject{"components": jsonObject{modifiedComponentKey: jsonObject{"managementState": stateManaged}}}})
	}
	return []step{
		b.newCommandStep("version", buildDaisCR),
		b.newCommandStep("render -f -", buildDaisCR),
		b.newCommandStep("images", buildDaisCR),
		b.newCommandStep("import -f -", buildOpenDataHubCR),
		b.newCommandStep("status", buildDaisCR),
		b.newCommandStep("plan -f -", buildDaisCR),
		b.newCommandStep("install --image example.com/dais:next", buildDaisCR),
		b.newCommandStep("uninstall --yes", buildDaisCR),
	}
}

func (b *benchmark) newCommandStep(commandLine string, buildInput func(*trial) *unstructured.Unstructured) step {
	args := strings.Fields(commandLine)
	return step{name: "dais-" + args[0], title: "`dais " + args[0] + "`", measure: func(ctx context.Context, t *trial) (sample, error) {
		cmd, err := b.newDaisCommand(ctx, buildInput(t), args...)
		if err != nil {
			return sample{}, err
		}
		cmd.Env = append(os.Environ(), "KUBECONFIG="+t.controlPlane.Kubeconfig, "KUBECACHEDIR="+filepath.Join(t.controlPlane.Dir, "cache"))
		return t.recordAdminRequests(func() (sample, error) { return measureCommand(cmd) })
	}}
}

// newDaisCommand returns a CLI invocation that reads input as JSON from standard input.
func (b *benchmark) newDaisCommand(ctx context.Context, input *unstructured.Unstructured, args ...string) (*exec.Cmd, error) {
	inputJSON, err := input.MarshalJSON()
	cmd := exec.CommandContext(ctx, b.daisBinary, args...)
	cmd.Stdin = bytes.NewReader(inputJSON)
	return cmd, err
}

func measureCommand(cmd *exec.Cmd) (sample, error) {
	startTime := time.Now()
	if _, err := programs.RunCommand(cmd); err != nil {
		return sample{}, err
	}
	return sample{duration: time.Since(startTime), cpuTime: cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()}, nil
}
