package cli_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/operator-framework/api/pkg/operators/v1alpha1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/dais-platform/dais/pkg/source"
	"github.com/dais-platform/dais/tests/docs"
)

var _ = Describe("The documentation", func() {
	It("has only YAML examples that the API server, or else Dais, accepts", func() {
		startCluster()
		startOperator()
		applySpecAndWait(allComponentsSpec)
		runKubectl("delete", "dsc", "default-dsc", "--cascade=orphan") // Some examples would be invalid as an update of it.
		runKubectl("create", "namespace", "my-project")

		countByKind := map[string]int{}
		for _, page := range docs.ListPages() {
			examples, err := docs.ReadExamples(page)
			Expect(err).NotTo(HaveOccurred())
			for _, example := range examples {
				var typeMeta metav1.TypeMeta
				Expect(yaml.Unmarshal([]byte(example), &typeMeta)).To(Succeed(), page)
				By(strings.TrimPrefix(page, docs.Root) + ": " + typeMeta.Kind)
				countByKind[typeMeta.Kind]++
				switch typeMeta.Kind {
				case "":
					Expect(yaml.UnmarshalStrict([]byte(example), &source.Metadata{})).To(Succeed())
				case v1alpha1.SubscriptionKind:
					Expect(yaml.UnmarshalStrict([]byte(example), &v1alpha1.Subscription{})).To(Succeed())
				case "DataScienceCluster":
					runCommand(example, binaryPath, "render", "-f", "-").expectSuccess()
					fallthrough
				default:
					runCommand(example, controlPlane.Kubectl, "create", "--dry-run=server", "--validate=strict", "-f", "-").expectSuccess()
				}
			}
		}
		Expect(countByKind).To(And(HaveKey("DataScienceCluster"), HaveKey("RayCluster")))
	})
})
