package framework

import (
	"context"
	"regexp"
	"strings"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/util/sets"
)

// rbacDenialPattern matches the API server's errors for a ServiceAccount that lacks a permission. Logs may escape the
// quotes.
var rbacDenialPattern = regexp.MustCompile(`User \\*"system:serviceaccount:\S+ cannot \w+ |attempting to grant RBAC permissions|` +
	`cannot set (blockOwnerDeletion if|an ownerRef on)`)

// recordedDenials holds all matching log lines. reportedDenials holds those that have failed a spec, so that each fails only
// one.
var recordedDenials, reportedDenials = sets.New[string](), sets.New[string]()

// recordRBACDenials scans the operator and component logs. Call it before any operation that terminates their pods.
func recordRBACDenials(ctx context.Context) {
	for name, text := range iterateLogs(ctx, suiteNamespaces) {
		for line := range strings.Lines(text) {
			if rbacDenialPattern.MatchString(line) {
				recordedDenials.Insert(name + ": " + line)
			}
		}
	}
}

func expectNoRBACDenials(ctx context.Context) {
	recordRBACDenials(ctx)
	unreportedDenials := sets.List(recordedDenials.Difference(reportedDenials))
	reportedDenials.Insert(unreportedDenials...)
	Expect(unreportedDenials).To(BeEmpty(), "controller logs contain RBAC denials")
}
