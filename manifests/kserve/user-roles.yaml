apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kserve-view
  labels:
    rbac.authorization.k8s.io/aggregate-to-view: "true"
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
rules:
- apiGroups: [serving.kserve.io]
  resources: [inferencegraphs, inferenceservices, servingruntimes, trainedmodels]
  verbs: [get, list, watch]
- apiGroups: [serving.kserve.io]
  resources: [inferencegraphs/status, inferenceservices/status, servingruntimes/status, trainedmodels/status]
  verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kserve-edit
  labels:
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
rules:
- apiGroups: [serving.kserve.io]
  resources: [inferencegraphs, inferenceservices, servingruntimes, trainedmodels]
  verbs: [create, update, patch, delete, deletecollection]
---
# A RoleBinding cannot grant access to a cluster-scoped kind, and users need to list the supported model formats.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kserve-runtimes
  labels:
    rbac.authorization.k8s.io/aggregate-to-view: "true"
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
rules:
- apiGroups: [serving.kserve.io]
  resources: [clusterservingruntimes]
  verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: kserve-runtimes
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kserve-runtimes}
subjects:
- {apiGroup: rbac.authorization.k8s.io, kind: Group, name: "system:serviceaccounts"}
---
# GKE can forbid a binding to this group, which there includes every Google account.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: kserve-runtimes-users
  annotations:
    dais.dev/optional: users outside a ServiceAccount cannot list the runtimes; bind their group to the ClusterRole kserve-runtimes
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kserve-runtimes}
subjects:
- {apiGroup: rbac.authorization.k8s.io, kind: Group, name: "system:authenticated"}
