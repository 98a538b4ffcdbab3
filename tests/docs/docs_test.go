package docs_test

import (
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/dais-platform/dais/tests/docs"
)

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return string(data)
}

// findSubmatches returns the first capture group of each match of pattern in text.
func findSubmatches(pattern, text string) []string {
	var groups []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		groups = append(groups, match[1])
	}
	return groups
}

var nonAnchorPattern = regexp.MustCompile(`[^a-z0-9 -]`)

// formatAnchor returns the URL fragment that GitHub generates for heading.
func formatAnchor(heading string) string {
	return strings.ReplaceAll(nonAnchorPattern.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
}

func TestTroubleshootingListsEveryReason(t *testing.T) {
	reasons := findSubmatches(`Reason = "(\w+)"`, readFile(t, docs.Root+"/pkg/conditions/reasons.go"))
	NewWithT(t).Expect(reasons).NotTo(BeEmpty())
	documentedReasons := findSubmatches("(?m)^\\| `(\\w+)` \\|", readFile(t, docs.Root+"/docs/troubleshooting.md"))
	NewWithT(t).Expect(documentedReasons).To(ConsistOf(reasons))
}

func TestRelativeLinksResolve(t *testing.T) {
	NewWithT(t).Expect(docs.ListPages()).NotTo(BeEmpty())
	for _, page := range docs.ListPages() {
		for _, link := range regexp.MustCompile(`\[([^]]+)\]\(([^)\s]+)\)`).FindAllStringSubmatch(readFile(t, page), -1) {
			g := NewWithT(t)
			target, err := url.Parse(link[2])
			g.Expect(err).NotTo(HaveOccurred())
			if target.IsAbs() {
				continue
			}
			path := page
			if target.Path != "" {
				path = filepath.Join(filepath.Dir(page), target.Path)
			}
			g.Expect(path).To(BeAnExistingFile(), page)
			if target.Fragment != "" {
				g.Expect(slices.ContainsFunc(findSubmatches(`(?m)^#+ (.*)`, readFile(t, path)), func(heading string) bool {
					return formatAnchor(heading) == target.Fragment
				})).To(BeTrue(), "%s links to %s, which has no such heading", page, link[2])
			}
			if filepath.Base(page) == "architecture.md" && strings.HasSuffix(path, "_test.go") {
				g.Expect(strings.Contains(readFile(t, path), link[1])).To(BeTrue(), "%s has no test %q", path, link[1])
			}
		}
	}
}
