apiVersion: v1
kind: ServiceAccount
metadata:
  name: spark-operator-webhook
---
# The pod webhook looks up the application that a pod belongs to.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: spark-operator-webhook
rules:
- apiGroups: [sparkoperator.k8s.io]
  resources: [sparkapplications]
  verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: spark-operator-webhook
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: spark-operator-webhook}
subjects:
- kind: ServiceAccount
  name: spark-operator-webhook
  namespace: ${dais:namespace}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: spark-operator-webhook
rules:
- apiGroups: [""]
  resources: [secrets]
  resourceNames: [spark-operator-webhook]
  verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: spark-operator-webhook
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: spark-operator-webhook}
subjects:
- kind: ServiceAccount
  name: spark-operator-webhook
  namespace: ${dais:namespace}
