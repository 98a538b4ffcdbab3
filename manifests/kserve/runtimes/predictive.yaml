# A format with no priority ranks last, and cannot conflict with the priority of an admin's ClusterServingRuntime.
apiVersion: serving.kserve.io/v1alpha1
kind: ClusterServingRuntime
metadata:
  name: kserve-sklearnserver
  annotations:
    serving.kserve.io/server-type: sklearnserver
spec:
  annotations: {prometheus.kserve.io/port: "8080", prometheus.kserve.io/path: /metrics}
  supportedModelFormats:
  - {name: sklearn, version: "1", autoSelect: true, priority: 1}
  protocolVersions: [v1, v2]
  containers:
  - name: kserve-container
    image: docker.io/kserve/sklearnserver:v0.20.0
    args: ["--model_name={{.Name}}", --model_dir=/mnt/models, --http_port=8080]
    resources:
      requests: {cpu: 100m, memory: 512Mi}
      limits: {cpu: "2", memory: 2Gi}
    securityContext:
      runAsNonRoot: true
      allowPrivilegeEscalation: false
      capabilities: {drop: [ALL]}
      seccompProfile: {type: RuntimeDefault}
---
apiVersion: serving.kserve.io/v1alpha1
kind: ClusterServingRuntime
metadata:
  name: kserve-xgbserver
  annotations:
    serving.kserve.io/server-type: xgbserver
spec:
  annotations: {prometheus.kserve.io/port: "8080", prometheus.kserve.io/path: /metrics}
  supportedModelFormats:
  - {name: xgboost, version: "2", autoSelect: true, priority: 1}
  protocolVersions: [v1, v2]
  containers:
  - name: kserve-container
    image: docker.io/kserve/xgbserver:v0.20.0
    args: ["--model_name={{.Name}}", --model_dir=/mnt/models, --http_port=8080, --nthread=1]
    resources:
      requests: {cpu: 100m, memory: 512Mi}
      limits: {cpu: "2", memory: 2Gi}
    securityContext:
      runAsNonRoot: true
      allowPrivilegeEscalation: false
      capabilities: {drop: [ALL]}
      seccompProfile: {type: RuntimeDefault}
---
apiVersion: serving.kserve.io/v1alpha1
kind: ClusterServingRuntime
metadata:
  name: kserve-lgbserver
  annotations:
    serving.kserve.io/server-type: lgbserver
spec:
  annotations: {prometheus.kserve.io/port: "8080", prometheus.kserve.io/path: /metrics}
  supportedModelFormats:
  - {name: lightgbm, version: "4", autoSelect: true, priority: 1}
  protocolVersions: [v1, v2]
  containers:
  - name: kserve-container
    image: docker.io/kserve/lgbserver:v0.20.0
    args: ["--model_name={{.Name}}", --model_dir=/mnt/models, --http_port=8080, --nthread=1]
    resources:
      requests: {cpu: 100m, memory: 512Mi}
      limits: {cpu: "2", memory: 2Gi}
    securityContext:
      runAsNonRoot: true
      allowPrivilegeEscalation: false
      capabilities: {drop: [ALL]}
      seccompProfile: {type: RuntimeDefault}
---
apiVersion: serving.kserve.io/v1alpha1
kind: ClusterServingRuntime
metadata:
  name: kserve-pmmlserver
  annotations:
    serving.kserve.io/server-type: pmmlserver
spec:
  annotations: {prometheus.kserve.io/port: "8080", prometheus.kserve.io/path: /metrics}
  supportedModelFormats:
  - {name: pmml, version: "3", autoSelect: true}
  - {name: pmml, version: "4", autoSelect: true}
  protocolVersions: [v1, v2]
  containers:
  - name: kserve-container
    image: docker.io/kserve/pmmlserver:v0.20.0
    args: ["--model_name={{.Name}}", --model_dir=/mnt/models, --http_port=8080]
    resources:
      requests: {cpu: 100m, memory: 512Mi}
      limits: {cpu: "2", memory: 2Gi}
    securityContext:
      runAsNonRoot: true
      allowPrivilegeEscalation: false
      capabilities: {drop: [ALL]}
      seccompProfile: {type: RuntimeDefault}
---
apiVersion: serving.kserve.io/v1alpha1
kind: ClusterServingRuntime
metadata:
  name: kserve-paddleserver
  annotations:
    serving.kserve.io/server-type: paddleserver
spec:
  annotations: {prometheus.kserve.io/port: "8080", prometheus.kserve.io/path: /metrics}
  supportedModelFormats:
  - {name: paddle, version: "2", autoSelect: true}
  protocolVersions: [v1, v2]
  containers:
  - name: kserve-container
    image: docker.io/kserve/paddleserver:v0.20.0
    args: ["--model_name={{.Name}}", --model_dir=/mnt/models, --http_port=8080]
    resources:
      requests: {cpu: 100m, memory: 512Mi}
      limits: {cpu: "2", memory: 2Gi}
    securityContext:
      runAsNonRoot: true
      allowPrivilegeEscalation: false
      capabilities: {drop: [ALL]}
      seccompProfile: {type: RuntimeDefault}
---
apiVersion: serving.kserve.io/v1alpha1
kind: ClusterServingRuntime
metadata:
  name: kserve-autogluonserver
  annotations:
    serving.kserve.io/server-type: autogluonserver
spec:
  annotations: {prometheus.kserve.io/port: "8080", prometheus.kserve.io/path: /metrics}
  supportedModelFormats:
  - {name: autogluon, version: "1", autoSelect: true}
  protocolVersions: [v1, v2]
  containers:
  - name: kserve-container
    image: docker.io/kserve/autogluonserver:v0.20.0
    args: ["--model_name={{.Name}}", --model_dir=/mnt/models, --http_port=8080]
    resources:
      requests: {cpu: 100m, memory: 512Mi}
      limits: {cpu: "2", memory: 2Gi}
    securityContext:
      runAsNonRoot: true
      allowPrivilegeEscalation: false
      capabilities: {drop: [ALL]}
      seccompProfile: {type: RuntimeDefault}
---
apiVersion: serving.kserve.io/v1alpha1
kind: ClusterServingRuntime
metadata:
  name: kserve-predictiveserver
  annotations:
    serving.kserve.io/server-type: predictiveserver
spec:
  annotations: {prometheus.kserve.io/port: "8080", prometheus.kserve.io/path: /metrics}
  supportedModelFormats:
  - {name: sklearn, version: "1"}
  - {name: xgboost, version: "2"}
  - {name: lightgbm, version: "4"}
  protocolVersions: [v1, v2]
  containers:
  - name: kserve-container
    image: docker.io/kserve/predictiveserver:v0.20.0
    args: ["--model_name={{.Name}}", --model_dir=/mnt/models, --http_port=8080, --nthread=1, "--framework={{.Annotations.modelFormat}}"]
    resources:
      requests: {cpu: 100m, memory: 512Mi}
      limits: {cpu: "2", memory: 2Gi}
    securityContext:
      runAsNonRoot: true
      allowPrivilegeEscalation: false
      capabilities: {drop: [ALL]}
      seccompProfile: {type: RuntimeDefault}
---
apiVersion: serving.kserve.io/v1alpha1
kind: ClusterServingRuntime
metadata:
  name: kserve-mlserver
  annotations:
    serving.kserve.io/server-type: mlserver
spec:
  annotations: {prometheus.kserve.io/port: "8080", prometheus.kserve.io/path: /metrics}
  supportedModelFormats:
  - {name: mlflow, version: "1", autoSelect: true, priority: 1}
  - {name: mlflow, version: "2", autoSelect: true, priority: 1}
  - {name: sklearn, autoSelect: true}
  - {name: sklearn, version: "1", autoSelect: true}
  - {name: xgboost, version: "1", autoSelect: true}
  - {name: xgboost, version: "2", autoSelect: true}
  - {name: lightgbm, version: "3", autoSelect: true}
  - {name: lightgbm, version: "4", autoSelect: true}
  protocolVersions: [v2]
  containers:
  - name: kserve-container
    image: docker.io/seldonio/mlserver:1.7.1
    env:
    - {name: MLSERVER_MODEL_IMPLEMENTATION, value: "{{.Labels.modelClass}}"}
    - {name: MLSERVER_HTTP_PORT, value: "8080"}
    - {name: MLSERVER_GRPC_PORT, value: "9000"}
    resources:
      requests: {cpu: 100m, memory: 512Mi}
      limits: {cpu: "2", memory: 2Gi}
    securityContext:
      runAsNonRoot: true
      allowPrivilegeEscalation: false
      capabilities: {drop: [ALL]}
      seccompProfile: {type: RuntimeDefault}
