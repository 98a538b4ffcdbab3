package framework

import (
	"path/filepath"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/dais-platform/dais/tests/docs"
)

// ReadDocsExample returns the only YAML example of kind on page, a path under docs/, so that specs test the documented
// manifests.
func ReadDocsExample(page, kind string) string {
	GinkgoHelper()
	examples, err := docs.ReadExamples(filepath.Join(docs.Root, "docs", page))
	Expect(err).NotTo(HaveOccurred())
	matchingExamples := slices.DeleteFunc(examples, func(example string) bool { return !strings.Contains(example, "\nkind: "+kind+"\n") })
	Expect(matchingExamples).To(HaveLen(1), "docs/%s should contain exactly one example of kind %s", page, kind)
	return matchingExamples[0]
}
