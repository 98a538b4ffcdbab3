package componentapi_test

import (
	"testing"
	"testing/fstest"

	. "github.com/onsi/gomega"

	"github.com/dais-platform/dais/hack/generate/componentapi"
)

func newRepository() fstest.MapFS {
	return fstest.MapFS{
		"manifests/embed.go":                 {},
		"manifests/alpha/api.yaml":           {Data: []byte("{kind: Alpha, plural: alphas, singular: alpha, description: A.}")},
		"manifests/beta/api.yaml":            {Data: []byte("{kind: Beta, plural: betas, singular: beta, description: B., fullSchema: true}")},
		"manifests/beta/component.yaml":      {Data: []byte("{version: v1, dependsOn: [alpha]}")},
		"apis/components/v1/beta_options.go": {},
	}
}

func TestLoadDefinitions(t *testing.T) {
	NewWithT(t).Expect(componentapi.LoadDefinitions(newRepository())).To(Equal([]componentapi.Definition{
		{Key: "alpha", Kind: "Alpha", Plural: "alphas", Singular: "alpha", Description: "A."},
		{
			Key: "beta", Kind: "Beta", Plural: "betas", Singular: "beta", Description: "B.",
			FullSchema: true, DependsOn: []string{"alpha"}, HasOptions: true,
		},
	}))
}

func TestLoadDefinitionsRejectsInvalidInput(t *testing.T) {
	for _, test := range []struct{ name, path, content, expectedError string }{
		{"missing api.yaml", "gamma/component.yaml", "", "manifests/gamma/api.yaml"},
		{"unknown field", "alpha/api.yaml", "{plurals: alphas}", `unknown field "plurals"`},
		{"missing plural", "alpha/api.yaml", "{kind: Alpha}", `plural "" does not match`},
		{"hyphen in key", "a-b/api.yaml", "{kind: AB}", `directory name "a-b" does not match`},
		{"multiline description", "alpha/api.yaml", `{kind: A, plural: as, singular: a, description: "A\nB"}`, `description "A\nB"`},
		{"duplicate kind", "alpha/api.yaml", "{kind: Beta, plural: as, singular: a, description: A.}", `also used by component "beta"`},
		{"unknown dependency", "alpha/component.yaml", "dependsOn: [gamma]", `dependsOn "gamma"`},
	} {
		t.Run(test.name, func(t *testing.T) {
			repository := newRepository()
			repository["manifests/"+test.path] = &fstest.MapFile{Data: []byte(test.content)}
			NewWithT(t).Expect(componentapi.LoadDefinitions(repository)).Error().To(MatchError(ContainSubstring(test.expectedError)))
		})
	}
}
