apiVersion: v1
kind: ServiceAccount
metadata:
  name: jobset-controller-manager
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: jobset-controller-manager
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: jobset-controller-manager}
subjects:
- kind: ServiceAccount
  name: jobset-controller-manager
  namespace: ${dais:namespace}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: jobset-leader-election
rules:
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [create]
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  resourceNames: [jobset-controller-manager]
  verbs: [get, update]
- apiGroups: [""]
  resources: [events]
  verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: jobset-leader-election
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: jobset-leader-election}
subjects:
- kind: ServiceAccount
  name: jobset-controller-manager
  namespace: ${dais:namespace}
---
# The metrics endpoint authenticates and authorizes its clients.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: jobset-metrics-auth
rules:
- apiGroups: [authentication.k8s.io]
  resources: [tokenreviews]
  verbs: [create]
- apiGroups: [authorization.k8s.io]
  resources: [subjectaccessreviews]
  verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: jobset-metrics-auth
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: jobset-metrics-auth}
subjects:
- kind: ServiceAccount
  name: jobset-controller-manager
  namespace: ${dais:namespace}
