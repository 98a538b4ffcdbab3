package cli_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
)

// startCommand starts program with the kubeconfig of controlPlane, or with an empty kubeconfig if controlPlane is nil.
func startCommand(stdin, program string, args ...string) *gexec.Session {
	GinkgoHelper()
	command := exec.Command(program, args...)
	command.Stdin, command.Env = strings.NewReader(stdin), append(os.Environ(), "KUBECONFIG="+os.DevNull, "KUBERNETES_SERVICE_HOST=")
	if controlPlane != nil {
		command.Env = append(command.Env, "KUBECONFIG="+controlPlane.Kubeconfig, "KUBECACHEDIR="+filepath.Join(controlPlane.Dir, "cache"))
	}
	session, err := gexec.Start(command, nil, nil)
	Expect(err).NotTo(HaveOccurred())
	return session
}

// commandResult is the output and the exit code of a command.
type commandResult struct {
	Stdout, Stderr string
	ExitCode       int
}

func runCommand(stdin, program string, args ...string) commandResult {
	GinkgoHelper()
	session := startCommand(stdin, program, args...)
	defer session.Kill()
	Eventually(session.Exited).Should(BeClosed())
	result := commandResult{string(session.Out.Contents()), string(session.Err.Contents()), session.ExitCode()}
	GinkgoWriter.Printf("$ %s %s\n%.3000s%.3000s", filepath.Base(program), strings.Join(args, " "), result.Stdout, result.Stderr)
	return result
}

// expectSuccess asserts that the exit code is 0, and returns stdout.
func (r commandResult) expectSuccess() string {
	GinkgoHelper()
	Expect(r.ExitCode).To(BeZero(), "%s%s", r.Stdout, r.Stderr)
	return r.Stdout
}

func runDais(args ...string) commandResult { return runCommand("", binaryPath, args...) }

// runDaisWithSpec runs dais with args, and with a DataScienceCluster with spec as its input file.
func runDaisWithSpec(spec string, args ...string) commandResult {
	return runCommand(buildDSCManifest(spec), binaryPath, append(args, "-f", "-")...)
}

// runKubectl asserts that kubectl succeeds with args, and returns its stdout.
func runKubectl(args ...string) string {
	GinkgoHelper()
	return runCommand("", controlPlane.Kubectl, args...).expectSuccess()
}

func applyManifest(manifest string) {
	GinkgoHelper()
	runCommand(manifest, controlPlane.Kubectl, "apply", "-f", "-").expectSuccess()
}

func decodeJSON[T any](text string) (value T) {
	GinkgoHelper()
	Expect(json.Unmarshal([]byte(text), &value)).To(Succeed())
	return value
}

// failWithError matches a commandResult with exit code 1 whose stderr contains all substrings.
func failWithError(substrings ...string) OmegaMatcher {
	return And(HaveField("ExitCode", 1), HaveField("Stderr", containSubstrings(substrings...)))
}

// reportNotReady matches a commandResult with exit code 2 whose stdout contains all substrings.
func reportNotReady(substrings ...string) OmegaMatcher {
	return And(HaveField("ExitCode", 2), HaveField("Stdout", containSubstrings(substrings...)))
}

func containSubstrings(substrings ...string) OmegaMatcher {
	var matchers []OmegaMatcher
	for _, substring := range substrings {
		matchers = append(matchers, ContainSubstring(substring))
	}
	return And(matchers...)
}
