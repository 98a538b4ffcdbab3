apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: dais-leader-election
rules:
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [create, get, update]
- apiGroups: [""]
  resources: [events]
  verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: dais-leader-election
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: dais-leader-election
subjects:
- kind: ServiceAccount
  name: dais
