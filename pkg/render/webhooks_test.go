package render_test

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func TestNamespaceIsExcludedOnlyFromWebhooksThatCanBlockTheirBackend(t *testing.T) {
	const objectsFormat = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.k8s.io}
spec: {group: example.k8s.io, scope: Namespaced, names: {kind: Widget, plural: widgets},
  versions: [{name: v1, served: true, storage: true}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: backend, labels: {tier: control}}
spec: {template: {metadata: {labels: {app: backend}}, spec: {containers: [{name: main, image: backend}]}}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: check}
webhooks: [{name: check.example.test, rules: [{apiGroups: [%q]}], objectSelector: %s}]
`
	for _, test := range []struct {
		name, group, selector string
		isExcluded            bool
	}{
		{"core group", "", "{}", true},
		{"built-in group", "networking.k8s.io", "{}", true},
		{"group of the component's CRD", "example.k8s.io", "{}", false},
		{"opt-in label", "", "{matchLabels: {queued: enabled}}", false},
		{"opt-out label", "", "{matchExpressions: [{key: skip, operator: DoesNotExist}]}", true},
		{"label of the backend's pods", "", "{matchLabels: {app: backend}}", true},
		{"label of the backend's Deployment", "apps", "{matchExpressions: [{key: tier, operator: Exists}]}", true},
		{"invalid selector", "", "{matchExpressions: [{key: app, operator: Unknown}]}", true},
	} {
		t.Run(test.name, func(t *testing.T) {
			g := NewWithT(t)
			files := newFiles("kustomization.yaml", "resources: [objects.yaml]",
				"objects.yaml", fmt.Sprintf(objectsFormat, test.group, test.selector))
			rendered, err := renderFiles(t, files, parseInput(t, "{}"))
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(strings.Contains(rendered["ValidatingWebhookConfiguration"], "namespaceSelector")).To(Equal(test.isExcluded))
		})
	}
}
