# KServe looks this ConfigMap up by name.
apiVersion: v1
kind: ConfigMap
metadata:
  name: inferenceservice-config
data:
  deploy: '{"defaultDeploymentMode": "Standard"}'
  service: '{"serviceClusterIPNone": false}'
  # A model endpoint has no authentication, so ingress creation is disabled by default.
  # KServe requires a gateway name even when it creates no route.
  # domainTemplate yields the in-cluster host for status.url. KServe evaluates it for each Service, which has one of the
  # two labels, and for the InferenceService, which has neither and no Service of its own name.
  ingress: >-
    {"disableIngressCreation": true, "disableIstioVirtualHost": true, "ingressGateway": "unused/unused",
    "domainTemplate": "{{.Name}}{{if not (or
    (index .Labels `serving.kserve.io/inferenceservice`)
    (index .Labels `serving.kserve.io/inferencegraph`))}}-predictor{{end}}.{{.Namespace}}.svc"}
  security: '{"autoMountServiceAccountToken": false}'
  credentials: |
    {
      "storageSpecSecretName": "storage-config",
      "storageSecretNameAnnotation": "serving.kserve.io/storageSecretName",
      "gcs": {"gcsCredentialFileName": "gcloud-application-credentials.json"},
      "s3": {"s3AccessKeyIDName": "AWS_ACCESS_KEY_ID", "s3SecretAccessKeyName": "AWS_SECRET_ACCESS_KEY"}
    }
  # The defaults for custom containers, which a ResourceQuota requires. KServe sets each missing value independently,
  # so the requests are small enough to remain below a limit that the user sets.
  inferenceService: |
    {"resource": {"cpuRequest": "100m", "cpuLimit": "2", "memoryRequest": "128Mi", "memoryLimit": "2Gi"}}
  autoscaler: '{"scaleUpStabilizationWindowSeconds": "0", "scaleDownStabilizationWindowSeconds": "300"}'
  metricsAggregator: '{"enableMetricAggregation": "false", "enablePrometheusScraping": "false"}'
  opentelemetryCollector: |
    {
      "scrapeInterval": "5s",
      "metricReceiverEndpoint": "keda-otel-scaler.keda.svc:4317", "metricScalerEndpoint": "keda-otel-scaler.keda.svc:4318",
      "resource": {"cpuRequest": "200m", "cpuLimit": "1", "memoryRequest": "512Mi", "memoryLimit": "2Gi"}
    }
  # The server reads an oci:// model through /proc, which requires the same UID and GID as the model sidecar.
  # A UID that is in neither image's passwd file gives both containers GID 0.
  storageInitializer: |
    {
      "image": "docker.io/kserve/storage-initializer:v0.20.0",
      "cpuRequest": "100m", "cpuLimit": "1", "memoryRequest": "100Mi", "memoryLimit": "1Gi",
      "caBundleConfigMapName": "${dais:caBundle.configMapName}", "caBundleVolumeMountPath": "/etc/ssl/custom-certs",
      "enableModelcar": true, "uidModelcar": 1010
    }
  agent: |
    {
      "image": "docker.io/kserve/agent:v0.20.0",
      "cpuRequest": "100m", "cpuLimit": "1", "memoryRequest": "100Mi", "memoryLimit": "1Gi"
    }
  batcher: |
    {
      "image": "docker.io/kserve/agent:v0.20.0",
      "cpuRequest": "100m", "cpuLimit": "1", "memoryRequest": "100Mi", "memoryLimit": "1Gi",
      "maxBatchSize": "32", "maxLatency": "5000"
    }
  logger: |
    {
      "image": "docker.io/kserve/agent:v0.20.0",
      "cpuRequest": "100m", "cpuLimit": "1", "memoryRequest": "100Mi", "memoryLimit": "1Gi",
      "defaultUrl": "http://default-broker"
    }
  router: |
    {
      "image": "docker.io/kserve/router:v0.20.0",
      "cpuRequest": "100m", "cpuLimit": "1", "memoryRequest": "100Mi", "memoryLimit": "1Gi",
      "imagePullPolicy": "IfNotPresent"
    }
