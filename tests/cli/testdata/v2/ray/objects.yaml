# Differences from v1: a ConfigMap value, a Secret value and a selector change; a ConfigMap and the PersistentVolumeClaim are
# removed; a ServiceAccount is added.
apiVersion: v1
kind: ServiceAccount
metadata: {name: added}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {level: high}
---
apiVersion: v1
kind: Secret
metadata: {name: token}
stringData: {token: second-secret-value, constant: constant-secret-value}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: controller}
spec:
  replicas: 1
  selector: {matchLabels: {app: controller}}
  template:
    metadata: {labels: {app: controller}}
    spec:
      containers:
      - name: manager
        image: example.com/controller:v1
        envFrom: [{configMapRef: {name: settings}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: helper}
spec:
  selector: {matchLabels: {app: helper, tier: back}}
  template:
    metadata: {labels: {app: helper, tier: back}}
    spec:
      containers: [{name: helper, image: example.com/helper:v1}]
