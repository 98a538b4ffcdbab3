# A Spark driver creates its executor pods, and a user with the edit role cannot grant it that permission.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: spark
  annotations:
    dais.dev/per-project: "true"
---
# Upstream's samples use this name.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: spark-operator-spark
  annotations:
    dais.dev/per-project: "true"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: spark-driver
rules:
- apiGroups: [""]
  resources: [configmaps, persistentvolumeclaims, pods, services]
  verbs: [get, list, watch, create, update, patch, delete, deletecollection]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: spark-driver
  annotations:
    dais.dev/per-project: "true"
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: spark-driver}
subjects:
- {kind: ServiceAccount, name: spark} # in the binding's own namespace
- {kind: ServiceAccount, name: spark-operator-spark}
