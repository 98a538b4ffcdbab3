apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: workbenches-view
  labels:
    rbac.authorization.k8s.io/aggregate-to-view: "true"
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
rules:
- apiGroups: [kubeflow.org]
  resources: [notebooks, notebooks/status]
  verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: workbenches-edit
  labels:
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
rules:
- apiGroups: [kubeflow.org]
  resources: [notebooks]
  verbs: [get, list, watch, create, update, patch, delete, deletecollection]
