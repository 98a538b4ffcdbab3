// Command bench is a black-box benchmark of Dais on the local control plane. It prints Markdown tables.
// It must run in the repository root, on Linux. docs/performance.md describes the method.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"regexp"
	"syscall"

	"github.com/go-logr/logr"
	"k8s.io/klog/v2"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"
)

func main() {
	var b benchmark
	flag.TextVar(&b.runPattern, "run", regexp.MustCompile(""), "measure only the rows that match this `regexp`")
	flag.TextVar(&b.skipPattern, "skip", regexp.MustCompile("^$"), "skip the rows that match this `regexp`")
	flag.IntVar(&b.runCount, "runs", 3, "number of runs per row; the tables show the median")
	flag.IntVar(&b.slowRunCount, "slow-runs", 1, "number of runs per row that -list marks as slow")
	flag.StringVar(&b.daisBinary, "dais", "bin/dais", "`path` of the binary to measure; its CRDs and RBAC are read from it")
	flag.StringVar(&b.daisManifestsDirectory, "dais-manifests", "",
		"the manifests `directory` that -dais was built from, for the upgrade rows (default: the manifests of this checkout)")
	flag.StringVar(&b.daisArgs, "dais-args", "", "additional `flags` for dais manager")
	flag.StringVar(&b.peerConfigPath, "peer", "", "a `file` that describes another operator to compare with Dais")
	flag.BoolVar(&b.splitCRDs, "split-crds", false, "write the CRDs under --manifests in the split form, instead of as plain YAML")
	flag.StringVar(&b.logDirectory, "logs", "artifacts/bench", "the `directory` for operator logs")
	flag.BoolVar(&b.verbose, "v", false, "also print each row's requests by verb and resource")
	listOnly := flag.Bool("list", false, "print the row names and exit")
	measureMake := flag.Bool("make", false, "measure make demo and make test instead, with cold and warm caches")
	flag.Parse()

	log.SetFlags(log.Ltime)
	klog.SetLogger(logr.Discard())
	ctrllog.SetLogger(logr.Discard())
	ctx, cancel := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	var err error
	switch {
	case flag.NArg() > 0:
		err = fmt.Errorf("unexpected arguments %q: see -help", flag.Args())
	case b.runCount < 1 || b.slowRunCount < 1:
		err = fmt.Errorf("-runs and -slow-runs must be at least 1, got %d and %d", b.runCount, b.slowRunCount)
	case *listOnly:
		b.printRowNames()
	case *measureMake:
		err = b.runAndPrintResults(ctx, b.measureMakeTargets)
	default:
		err = b.runAndPrintResults(ctx, b.runExperiments)
	}
	cancel()
	if err != nil {
		log.Fatal(err)
	}
}
