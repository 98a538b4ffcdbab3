package cli_test

import (
	"crypto/tls"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	lua "github.com/yuin/gopher-lua"
	"sigs.k8s.io/yaml"

	"github.com/dais-platform/dais/pkg/object"
	"github.com/dais-platform/dais/pkg/render"
	"github.com/dais-platform/dais/tests/cluster/controlplane"
	"github.com/dais-platform/dais/tests/cluster/process"
)

// loadMonitoringObjects returns the objects of config/prometheus by kind.
func loadMonitoringObjects() map[string]object.Object {
	GinkgoHelper()
	objects, err := render.BuildKustomization(os.DirFS("../../config"), "prometheus")
	Expect(err).NotTo(HaveOccurred())
	objectsByKind := map[string]object.Object{}
	for _, item := range objects {
		objectsByKind[item.Kind] = item
	}
	return objectsByKind
}

func listDashboardQueries() (queries []string) {
	dashboard := decodeJSON[object.Fields](object.Get[string](loadMonitoringObjects()["ConfigMap"].Content.Object, "data", "dais.json"))
	for _, panel := range object.GetItems(dashboard, "panels") {
		for _, target := range object.GetItems(panel, "targets") {
			queries = append(queries, object.Get[string](target, "expr"))
		}
	}
	return queries
}

func listAlertQueries() (queries []string) {
	for _, group := range object.GetItems(loadMonitoringObjects()["PrometheusRule"].Content.Object, "spec", "groups") {
		for _, rule := range object.GetItems(group, "rules") {
			queries = append(queries, object.Get[string](rule, "expr"))
		}
	}
	return queries
}

func findPrometheusBinary(name string) string {
	path, err := exec.LookPath(name)
	if err != nil {
		Skip(name + " is not on the PATH; make test-monitoring installs it")
	}
	return path
}

func fetchURL(address, token string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return "", err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	client := http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}, DisableKeepAlives: true}}
	response, err := client.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return string(body), err
}

// evaluateArgoHealth runs health.lua on the DataScienceCluster, with the Lua interpreter that Argo CD embeds and only its base library.
func evaluateArgoHealth() string {
	GinkgoHelper()
	state := lua.NewState(lua.Options{SkipOpenLibs: true})
	defer state.Close()
	lua.OpenBase(state)
	var convertToLua func(any) lua.LValue
	convertToLua = func(value any) lua.LValue {
		table := state.NewTable()
		switch value := value.(type) {
		case object.Fields:
			for name, child := range value {
				table.RawSetString(name, convertToLua(child))
			}
		case []any:
			for _, item := range value {
				table.Append(convertToLua(item))
			}
		case float64:
			return lua.LNumber(value)
		default:
			return lua.LString(fmt.Sprint(value))
		}
		return table
	}
	state.SetGlobal("obj", convertToLua(decodeJSON[object.Fields](runKubectl("get", "dsc", "default-dsc", "-o", "json"))))
	Expect(state.DoFile("../../config/argocd/health.lua")).To(Succeed())
	return fmt.Sprint(state.GetField(state.Get(-1), "status"), ": ", state.GetField(state.Get(-1), "message"))
}

var _ = Describe("Monitoring", Ordered, Label("monitoring"), func() {
	var operator *process.Process
	var metricsAddress, prometheusAddress, token string
	scrapeMetrics := func() (string, error) { return fetchURL("https://"+metricsAddress+"/metrics", token) }

	BeforeAll(func() {
		startCluster()
		objects := loadMonitoringObjects()
		serviceAccount, binding := objects["ServiceAccount"], objects["ClusterRoleBinding"]
		Expect(controlplane.ApplyObjects(ctx, controlPlane.Config, serviceAccount.Content, binding.Content)).To(Succeed())
		scraperConfig, err := controlPlane.NewServiceAccountConfig(ctx, "dais-system", serviceAccount.Name)
		Expect(err).NotTo(HaveOccurred())
		ports, err := process.FindFreePorts(2)
		Expect(err).NotTo(HaveOccurred())
		metricsAddress, prometheusAddress = fmt.Sprint("127.0.0.1:", ports[0]), fmt.Sprint("127.0.0.1:", ports[1])
		token = scraperConfig.BearerToken
		applyManifest(buildDSCManifest(managedRaySpec))
		Expect(evaluateArgoHealth()).To(HavePrefix("Progressing"))
		operator = startOperator(manifestsV1, "--metrics-bind-address="+metricsAddress)
	})

	It("exports readiness, the time to Ready and drift repairs", func() {
		runDais("status", "--wait").expectSuccess()
		Expect(evaluateArgoHealth()).To(HavePrefix("Healthy"))
		runKubectl("delete", "configmap", "dropped", "-n", "dais-platform")
		Eventually(scrapeMetrics).Should(containSubstrings(
			`dais_component_ready{component="ray"} 1`, `dais_component_stalled{component="ray"} 0`,
			`dais_component_info{component="ray",reason="Available",state="Managed",version="v1"} 1`,
			`dais_component_converge_seconds_count{component="ray"}`, `dais_changes_total{action="Repair",component="ray"} 1`))
		Expect(fetchURL("https://"+metricsAddress+"/metrics", "")).NotTo(containSubstrings("dais_component"))
	})

	It("exports every metric that the alerts and the dashboard reference", func() {
		metricsText, err := scrapeMetrics()
		Expect(err).NotTo(HaveOccurred())
		for _, query := range slices.Concat(listAlertQueries(), listDashboardQueries()) {
			for _, name := range regexp.MustCompile(`[a-z]+_[a-z_]+`).FindAllString(query, -1) {
				Expect(metricsText).To(MatchRegexp(`(?m)^` + name + `[{ ]`))
			}
		}
	})

	It("has alerts that pass promtool's tests", func() {
		promtool, directory := findPrometheusBinary("promtool"), GinkgoT().TempDir()
		rules, err := yaml.Marshal(loadMonitoringObjects()["PrometheusRule"].Content.Object["spec"])
		Expect(err).NotTo(HaveOccurred())
		tests, err := os.ReadFile("testdata/alerts_test.yaml")
		Expect(err).NotTo(HaveOccurred())
		Expect(os.WriteFile(filepath.Join(directory, "rules.yaml"), rules, 0o600)).To(Succeed())
		Expect(os.WriteFile(filepath.Join(directory, "tests.yaml"), tests, 0o600)).To(Succeed())
		runCommand("", promtool, "test", "rules", filepath.Join(directory, "tests.yaml")).expectSuccess()
	})

	It("returns data from Prometheus for each dashboard query", func() {
		prometheus, configPath := findPrometheusBinary("prometheus"), filepath.Join(controlPlane.Dir, "prometheus.yaml")
		// The Prometheus Operator names the job after the Service.
		jobName := runKubectl("get", "service", "-n", "dais-system", "-l", "app.kubernetes.io/name=dais",
			"-o", "jsonpath={.items[0].metadata.name}")
		scrapeConfig := fmt.Appendf(nil, `scrape_configs: [{job_name: %s, scrape_interval: 3s, scheme: https,
  authorization: {credentials: %q}, tls_config: {insecure_skip_verify: true},
  static_configs: [{targets: [%q]}]}]`, jobName, token, metricsAddress)
		Expect(os.WriteFile(configPath, scrapeConfig, 0o600)).To(Succeed())
		Expect(controlPlane.RunProcess(process.Command{
			Path: prometheus, Log: filepath.Join(controlPlane.Dir, "prometheus.log"),
			Args: []string{
				"--config.file=" + configPath, "--storage.tsdb.path=" + filepath.Join(controlPlane.Dir, "tsdb"),
				"--web.listen-address=" + prometheusAddress,
			},
		})).Error().NotTo(HaveOccurred())
		for _, query := range listDashboardQueries() {
			Eventually(fetchURL).WithArguments("http://"+prometheusAddress+"/api/v1/query?query="+url.QueryEscape(query), "").
				Should(containSubstrings(`"result":[{`), query)
		}
	})

	It("reports a component that is not Ready, Stalled or removed", func() {
		simulatePullFailures()
		applyManifest(buildDSCManifest(missingImageSpec))
		Eventually(scrapeMetrics).Should(containSubstrings(`dais_component_ready{component="ray"} 0`, `reason="ImagePullFailed"`))
		Expect(evaluateArgoHealth()).To(And(HavePrefix("Progressing"), containSubstrings("helper:missing")))

		applyManifest(buildDSCManifest("{components: {ray: {managementState: Managed, workloads: [{name: absent, replicas: 1}]}}}"))
		Eventually(scrapeMetrics).Should(containSubstrings(`dais_component_stalled{component="ray"} 1`))
		Expect(evaluateArgoHealth()).To(And(HavePrefix("Degraded"), containSubstrings("absent")))

		applySpecAndWait("{}")
		Eventually(scrapeMetrics).Should(And(containSubstrings("workqueue_depth"), Not(containSubstrings("dais_component_ready"))))
	})

	It("makes Argo CD ignore the Ready condition of an earlier generation", func() {
		operator.Stop()
		applyManifest(buildDSCManifest(managedRaySpec))
		Expect(evaluateArgoHealth()).To(HavePrefix("Progressing"))
	})
})
