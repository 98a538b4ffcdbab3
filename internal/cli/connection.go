package cli

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/dais-platform/dais/internal/operator"
)

// connectionFlags holds kubectl's flags for selecting a cluster and a user.
type connectionFlags struct {
	loadingRules *clientcmd.ClientConfigLoadingRules
	overrides    clientcmd.ConfigOverrides
}

func addConnectionFlags(command *cobra.Command) *connectionFlags {
	c := &connectionFlags{loadingRules: clientcmd.NewDefaultClientConfigLoadingRules()}
	command.Flags().StringVar(&c.loadingRules.ExplicitPath, clientcmd.RecommendedConfigPathFlag, "", "Path to the kubeconfig file to use")
	flagNames := clientcmd.RecommendedConfigOverrideFlags("")
	flagNames.ContextOverrideFlags.Namespace = clientcmd.FlagInfo{} // Dais's objects are cluster-scoped.
	clientcmd.BindOverrideFlags(&c.overrides, command.Flags(), flagNames)
	utilruntime.Must(command.RegisterFlagCompletionFunc(clientcmd.FlagContext, c.completeContexts))
	return c
}

func (c *connectionFlags) completeContexts(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	kubeconfig, err := c.loadingRules.Load()
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	return slices.Sorted(maps.Keys(kubeconfig.Contexts)), cobra.ShellCompDirectiveNoFileComp
}

// newClient returns the REST config that the flags select, and a client for Dais's Kinds and the built-in Kinds.
func (c *connectionFlags) newClient() (*rest.Config, client.Client, error) {
	// The libraries return every relevant failure as an error, so their logs would only duplicate it.
	log.SetLogger(logr.Discard())
	klog.SetLogger(logr.Discard())

	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(c.loadingRules, &c.overrides).ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, nil, errors.New("no cluster is configured; set KUBECONFIG or pass --kubeconfig")
	} else if err != nil {
		return nil, nil, fmt.Errorf("loading the kubeconfig: %w", err)
	}
	config.QPS = -1 // API Priority and Fairness makes client-side rate limiting redundant.
	scheme, err := operator.NewScheme()
	err = errors.Join(err, clientgoscheme.AddToScheme(scheme))
	if err != nil {
		return nil, nil, fmt.Errorf("building the scheme: %w", err)
	}
	kubeClient, err := client.New(config, client.Options{Scheme: scheme})
	if err != nil {
		return nil, nil, fmt.Errorf("creating a client for %s: %w", config.Host, err)
	}
	return config, kubeClient, nil
}
