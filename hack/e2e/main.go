//go:build linux

// Command e2e provides the cluster and the images that the e2e suite runs on.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/dais-platform/dais/tests/cluster/node"
)

// nodeAction is a method of localCluster that implements a subcommand.
type nodeAction func(localCluster, context.Context, []string) error

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := newCommand().ExecuteContext(ctx)
	stop()
	if err != nil {
		os.Exit(1)
	}
}

func newCommand() *cobra.Command {
	root := &cobra.Command{Use: "e2e", Short: "Provide the cluster and the images of the e2e suite", SilenceUsage: true}
	labels := root.PersistentFlags().StringSlice("only", nil, "build only the images that specs with these labels need, such as ray,kueue")

	newNodeCommand := func(use, short string, args cobra.PositionalArgs, action nodeAction) *cobra.Command {
		return &cobra.Command{Use: use, Short: short, Args: args, RunE: func(cmd *cobra.Command, args []string) error {
			localNode, err := node.New(cmd.Context())
			if err != nil {
				return err
			}
			return action(localCluster{node: localNode, labels: *labels}, cmd.Context(), args)
		}}
	}
	root.AddCommand(
		newNodeCommand("run -- COMMAND...", "Start the local node, run a command against it, and stop it",
			cobra.MinimumNArgs(1), localCluster.runWithCluster),
		newNodeCommand("up", "Start the local node and leave it running", cobra.NoArgs, localCluster.startDetached),
		newNodeCommand("exec -- COMMAND...", "Run a command against the running node",
			cobra.MinimumNArgs(1), localCluster.executeCommand),
		newNodeCommand("load [REFERENCE=TARBALL...]", "Publish the given image archives to the running node; by default, rebuild the images",
			cobra.ArbitraryArgs, localCluster.loadImages),
		newNodeCommand("down", "Stop the local node", cobra.NoArgs, localCluster.stopCluster),
		&cobra.Command{
			Use: "push", Short: "Push the images to E2E_REGISTRY for a run on an external cluster", Args: cobra.NoArgs,
			RunE: func(cmd *cobra.Command, _ []string) error { return pushImages(cmd.Context(), *labels) },
		},
		&cobra.Command{
			Use: node.BootCommand, Hidden: true, Args: cobra.ExactArgs(1),
			RunE: func(cmd *cobra.Command, args []string) error { return node.RunInit(cmd.Context(), args[0]) },
		},
	)
	return root
}
