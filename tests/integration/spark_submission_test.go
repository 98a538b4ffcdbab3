package integration_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"
)

// sparkApplication has only the required fields and the mode, which the disabled webhook would set.
const sparkApplication manifest = `{apiVersion: sparkoperator.k8s.io/v1beta2, kind: SparkApplication, metadata: {name: pi},
  spec: {type: Python, mode: cluster, sparkVersion: 4.1.2, mainApplicationFile: "local:///pi.py", driver: {}, executor: {}}}`

// allowedSparkSpecs are fields of a SparkApplication's spec that the policy must admit.
var allowedSparkSpecs = []string{
	`arguments: [--conf, a=b]`,
	`{mainClass: org.apache.spark.examples.SparkPi, arguments: [--verbose]}`,
	`{mainClass: com.example.Main, mainApplicationFile: spark-internal, arguments: [--input, /data]}`,
	`mainApplicationFile: "s3a://bucket/a%20b/main.py"`,
	`deps: {jars: ["local:///opt/jars/*", "https://repo.test/a.jar?v=1"], archives: ["https://repo.test/env.tgz#env"]}`,
	`sparkConf: {spark.jars: "local:///a.jar, https://repo.test/b.jar", spark.jars.ivy: /tmp/ivy, spark.submit.deployMode: cluster}`,
	`sparkConf: {spark.kubernetes.namespace: NS, spark.kubernetes.submission.waitAppCompletion: "false"}`,
	`sparkConf: {spark.kubernetes.driver.annotation.example.test/file: a, spark.kubernetes.executor.deleteOnTermination: "false"}`,
	`sparkConf: {spark.kubernetes.driver.volumes.persistentVolumeClaim.data.options.claimName: OnDemand}`,
	`sparkConf: {spark.kerberos.keytab: "local:///etc/keytab", spark.kubernetes.kerberos.krb5.configMapName: krb5}`,
	`sparkConf: {spark.metrics.namespace: "${spark.app.name}", spark.hadoop.fs.s3a.access.key: "${env.ACCESS_KEY}"}`,
	`{image: "spark:{{SPARK_VERSION}}", driver: {serviceAccount: spark-operator-spark, template: {metadata: {namespace: NS}}}}`,
}

// rejectedSparkSpecs maps a part of each of the policy's messages to fields of a spec that must cause it.
var rejectedSparkSpecs = map[string][]string{
	"mode must be cluster": {`mode: client`},
	"mainApplicationFile must be a URI": {
		`mainApplicationFile: /tmp/main.py`, `mainApplicationFile: "file:///tmp/main.py"`, `mainApplicationFile: "FILE:///tmp/main.py"`,
		`mainApplicationFile: --verbose`, `mainApplicationFile: ""`, `mainApplicationFile: "local:///a b/main.py"`,
		`mainApplicationFile: "local:///a.jar,/tmp/b.jar"`, `mainApplicationFile: "local:///a%zz"`,
	},
	"arguments must not start": {`{mainClass: org.apache.spark.repl.Main, arguments: [--deploy-mode, client]}`},
	"deps.packages":            {`deps: {packages: ["a:b:1"]}`, `sparkConf: {spark.jars.packages: "a:b:1"}`},
	"each dependency must be": {
		`deps: {files: [/tmp/a]}`, `deps: {jars: ["local:///a.jar,file:///tmp/b.jar"]}`, `deps: {pyFiles: [a.py]}`,
		`deps: {archives: ["hdfs://host.test/a.zip"]}`, `deps: {files: ["local:///${spark.other}"]}`,
		`sparkConf: {spark.files: /tmp/a}`, `sparkConf: {spark.jars: "local:///a.jar, /tmp/b.jar"}`,
		`sparkConf: {spark.submit.pyFiles: "file:/tmp/a"}`, `sparkConf: {spark.archives: "ivy://a:b:1"}`,
	},
	"is not allowed with this value": {
		`sparkConf: {spark.kubernetes.namespace: other}`, `sparkConf: {"spark.files=/tmp/a#": b}`,
		`sparkConf: {spark.master: local}`, `sparkConf: {spark.submit.deployMode: client}`,
		`sparkConf: {spark.kubernetes.file.upload.path: "s3a://bucket"}`,
		`sparkConf: {spark.kubernetes.driver.podTemplateFile: /tmp/a}`, `sparkConf: {spark.kubernetes.executor.podTemplateFile: /tmp/a}`,
		`sparkConf: {spark.kubernetes.driver.pod.featureSteps: com.example.Step}`,
		`sparkConf: {spark.kubernetes.authenticate.driver.caCertFile: /tmp/a}`,
		`sparkConf: {spark.kubernetes.authenticate.submission.oauthTokenFile: /tmp/a}`,
		`sparkConf: {spark.kubernetes.kerberos.krb5.path: /tmp/a}`, `sparkConf: {spark.kerberos.keytab: /tmp/a}`,
		`sparkConf: {spark.yarn.keytab: /tmp/a}`, `sparkConf: {spark.jars.ivySettings: /tmp/a}`,
		`sparkConf: {spark.kubernetes.submission.waitAppCompletion: "true"}`, `sparkConf: {spark.kubernetes.unknown: a}`,
	},
	"must not contain a variable reference": {
		`sparkConf: {spark.driver.memory: "${env:NAME}"}`, `image: "${env:NAME}"`, `sparkVersion: "${env:NAME}"`,
		`imagePullSecrets: ["${env:NAME}"]`, `executor: {memory: "${env:NAME}"}`,
	},
	"the namespace of a pod template": {`driver: {template: {metadata: {namespace: other}}}`},
}

// buildSparkObjects returns a SparkApplication and a ScheduledSparkApplication with the spec fields in fieldsYAML.
func buildSparkObjects(fieldsYAML string) []*unstructured.Unstructured {
	GinkgoHelper()
	application := sparkApplication.parseObject()
	spec, _, err := unstructured.NestedMap(application.Object, "spec")
	Expect(err).NotTo(HaveOccurred())
	Expect(yaml.Unmarshal([]byte(env.expandPlaceholders(fieldsYAML, "")), &spec)).To(Succeed())
	application.Object["spec"] = spec
	scheduled := application.DeepCopy()
	scheduled.SetKind("ScheduledSparkApplication")
	scheduled.Object["spec"] = map[string]any{"schedule": "@daily", "template": spec}
	return []*unstructured.Unstructured{application, scheduled}
}

var _ = Describe("The Spark submission policy", func() {
	It("rejects each setting that acts on the controller's pod, and admits the others", func() {
		installBuiltInComponents("sparkoperator")
		createDryRun := func(obj *unstructured.Unstructured) error {
			return adminClient.Create(ctx, obj, client.DryRunAll, client.FieldValidation("Strict"))
		}
		Eventually(func() error { return createDryRun(buildSparkObjects("mode: client")[0]) }).ShouldNot(Succeed())
		for expectedMessage, specs := range rejectedSparkSpecs {
			for _, fields := range specs {
				for _, obj := range buildSparkObjects(fields) {
					Expect(createDryRun(obj)).To(MatchError(ContainSubstring(expectedMessage)), "%s with %s", obj.GetKind(), fields)
				}
			}
		}
		for _, fields := range allowedSparkSpecs {
			for _, obj := range buildSparkObjects(fields) {
				Expect(createDryRun(obj)).To(Succeed(), "%s with %s", obj.GetKind(), fields)
			}
		}

		By("staying within the CEL cost limit for a large configuration")
		largeConf := map[string]string{}
		for index := range 500 {
			largeConf[fmt.Sprintf("spark.kubernetes.driverEnv.VARIABLE_%d", index)] = "value"
		}
		Expect(createDryRun(buildSparkObjects(marshalYAML(map[string]any{"sparkConf": largeConf}))[0])).To(Succeed())

		By("rejecting an update to the spec")
		sparkApplication.createObject()
		Expect(adminClient.Patch(ctx, sparkApplication.parseObject(), parsePatch(`{spec: {mode: client}}`))).
			To(MatchError(ContainSubstring("mode must be cluster")))

		By("admitting an update to the metadata of an application that predates the policy")
		env.applySpec(`components: {sparkoperator: {managementState: Managed, patches: [{target: {kind: ValidatingAdmissionPolicyBinding},
		  patch: "[{op: replace, path: /spec/validationActions, value: [Warn]}]"}]}}`)
		Eventually(func() error {
			return adminClient.Patch(ctx, sparkApplication.parseObject(), parsePatch(`{spec: {mode: client}}`))
		}).Should(Succeed())
		env.applySpec("components: {sparkoperator: {managementState: Managed}}")
		Eventually(func() error { return createDryRun(buildSparkObjects("mode: client")[1]) }).ShouldNot(Succeed())
		sparkApplication.patchObject(`{metadata: {labels: {team: a}}}`)
	})
})
