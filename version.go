// Package dais embeds the VERSION file from the repository root.
package dais

import (
	_ "embed"
	"strings"
)

//go:embed VERSION
var version string

// GetVersion returns the Dais version that the status, the OLM bundle and the OLM catalog report.
func GetVersion() string { return strings.TrimSpace(version) }
