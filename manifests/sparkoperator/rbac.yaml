apiVersion: v1
kind: ServiceAccount
metadata:
  name: spark-operator-controller
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: spark-operator-controller
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: spark-operator-controller}
subjects:
- kind: ServiceAccount
  name: spark-operator-controller
  namespace: ${dais:namespace}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: spark-operator-leader-election
rules:
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [create]
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  resourceNames: [spark-operator-controller]
  verbs: [get, update]
- apiGroups: [""]
  resources: [events]
  verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: spark-operator-leader-election
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: spark-operator-leader-election}
subjects:
- kind: ServiceAccount
  name: spark-operator-controller
  namespace: ${dais:namespace}
---
# spark-submit creates a driver's volume that has claimName=OnDemand, by server-side apply.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: spark-operator-driver-volumes
rules:
- apiGroups: [""]
  resources: [persistentvolumeclaims]
  verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: spark-operator-driver-volumes
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: spark-operator-driver-volumes}
subjects:
- kind: ServiceAccount
  name: spark-operator-controller
  namespace: ${dais:namespace}
