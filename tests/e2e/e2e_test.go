// Package e2e_test tests Dais and its components with real pods, on any cluster.
package e2e_test

import (
	"testing"

	"github.com/dais-platform/dais/tests/e2e/framework"
)

func TestE2E(t *testing.T) { framework.RunSuite(t) }
