// Package docs reads the Markdown documentation, for tests that run two directories below the repository root.
package docs

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// Root is the relative path of the repository root.
const Root = "../.."

var yamlBlockPattern = regexp.MustCompile("(?s)```yaml\n(.*?)```")

// ListPages returns the path of every Markdown page.
func ListPages() (pages []string) {
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md"} {
		matches, _ := filepath.Glob(filepath.Join(Root, pattern)) // Fails only on a malformed pattern.
		pages = append(pages, matches...)
	}
	return pages
}

// ReadExamples returns each YAML document in the code blocks of the page at pagePath.
func ReadExamples(pagePath string) (documents []string, err error) {
	text, err := os.ReadFile(pagePath)
	for _, block := range yamlBlockPattern.FindAllStringSubmatch(string(text), -1) {
		for document := range strings.SplitSeq(block[1], "\n---\n") {
			documents = append(documents, document+"\n")
		}
	}
	return documents, err
}
