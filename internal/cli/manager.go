package cli

import (
	"cmp"
	"fmt"
	"log/slog"
	"os"
	"runtime"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client/config"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager/signals"

	"github.com/dais-platform/dais"
	"github.com/dais-platform/dais/internal/operator"
)

func newManagerCommand() *cobra.Command {
	var (
		options   operator.Options
		verbosity int
	)
	command := &cobra.Command{
		Use:   "manager",
		Short: "Run the operator",
		Long:  "Run the operator against the cluster in KUBECONFIG, or with the in-cluster configuration if KUBECONFIG is unset.",
		Args:  cobra.NoArgs,
		// Only the operator needs a graceful shutdown. The other commands keep the default signal handling.
		PreRun: func(command *cobra.Command, _ []string) { command.SetContext(signals.SetupSignalHandler()) },
		RunE: func(command *cobra.Command, _ []string) error {
			logHandler := slog.NewJSONHandler(command.ErrOrStderr(), &slog.HandlerOptions{Level: slog.Level(-verbosity)})
			logger := logr.FromSlogHandler(logHandler)
			log.SetLogger(logger)
			klog.SetLogger(logger)
			runtime.MemProfileRate = 0 // No pprof endpoint is served, and heap sampling costs memory.
			restConfig, err := config.GetConfig()
			if err != nil {
				return fmt.Errorf("loading the kubeconfig: %w", err)
			}
			logger.Info("Starting", "version", dais.GetVersion())
			return operator.Run(command.Context(), restConfig, options)
		},
	}
	addManifestsFlag(command, &options.Manifests)
	flags := command.Flags()
	flags.StringVar(&options.MetricsAddress, "metrics-bind-address", "0",
		"the address of the metrics endpoint, which requires TLS and authorization; 0 disables it")
	flags.StringVar(&options.ProbeAddress, "health-probe-bind-address", ":8081", "the address of /healthz and /readyz; 0 disables them")
	flags.BoolVar(&options.LeaderElect, "leader-elect", false, "enable leader election, so that several replicas can run")
	flags.StringVar(&options.LeaseNamespace, "leader-election-namespace", cmp.Or(os.Getenv("POD_NAMESPACE"), "dais-system"),
		"the namespace of the leader election Lease")
	flags.IntVarP(&verbosity, "verbosity", "v", 0, "the log verbosity; 0 logs only changes and errors")
	return command
}
