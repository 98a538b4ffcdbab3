package olm_test

import (
	"testing"

	. "github.com/onsi/gomega"
)

func TestChannelIsSortedByVersion(t *testing.T) {
	g := NewWithT(t)
	publishVersions := func(versions ...string) (catalog []byte) {
		for _, version := range versions {
			var err error
			catalog, err = newBundle(g, version, "dais:"+version, nil).AddToCatalog(catalog, "bundle:"+version)
			g.Expect(err).NotTo(HaveOccurred())
		}
		return catalog
	}
	catalog := string(publishVersions("0.9.0", "0.10.0-rc.1", "0.10.0"))
	g.Expect(catalog).To(ContainSubstring(`
entries:
- name: dais.v0.9.0
  skipRange: <0.9.0
- name: dais.v0.10.0-rc.1
  replaces: dais.v0.9.0
  skipRange: <0.10.0-rc.1
- name: dais.v0.10.0
  replaces: dais.v0.10.0-rc.1
  skipRange: <0.10.0
name: stable
`))
	g.Expect(string(publishVersions("0.10.0", "0.9.0", "0.10.0", "0.10.0-rc.1"))).To(Equal(catalog))
}

func TestAddToCatalogRejectsOtherPackage(t *testing.T) {
	g := NewWithT(t)
	g.Expect(newBundle(g, "1.0.0", "dais:1", nil).AddToCatalog([]byte("{schema: olm.bundle, name: other.v1.0.0}"), "bundle:1")).
		Error().To(MatchError(ContainSubstring("bundle other.v1.0.0 is not a version of package dais")))
}
