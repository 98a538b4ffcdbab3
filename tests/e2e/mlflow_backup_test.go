package e2e_test

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/dais-platform/dais/tests/cluster/programs"
	"github.com/dais-platform/dais/tests/e2e/framework"
)

// expectModelRestoredAfterVolumeLoss runs the documented backup and restore commands for the default stores.
func expectModelRestoredAfterVolumeLoss(ctx context.Context, project *framework.Project) {
	GinkgoHelper()
	By("backing up the database and the artifacts, and deleting both")
	backupName := createMLflowBackup(ctx)
	archive := execInMLflowServer(ctx, nil, "tar", "-cC", "/data", "artifacts")
	execInMLflowServer(ctx, nil, "rm", "-r", "/data/mlflow.db", "/data/artifacts")

	By("restoring backup " + backupName)
	execInMLflowServer(ctx, archive, "tar", "-xC", "/data")
	framework.ConfigurePlatform(ctx, "components: {mlflow: {restoreFrom: "+backupName+"}}")
	expectMLflowModel(ctx, project, "read_model")
}

// createMLflowBackup backs up the database of the running server, and returns the name of the backup.
func createMLflowBackup(ctx context.Context) string {
	GinkgoHelper()
	return strings.TrimSpace(string(execInMLflowServer(ctx, nil, "python", "-m", "backup", "create")))
}

// execInMLflowServer runs command in the server's container with input as its standard input, and returns its standard output.
func execInMLflowServer(ctx context.Context, input []byte, command ...string) []byte {
	GinkgoHelper()
	binDirectory, err := programs.InstallKubernetes(ctx)
	Expect(err).NotTo(HaveOccurred())
	args := append([]string{
		"--context", os.Getenv("E2E_CONTEXT"), "-n", framework.GetApplicationsNamespace(ctx), "exec", "-i", "deploy/mlflow", "--",
	}, command...)
	kubectl := exec.CommandContext(ctx, filepath.Join(binDirectory, "kubectl"), args...)
	kubectl.Stdin, kubectl.Stderr = bytes.NewReader(input), GinkgoWriter
	output, err := kubectl.Output()
	Expect(err).NotTo(HaveOccurred(), "running %q in the MLflow server's container", command)
	return output
}
