package docs_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/dais-platform/dais/config"
	"github.com/dais-platform/dais/pkg/object"
	"github.com/dais-platform/dais/tests/docs"
)

// kubectlPattern captures the verb and the remaining arguments of a command that takes a resource.
var kubectlPattern = regexp.MustCompile(
	"\\b(?:kubectl|oc) (?:[^`|;&\n]*? )??(annotate|delete|describe|edit|explain|get|label|patch|wait) ([^`|;&\n]*)")

var flagsWithValue = sets.New("-f", "-l", "-n", "-o", "-p", "--for", "--namespace", "--output", "--selector", "--timeout", "--type")

// listUnqualifiedCommands returns the kubectl commands in text that use one of resourceNames without an API group.
func listUnqualifiedCommands(text string, resourceNames sets.Set[string]) (commands []string) {
	for _, match := range kubectlPattern.FindAllStringSubmatch(strings.ReplaceAll(text, "\\\n", " "), -1) {
		verb, arguments := match[1], strings.Fields(match[2])
		isFirstPositional := true
		for i, argument := range arguments {
			if strings.HasPrefix(argument, "-") || i > 0 && flagsWithValue.Has(arguments[i-1]) {
				continue
			}
			resources, _, hasName := strings.Cut(strings.ToLower(strings.Trim(argument, `"'.,)`)), "/")
			if verb == "explain" && !strings.Contains(match[0], "--api-version") {
				resources, _, _ = strings.Cut(resources, ".") // The rest is a field path.
			}
			if (isFirstPositional || hasName) && resourceNames.HasAny(strings.Split(resources, ",")...) {
				commands = append(commands, match[0])
			}
			isFirstPositional = false
		}
	}
	return commands
}

// listResourceNames returns every name that kubectl resolves to one of Dais's CRDs.
func listResourceNames(g Gomega) sets.Set[string] {
	manifests, err := config.BuildManifests()
	g.Expect(err).NotTo(HaveOccurred())
	resourceNames := sets.New[string]()
	for _, manifest := range manifests {
		if names := object.Get[object.Fields](manifest.Object, "spec", "names"); names != nil {
			resourceNames.Insert(object.Get[string](names, "plural"), object.Get[string](names, "singular"))
			for _, shortName := range object.Get[[]any](names, "shortNames") {
				resourceNames.Insert(shortName.(string))
			}
		}
	}
	return resourceNames
}

func TestListUnqualifiedCommands(t *testing.T) {
	g := NewWithT(t)
	resourceNames := listResourceNames(g)
	for command, expectedCount := range map[string]int{
		"kubectl delete datasciencecluster default-dsc":                      1,
		"oc --context a wait --for=condition=Ready dsc/default-dsc":          1,
		"kubectl get -o yaml \\\n  pods,Rays":                                1,
		"kubectl get pod/a kueue/default":                                    1,
		"kubectl explain rays.spec":                                          1,
		"kubectl explain rays.spec --api-version=components.dais.dev/v1":     0,
		"kubectl delete datascienceclusters.platform.dais.dev default-dsc":   0,
		"kubectl -n kueue get deployment mlflow; kubectl get -n ray secrets": 0,
	} {
		g.Expect(listUnqualifiedCommands(command, resourceNames)).To(HaveLen(expectedCount), command)
	}
}

// Open Data Hub has resources of the same names, and kubectl would select those.
func TestKubectlCommandsNameTheAPIGroup(t *testing.T) {
	g := NewWithT(t)
	resourceNames := listResourceNames(g)
	// The bundle and the catalog are generated from config/.
	skippedDirectories := []string{".git", "artifacts", "bin", "bundle", "catalog", "dist", "schemas", "testdata", "tests"}
	extensions := sets.New(".go", ".json", ".lua", ".md", ".mk", ".sh", ".tmpl", ".yaml")
	commandsByFile := map[string][]string{}
	g.Expect(fs.WalkDir(os.DirFS(docs.Root), ".", func(filePath string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains(skippedDirectories, entry.Name()):
			return fs.SkipDir
		case !entry.IsDir() && extensions.Has(path.Ext(filePath)) && !strings.HasSuffix(filePath, "_test.go"):
			if commands := listUnqualifiedCommands(readFile(t, path.Join(docs.Root, filePath)), resourceNames); len(commands) > 0 {
				commandsByFile[filePath] = commands
			}
		}
		return nil
	})).To(Succeed())
	g.Expect(commandsByFile).To(BeEmpty())
}
