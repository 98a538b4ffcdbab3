# vLLM writes its caches under HOME, and PyTorch looks up the user name. A UID with no passwd entry needs both variables.
apiVersion: serving.kserve.io/v1alpha1
kind: ClusterServingRuntime
metadata:
  name: kserve-huggingfaceserver
  annotations:
    serving.kserve.io/server-type: huggingfaceserver
spec:
  annotations: {prometheus.kserve.io/port: "8080", prometheus.kserve.io/path: /metrics}
  supportedModelFormats:
  - {name: huggingface, version: "1", autoSelect: true, priority: 1}
  protocolVersions: [v1, v2]
  containers:
  - name: kserve-container
    image: docker.io/kserve/huggingfaceserver:v0.20.0
    args: ["--model_name={{.Name}}"]
    env:
    - {name: HOME, value: /tmp}
    - {name: USER, value: kserve}
    - {name: LMCACHE_USE_EXPERIMENTAL, value: "True"}
    resources:
      requests: {cpu: 100m, memory: 2Gi}
      limits: {cpu: "4", memory: 8Gi}
    securityContext:
      runAsNonRoot: true
      allowPrivilegeEscalation: false
      capabilities: {drop: [ALL]}
      seccompProfile: {type: RuntimeDefault}
    volumeMounts:
    - {name: shared-memory, mountPath: /dev/shm}
  volumes:
  - name: shared-memory
    emptyDir: {medium: Memory}
---
# Selected explicitly when KServe cannot derive this image from a tag; see model-policy.yaml.
apiVersion: serving.kserve.io/v1alpha1
kind: ClusterServingRuntime
metadata:
  name: kserve-huggingfaceserver-gpu
  annotations:
    serving.kserve.io/server-type: huggingfaceserver
spec:
  annotations: {prometheus.kserve.io/port: "8080", prometheus.kserve.io/path: /metrics}
  supportedModelFormats:
  - {name: huggingface, version: "1"}
  protocolVersions: [v1, v2]
  containers:
  - name: kserve-container
    image: docker.io/kserve/huggingfaceserver:v0.20.0-gpu
    args: ["--model_name={{.Name}}"]
    env:
    - {name: HOME, value: /tmp}
    - {name: USER, value: kserve}
    - {name: LMCACHE_USE_EXPERIMENTAL, value: "True"}
    resources:
      requests: {cpu: 100m, memory: 2Gi}
      limits: {cpu: "4", memory: 8Gi}
    securityContext:
      runAsNonRoot: true
      allowPrivilegeEscalation: false
      capabilities: {drop: [ALL]}
      seccompProfile: {type: RuntimeDefault}
    volumeMounts:
    - {name: shared-memory, mountPath: /dev/shm}
  volumes:
  - name: shared-memory
    emptyDir: {medium: Memory}
