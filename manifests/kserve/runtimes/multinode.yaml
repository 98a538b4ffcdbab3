# Selected for a Hugging Face model with a workerSpec. The predictor is the head of a Ray cluster, which the workers join.
# KServe sets HEAD_SVC, RAY_NODE_COUNT, MODEL_DIR and both parallel sizes.
apiVersion: serving.kserve.io/v1alpha1
kind: ClusterServingRuntime
metadata:
  name: kserve-huggingfaceserver-multinode
  annotations:
    serving.kserve.io/server-type: huggingfaceserver
spec:
  annotations: {prometheus.kserve.io/port: "8080", prometheus.kserve.io/path: /metrics}
  supportedModelFormats:
  - {name: huggingface, version: "1", autoSelect: true}
  protocolVersions: [v1, v2]
  containers:
  - name: kserve-container
    image: docker.io/kserve/huggingfaceserver:v0.20.0-gpu
    command:
    - bash
    - -ec
    - |
      ray start --head --port=6379 --disable-usage-stats --include-dashboard=false
      python huggingfaceserver/health_check.py registered_nodes --retries=200 --probe_name=start
      model="${MODEL_DIR:-$MODEL_ID}"
      exec python -m huggingfaceserver ${model:+"--model_dir=$model"} \
        --tensor-parallel-size="$TENSOR_PARALLEL_SIZE" --pipeline-parallel-size="$PIPELINE_PARALLEL_SIZE" "$@"
    - head
    args: ["--model_name={{.Name}}"]
    env:
    - {name: HOME, value: /tmp}
    - {name: USER, value: kserve}
    - name: POD_IP
      valueFrom: {fieldRef: {fieldPath: status.podIP}}
    - {name: RAY_ADDRESS, value: "$(POD_IP):6379"}
    startupProbe:
      tcpSocket: {port: 8080}
      periodSeconds: 30
      failureThreshold: 60
    # Restarts the head when it has lost a worker.
    livenessProbe:
      exec:
        command:
        - python
        - huggingfaceserver/health_check.py
        - registered_node_and_runtime_health
        - --health_check_url=http://localhost:8080
        - --probe_name=liveness
      timeoutSeconds: 15
    resources:
      requests: {cpu: "2", memory: 6Gi}
      limits: {cpu: "4", memory: 12Gi}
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
  workerSpec:
    pipelineParallelSize: 1
    tensorParallelSize: 1
    containers:
    - name: worker-container
      image: docker.io/kserve/huggingfaceserver:v0.20.0-gpu
      # `ray start --block` exits when the head is lost, and the restarted container joins the new head.
      command:
      - bash
      - -ec
      - |
        until ray health-check --address="$HEAD_SVC:6379"; do sleep 5; done
        exec ray start --address="$HEAD_SVC:6379" --block
      env:
      - {name: HOME, value: /tmp}
      - {name: USER, value: kserve}
      resources:
        requests: {cpu: "2", memory: 6Gi}
        limits: {cpu: "4", memory: 12Gi}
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
