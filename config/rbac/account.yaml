apiVersion: v1
kind: ServiceAccount
metadata:
  name: dais
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: dais
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: dais
subjects:
- kind: ServiceAccount
  name: dais
