apiVersion: v1
kind: ServiceAccount
metadata:
  name: notebook-controller
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: notebook-controller
rules:
- apiGroups: [kubeflow.org]
  resources: [notebooks]
  verbs: [get, list, watch, update]
- apiGroups: [kubeflow.org]
  resources: [notebooks/status, notebooks/finalizers]
  verbs: [update]
- apiGroups: [apps]
  resources: [statefulsets]
  verbs: [get, list, watch, create, update]
- apiGroups: [""]
  resources: [services]
  verbs: [get, list, watch, create, update]
- apiGroups: [""]
  resources: [pods]
  verbs: [get, list, watch]
# The controller re-emits a pod's Events on its Notebook.
- apiGroups: [""]
  resources: [events]
  verbs: [get, list, watch, create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: notebook-controller
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: notebook-controller
subjects:
- kind: ServiceAccount
  name: notebook-controller
  namespace: ${dais:namespace}
---
# This release stores its leader-election lock in both a ConfigMap and a Lease.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: notebook-controller-leader-election
rules:
- apiGroups: [""]
  resources: [configmaps]
  verbs: [create]
- apiGroups: [""]
  resources: [configmaps]
  resourceNames: [kubeflow-notebook-controller]
  verbs: [get, update]
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [create]
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  resourceNames: [kubeflow-notebook-controller]
  verbs: [get, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: notebook-controller-leader-election
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: notebook-controller-leader-election
subjects:
- kind: ServiceAccount
  name: notebook-controller
  namespace: ${dais:namespace}
