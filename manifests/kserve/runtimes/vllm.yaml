# vLLM writes its caches under HOME, and PyTorch looks up the user name. A UID with no passwd entry needs both variables.
apiVersion: serving.kserve.io/v1alpha1
kind: ClusterServingRuntime
metadata:
  name: kserve-vllmserver
  annotations:
    serving.kserve.io/server-type: vllmserver
spec:
  annotations: {prometheus.kserve.io/port: "8080", prometheus.kserve.io/path: /metrics}
  supportedModelFormats:
  - {name: vLLM, version: "1", autoSelect: true}
  protocolVersions: [v1, v2]
  containers:
  - name: kserve-container
    image: docker.io/vllm/vllm-openai:v0.34.0
    command: [vllm, serve]
    args: [/mnt/models, "--served-model-name={{.Name}}", --port=8080]
    env:
    - {name: HOME, value: /tmp}
    - {name: USER, value: kserve}
    - {name: LMCACHE_USE_EXPERIMENTAL, value: "True"}
    - {name: VLLM_WORKER_MULTIPROC_METHOD, value: spawn}
    readinessProbe:
      httpGet: {path: /health, port: 8080}
      timeoutSeconds: 5
    resources:
      requests: {cpu: 100m, memory: 2Gi}
      limits: {cpu: "4", memory: 8Gi}
    securityContext:
      runAsNonRoot: true
      runAsUser: 1000 # the image's default user is root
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
  name: kserve-vllmserver-cpu
  annotations:
    serving.kserve.io/server-type: vllmserver
spec:
  annotations: {prometheus.kserve.io/port: "8080", prometheus.kserve.io/path: /metrics}
  supportedModelFormats:
  - {name: vLLM, version: "1"}
  protocolVersions: [v1, v2]
  containers:
  - name: kserve-container
    image: docker.io/vllm/vllm-openai-cpu:v0.34.0
    command: [vllm, serve]
    args: [/mnt/models, "--served-model-name={{.Name}}", --port=8080]
    env:
    - {name: HOME, value: /tmp}
    - {name: USER, value: kserve}
    - {name: LMCACHE_USE_EXPERIMENTAL, value: "True"}
    - {name: VLLM_WORKER_MULTIPROC_METHOD, value: spawn}
    readinessProbe:
      httpGet: {path: /health, port: 8080}
      timeoutSeconds: 5
    resources:
      requests: {cpu: 100m, memory: 2Gi}
      limits: {cpu: "4", memory: 8Gi}
    securityContext:
      runAsNonRoot: true
      runAsUser: 1000 # the image's default user is root
      allowPrivilegeEscalation: false
      capabilities: {drop: [ALL]}
      seccompProfile: {type: RuntimeDefault}
    volumeMounts:
    - {name: shared-memory, mountPath: /dev/shm}
  volumes:
  - name: shared-memory
    emptyDir: {medium: Memory}
