// Command dais is the operator and its CLI. Installed as kubectl-dais, it is a kubectl plugin.
package main

import (
	"os"

	"github.com/dais-platform/dais/internal/cli"
)

func main() { os.Exit(cli.Run()) }
