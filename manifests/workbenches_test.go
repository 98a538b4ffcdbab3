package manifests_test

import (
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/yaml"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	"github.com/dais-platform/dais/manifests"
	"github.com/dais-platform/dais/pkg/render"
	"github.com/dais-platform/dais/pkg/source"
)

// MicroShift serves the SCC API, but not clusterversions.config.openshift.io.
func TestNotebooksGetNoFSGroupOnMicroShift(t *testing.T) {
	g := NewWithT(t)
	spec := &commonv1.ComponentSpec{ApplicationsNamespace: "apps"}
	clusterInfo := render.ClusterInfo{ServedAPIs: sets.New("securitycontextconstraints.security.openshift.io")}
	result, err := render.NewRenderer(source.Load(manifests.FS, "workbenches", nil)).Render(render.Input{Spec: spec}, clusterInfo)
	g.Expect(err).NotTo(HaveOccurred())
	var deploymentYAML []byte
	for _, o := range result.Objects {
		if o.Kind == "Deployment" {
			deploymentYAML, err = yaml.Marshal(o.Content)
			g.Expect(err).NotTo(HaveOccurred())
		}
	}
	g.Expect(string(deploymentYAML)).To(MatchRegexp(`name: ADD_FSGROUP\s+value: "false"`))
}
