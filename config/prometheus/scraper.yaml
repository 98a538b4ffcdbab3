# The ServiceAccount that Prometheus scrapes with. It can only read metrics.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: dais-scraper
---
apiVersion: v1
kind: Secret
metadata:
  name: dais-scraper
  annotations:
    kubernetes.io/service-account.name: dais-scraper
type: kubernetes.io/service-account-token
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: dais-scraper
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: dais-metrics-reader
subjects:
- kind: ServiceAccount
  name: dais-scraper
