package render_test

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/dais-platform/dais/pkg/render"
	"github.com/dais-platform/dais/pkg/source"
)

func TestConfiguredImagesAreThoseThatPodsPull(t *testing.T) {
	const app, server, sidecar = "quay.io/team/app:1", "quay.io/team/server:1", "busybox:1"
	files := newFiles(
		"component.yaml", `{options: {queue: default}, images: ["busybox:1"], variants: [{path: extra, when: [{api: a.test}]}]}`,
		"extra/kustomization.yaml", "{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, resources: [pod.yaml]}",
		"extra/pod.yaml", `{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: "`+app+`"}]}}`)
	for settings, expected := range map[string][]string{
		`images: {mirrors: [{from: quay.io, to: m.test}]}`: {app, server, sidecar},

		`patches: [{target: {kind: Runtime}, patch: '[{op: replace, path: /spec/containers/0/image, value: new}]'}]`: {app, "new", sidecar},

		`patches: [{target: {kind: Pod}, patch: 'spec: {initContainers: [{name: b, image: init}]}'}]`: {app, server, sidecar, "init"},

		`{workloads: [{name: app, containers: [{name: manager, env: [{name: SIDECAR, value: alpine}]}]}], patches: [{target: {kind: ConfigMap},
  patch: 'data: {text: "image: r.test/box:2, host: db:5432, url: http://a.test/b:c, gpu: nvidia.com/gpu"}'}]}`: {
			app, server, "alpine", "r.test/box:2",
		},
	} {
		NewWithT(t).Expect(render.ListConfiguredImages(source.Load(files, "app", nil), parseInput(t, settings))).
			To(ConsistOf(expected), settings)
	}
	NewWithT(t).Expect(render.ListConfiguredImages(source.Load(files, "app", nil), parseInput(t, "workloads: [{name: nope}]"))).Error().
		To(MatchError(ContainSubstring("workloads[name=nope]")))
}

func TestMirrorsApplyToAnImageThatAPatchSetsInConfiguration(t *testing.T) {
	input := parseInput(t, `{images: {mirrors: [{from: r.test, to: m.test}]},
  patches: [{target: {kind: ConfigMap}, patch: 'data: {text: "image: r.test/box:2"}'}]}`)
	NewWithT(t).Expect(renderFiles(t, newFiles(), input)).To(HaveKeyWithValue("ConfigMap", ContainSubstring("image: m.test/box:2")))
}
