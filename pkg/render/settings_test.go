package render_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	"github.com/dais-platform/dais/pkg/render"
	"github.com/dais-platform/dais/pkg/source"
)

// settingCases pairs each setting with a substring that it must produce in the JSON of the objects of a kind.
var settingCases = []struct{ settings, kind, expected string }{
	{`scheduling: {nodeSelector: {pool: a}}`, "Deployment", `"nodeSelector":{"kubernetes.io/os":"linux","pool":"a"}`},
	{
		`scheduling: {priorityClassName: high, tolerations: [{key: a}]}`,
		"Deployment", `"priorityClassName":"high","tolerations":[{"key":"a"}]`,
	},
	{
		`{scheduling: {nodeSelector: {pool: a}}, workloads: [{name: app, nodeSelector: {gpu: b}}]}`,
		"Deployment", `"nodeSelector":{"gpu":"b","kubernetes.io/os":"linux"}`,
	},
	{`workloads: [{name: app, replicas: 0}]`, "Deployment", `"replicas":0`},
	{`workloads: [{name: app, affinity: {podAffinity: {}}}]`, "Deployment", `"affinity":{"podAffinity":{}}`},
	{`workloads: [{name: app, topologySpreadConstraints: [{maxSkew: 1}]}]`, "Deployment", `"maxSkew":1`},
	{
		`workloads: [{name: app, containers: [{name: manager, args: [--level=2, --new]}]}]`,
		"Deployment", `"args":["--keep","--level=2","--new"]`,
	},
	{
		`workloads: [{name: app, containers: [{name: manager, env: [{name: SIDECAR, value: x}]}]}]`,
		"Deployment", `"env":[{"name":"SIDECAR","value":"x"}]`,
	},
	{
		`workloads: [{name: app, containers: [{name: manager, resources: {limits: {memory: 32Mi}}}]}]`,
		"Deployment", `{"limits":{"memory":"32Mi"},"requests":{"memory":"32Mi"}}`,
	},
	{
		`workloads: [{name: app, containers: [{name: manager, resources: {requests: {memory: 1Gi}}}]}]`,
		"Deployment", `{"limits":{"memory":"1Gi"},"requests":{"memory":"1Gi"}}`,
	},
	{`images: {pullSecrets: [login]}`, "Runtime", `"imagePullSecrets":[{"name":"login"}]`},
	{`images: {mirrors: [{from: quay.io, to: m.test}]}`, "Runtime", `"m.test/team/server:1"`},
	{`images: {mirrors: [{from: docker.io, to: m.test}]}`, "ConfigMap", `\"m.test/library/busybox:1\", \"not\": \"my-busybox:1\"`},
	{`images: {mirrors: [{from: docker.io, to: m.test}]}`, "Deployment", `"value":"m.test/library/busybox:1"`},
	{
		`{images: {mirrors: [{from: quay.io, to: m.test}]}, ` +
			`workloads: [{name: app, containers: [{name: manager, image: quay.io/mine}]}]}`,
		"Deployment", `"m.test/mine"`,
	},
	{`proxy: {httpProxy: "http://p:1", noProxy: $(X)}`, "Deployment", `{"name":"no_proxy","value":"$$(X),$(KUBERNETES_SERVICE_HOST),`},
	{`proxy: {httpsProxy: "http://u:pw@p:1"}`, "Deployment", `{"name":"HTTPS_PROXY","valueFrom":{"secretKeyRef"`},
	{`trustedCABundle: {configMapName: ca}`, "Deployment", `"mountPath":"/etc/dais/ca"`},
	{`patches: [{target: {kind: Config.*}, patch: '[{op: add, path: /data/a, value: b}]'}]`, "ConfigMap", `"a":"b"`},
	{
		`patches: [{patch: '{kind: Deployment, metadata: {name: app}, ` +
			`spec: {template: {spec: {containers: [{name: manager, tty: true}]}}}}'}]`,
		"Deployment", `"requests":{"memory":"64Mi"}},"tty":true`,
	},
	{`patches: [{target: {kind: Runtime}, patch: '{metadata: {name: ignored}, spec: {a: 2024-01-01}}'}]`, "Runtime", `"a":"2024-01-01"`},
	{`{workloads: [{name: app, replicas: 2}], patches: [{target: {name: app}, patch: 'spec: {replicas: 3}'}]}`, "Deployment", `"replicas":3`},
}

func TestEachSettingSetsItsField(t *testing.T) {
	for _, test := range settingCases {
		NewWithT(t).Expect(renderFiles(t, newFiles(), parseInput(t, test.settings))).
			To(HaveKeyWithValue(test.kind, ContainSubstring(test.expected)), test.settings)
	}
}

func TestRenderingIsDeterministicAndEverySettingReversible(t *testing.T) {
	g := NewWithT(t)
	random := rand.New(rand.NewPCG(1, 2))
	reusedRenderer := newRenderer(newFiles())
	defaultResult, err := reusedRenderer.Render(parseInput(t, ""), render.NewOfflineClusterInfo())
	g.Expect(err).NotTo(HaveOccurred())
	original := marshalByKind(t, defaultResult.Objects)
	for range 40 {
		input := parseInput(t, "")
		for range 1 + random.IntN(5) {
			g.Expect(yaml.Unmarshal([]byte(settingCases[random.IntN(len(settingCases))].settings), input.Spec)).To(Succeed())
		}
		actual, actualErr := reusedRenderer.Render(input, render.NewOfflineClusterInfo())
		expected, expectedErr := newRenderer(newFiles()).Render(input, render.NewOfflineClusterInfo())
		g.Expect(fmt.Sprint(actualErr)).To(Equal(fmt.Sprint(expectedErr)))
		g.Expect(marshalByKind(t, actual.Objects)).To(Equal(marshalByKind(t, expected.Objects)), "the result depends on an earlier render")
		for i := range actual.Objects {
			g.Expect(actual.Objects[i].Digest).To(Equal(expected.Objects[i].Digest))
		}
		reverted, err := reusedRenderer.Render(parseInput(t, ""), render.NewOfflineClusterInfo())
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(marshalByKind(t, reverted.Objects)).To(Equal(original))
	}
}

func TestUserInputIsNotInterpreted(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	fragments := []string{
		"\n", "---", ": ", `"`, "'", "#", "${dais:namespace}", "&a", "*a", "yes", "0123", "{", "]", "\\", " ",
		"é", "\t", "openAPIV3Schema: digest-0",
	}
	for range 100 {
		text := ""
		for range 1 + random.IntN(6) {
			text += fragments[random.IntN(len(fragments))]
		}
		input := parseInput(t, "")
		input.Spec.Workloads = []commonv1.Workload{{
			Name: "app", Containers: []commonv1.Container{{Name: "manager", Env: []corev1.EnvVar{{Name: "TEXT", Value: text}}}},
		}}
		rendered, err := renderFiles(t, newFiles(), input)
		NewWithT(t).Expect(err).NotTo(HaveOccurred())
		var deployment appsv1.Deployment
		NewWithT(t).Expect(json.Unmarshal([]byte(rendered["Deployment"]), &deployment)).To(Succeed())
		NewWithT(t).Expect(deployment.Spec.Template.Spec.Containers[0].Env[1].Value).To(Equal(text))
	}
}

func TestInvalidSettingsAreRejectedWithTheirPath(t *testing.T) {
	formatPatch := func(kind, text string) string {
		return fmt.Sprintf("patches: [{target: {kind: %s}, patch: %q}]", kind, text)
	}
	for settings, expectedError := range map[string]string{
		`workloads: [{name: nope}]`: "workloads[name=nope]: workload not found; available: app",

		`patches: [{patch: "{kind: Deployment, metadata: {name: nope}}"}]`: "the target {kind: Deployment, name: nope} matches no object",

		`patches: [{patch: "[]"}]`:                    "needs a target",
		`patches: [{patch: "a: b"}]`:                  "needs a target, or a kind",
		formatPatch("'('", "{}"):                      "patches[0]: target",
		formatPatch("Secret", "{}"):                   "the target {kind: Secret} matches no object; available: Deployment app",
		formatPatch("CustomResourceDefinition", "{}"): "CRDs cannot be patched",
		formatPatch("ConfigMap", "/etc/hosts"):        "neither",
		formatPatch("ConfigMap", "a: [b"):             "line 1",
		formatPatch("ConfigMap", "# nothing"):         "empty",
		formatPatch("ConfigMap", "$patch: delete"):    "cannot delete",

		formatPatch("ConfigMap", "[{op: replace, path: /metadata/name, value: x}]"):   "cannot delete an object or change",
		formatPatch("ConfigMap", "[{op: replace, path: /kind, value: Secret}]"):       "cannot delete an object or change",
		formatPatch("ConfigMap", "[{op: remove, path: /data/nope}]"):                  "nope",
		formatPatch("ConfigMap", "metadata: {annotations: {dais.dev/policy: Share}}"): "must be Keep or Seed",
	} {
		NewWithT(t).Expect(renderFiles(t, newFiles(), parseInput(t, settings))).Error().To(MatchError(ContainSubstring(expectedError)), settings)
	}
}

func TestEveryDocumentOfAPatchApplies(t *testing.T) {
	for _, separator := range []string{"---", "--- # next", "...\n---"} {
		patch := "data: {first: one}\n" + separator + "\ndata: {second: two}\n"
		input := parseInput(t, fmt.Sprintf("patches: [{target: {kind: ConfigMap}, patch: %q}]", patch))
		NewWithT(t).Expect(renderFiles(t, newFiles(), input)).
			To(HaveKeyWithValue("ConfigMap", ContainSubstring(`"first":"one","second":"two"`)), separator)
	}
	jsonStream := parseInput(t, `patches: [{target: {kind: ConfigMap}, patch: '{"data": {"a": "b"}} {"data": {"c": "d"}}'}]`)
	NewWithT(t).Expect(renderFiles(t, newFiles(), jsonStream)).Error().To(MatchError(ContainSubstring("patches[0]")))
}

func TestMirrorImage(t *testing.T) {
	const digest = "@sha256:0000000000000000000000000000000000000000000000000000000000000000"
	mirrors := []commonv1.Mirror{
		{From: "quay.io/team/", To: "team.test"}, {From: "quay.io", To: "m.test:5000/quay"},
		{From: "index.docker.io", To: "hub.test"}, {From: "r.test:5000/app", To: "m.test/renamed"},
	}
	for image, expected := range map[string]string{
		"quay.io/team/app:1":     "team.test/app:1",
		"quay.io/teamwork/app:1": "m.test:5000/quay/teamwork/app:1",
		"quay.io/a:1" + digest:   "m.test:5000/quay/a:1" + digest,
		"quay.io.example.test/a": "quay.io.example.test/a",
		"busybox":                "hub.test/library/busybox",
		"kserve/agent:v1":        "hub.test/kserve/agent:v1",
		"r.test:5000/app:2":      "m.test/renamed:2",
		"r.test/app:2":           "r.test/app:2",
	} {
		NewWithT(t).Expect(render.MirrorImage(image, mirrors)).To(Equal(expected))
	}
}

func TestRelatedImagesApplyBeforeMirrors(t *testing.T) {
	g := NewWithT(t)
	environment := map[string]string{"RELATED_IMAGE_TEAM_APP": "quay.io/pinned:2", "RELATED_IMAGE_LIBRARY_BUSYBOX": "quay.io/box:2"}
	renderer := render.NewRenderer(source.Load(newFiles(), "app", func(name string) string { return environment[name] }))
	result, err := renderer.Render(parseInput(t, `images: {mirrors: [{from: quay.io, to: m.test}]}`), render.NewOfflineClusterInfo())
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(marshalByKind(t, result.Objects)["Deployment"]).To(ContainSubstring(`"value":"m.test/box:2"}],"image":"m.test/pinned:2"`))
}
