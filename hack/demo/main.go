// Command demo runs Dais on a local control plane. It implements `make demo` and `make demo-stop`, must run in the
// repository root, and requires bin/dais.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/go-logr/logr"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

const (
	daisBinary = "bin/dais"
	samplePath = "config/samples/datasciencecluster.yaml"

	stateDir        = ".demo"
	pidFile         = stateDir + "/pid"
	serverLogPath   = stateDir + "/demo.log"
	operatorLogPath = stateDir + "/dais.log"
	kubeconfigPath  = stateDir + "/kubeconfig"
	binDir          = stateDir + "/bin"
	clusterDir      = stateDir + "/cluster"
)

func main() {
	commands := map[string]func(context.Context) error{"start": startDemo, "stop": stopDemo, "serve": runServer}
	if len(os.Args) != 2 || commands[os.Args[1]] == nil {
		fmt.Fprintln(os.Stderr, "Usage: demo start|stop")
		os.Exit(2)
	}
	log.SetLogger(logr.Discard())
	ctx, cancel := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := commands[os.Args[1]](ctx)
	cancel()
	if err != nil {
		fmt.Fprintln(os.Stderr, "Error:", err)
		os.Exit(1)
	}
}
