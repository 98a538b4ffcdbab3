apiVersion: serving.kserve.io/v1alpha1
kind: ClusterServingRuntime
metadata:
  name: kserve-tritonserver
  annotations:
    serving.kserve.io/server-type: tritonserver
spec:
  annotations: {prometheus.kserve.io/port: "8002", prometheus.kserve.io/path: /metrics}
  supportedModelFormats:
  - {name: onnx, version: "1", autoSelect: true, priority: 1}
  - {name: tensorrt, autoSelect: true, priority: 1}
  - {name: triton, version: "2", autoSelect: true, priority: 1}
  # Never selected automatically: pytorch can be a TorchServe archive, and the others need an older image.
  - {name: pytorch, version: "1"}
  - {name: tensorrt, version: "8"}
  - {name: tensorflow, version: "1"}
  - {name: tensorflow, version: "2"}
  protocolVersions: [v2, grpc-v2]
  containers:
  - name: kserve-container
    image: nvcr.io/nvidia/tritonserver:26.10-py3
    args: [tritonserver, --model-store=/mnt/models, --http-port=8080, --grpc-port=9000]
    resources:
      requests: {cpu: 100m, memory: 2Gi}
      limits: {cpu: "4", memory: 8Gi}
    securityContext:
      runAsNonRoot: true
      runAsUser: 1000 # the image's default user is root
      allowPrivilegeEscalation: false
      capabilities: {drop: [ALL]}
      seccompProfile: {type: RuntimeDefault}
