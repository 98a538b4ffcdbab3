# Bind this role to the ServiceAccount that scrapes the operator's metrics.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: dais-metrics-reader
rules:
- nonResourceURLs: [/metrics]
  verbs: [get]
