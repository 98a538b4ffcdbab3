apiVersion: v1
kind: ServiceAccount
metadata:
  name: kserve-controller-manager
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: kserve-controller-manager
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kserve-controller-manager}
subjects:
- kind: ServiceAccount
  name: kserve-controller-manager
  namespace: ${dais:namespace}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: kserve-leader-election
rules:
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [create]
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  resourceNames: [kserve-controller-manager-leader-lock]
  verbs: [get, update]
- apiGroups: [""]
  resources: [events]
  verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: kserve-leader-election
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: kserve-leader-election}
subjects:
- kind: ServiceAccount
  name: kserve-controller-manager
  namespace: ${dais:namespace}
