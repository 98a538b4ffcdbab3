apiVersion: serving.kserve.io/v1alpha1
kind: ClusterServingRuntime
metadata:
  name: kserve-tensorflow-serving
  annotations:
    serving.kserve.io/server-type: tensorflow-serving
spec:
  annotations: {prometheus.kserve.io/port: "8080", prometheus.kserve.io/path: /metrics}
  supportedModelFormats:
  - {name: tensorflow, version: "1", autoSelect: true}
  - {name: tensorflow, version: "2", autoSelect: true}
  protocolVersions: [v1, grpc-v1]
  containers:
  - name: kserve-container
    image: docker.io/tensorflow/serving:2.21.0
    command: [/usr/bin/tensorflow_model_server]
    args: ["--model_name={{.Name}}", --model_base_path=/mnt/models, --rest_api_port=8080, --port=9000, --rest_api_timeout_in_ms=60000]
    resources:
      requests: {cpu: 100m, memory: 2Gi}
      limits: {cpu: "4", memory: 8Gi}
    securityContext:
      runAsNonRoot: true
      runAsUser: 1000 # the image's default user is root
      allowPrivilegeEscalation: false
      capabilities: {drop: [ALL]}
      seccompProfile: {type: RuntimeDefault}
---
# Selected explicitly when KServe cannot derive this image from a tag; see model-policy.yaml.
apiVersion: serving.kserve.io/v1alpha1
kind: ClusterServingRuntime
metadata:
  name: kserve-tensorflow-serving-gpu
  annotations:
    serving.kserve.io/server-type: tensorflow-serving
spec:
  annotations: {prometheus.kserve.io/port: "8080", prometheus.kserve.io/path: /metrics}
  supportedModelFormats:
  - {name: tensorflow, version: "1"}
  - {name: tensorflow, version: "2"}
  protocolVersions: [v1, grpc-v1]
  containers:
  - name: kserve-container
    image: docker.io/tensorflow/serving:2.21.0-gpu
    command: [/usr/bin/tensorflow_model_server]
    args: ["--model_name={{.Name}}", --model_base_path=/mnt/models, --rest_api_port=8080, --port=9000, --rest_api_timeout_in_ms=60000]
    resources:
      requests: {cpu: 100m, memory: 2Gi}
      limits: {cpu: "4", memory: 8Gi}
    securityContext:
      runAsNonRoot: true
      runAsUser: 1000 # the image's default user is root
      allowPrivilegeEscalation: false
      capabilities: {drop: [ALL]}
      seccompProfile: {type: RuntimeDefault}
