package integration_test

import (
	"errors"
	"net/http"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("An upgrade that drops objects", func() {
	It("prunes a dropped object and a dropped kind, and nothing else", func() {
		env.installRay(listBaseManifests(unusedConfigMap, disruptionBudget)...)
		// A user's copy has the label and even the owner.
		userCopy := unusedConfigMap.replaceText("KEY-extra}", "copy, labels: {dais.dev/component: ray}}")
		userCopy.createObject()
		retainedUIDs := getUIDs(listBaseManifests(userCopy)...)
		env.upgradeRay("v5", listBaseManifests()...)
		env.waitForVersion("v5")
		Expect(getUIDs(unusedConfigMap, disruptionBudget)).To(HaveEach(BeEmpty()))
		Expect(getUIDs(listBaseManifests(userCopy)...)).To(Equal(retainedUIDs))
	})

	It("does not prune an unmanaged object that has the name of a dropped one", func() {
		env.installRay(configMap, unusedConfigMap)
		env.stopOperator()
		unusedConfigMap.deleteObject()
		unusedConfigMap.createObject()
		env.upgradeRay("v2", configMap)
		env.waitForVersion("v2")
		Expect(unusedConfigMap.isPresent()).To(BeTrue())
	})

	It("prunes what it applied just before it was killed", func() {
		env.installRay(configMap, unusedConfigMap)
		env.stopOperator()
		killed := make(chan struct{})
		env.injectFault(func(request *http.Request, newCRD http.RoundTripper) (*http.Response, error) {
			select {
			case <-killed:
				return nil, errors.New("killed")
			default:
			}
			if request.Method == http.MethodPatch && strings.Contains(request.URL.Path, "poddisruptionbudgets") {
				defer close(killed)
			}
			return newCRD.RoundTrip(request)
		})
		env.upgradeRay("v2", configMap, disruptionBudget)
		Eventually(killed).Should(BeClosed())
		env.stopOperator()
		env.injectFault(nil)
		Expect(getUIDs(unusedConfigMap, disruptionBudget)).NotTo(ContainElement(BeEmpty()))
		env.upgradeRay("v3", configMap)
		env.waitForVersion("v3")
		Expect(getUIDs(unusedConfigMap, disruptionBudget)).To(HaveEach(BeEmpty()))
	})
})
