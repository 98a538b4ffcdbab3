package render_test

import (
	"fmt"
	"strings"
	"testing"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	"github.com/dais-platform/dais/pkg/render"
)

func BenchmarkFirstRender(b *testing.B) {
	spec := &commonv1.ComponentSpec{ApplicationsNamespace: "apps"}
	for _, objectCount := range []int{100, 1000} {
		var text strings.Builder
		for i := range objectCount {
			fmt.Fprintf(&text, "---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: c%d\ndata:\n  a: b\n", i)
		}
		b.Run(fmt.Sprint(objectCount), func(b *testing.B) {
			for b.Loop() {
				renderer := newRenderer(newFiles("objects.yaml", text.String()))
				if _, err := renderer.Render(render.Input{Spec: spec}, render.NewOfflineClusterInfo()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
