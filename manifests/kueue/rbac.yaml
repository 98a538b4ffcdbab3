apiVersion: v1
kind: ServiceAccount
metadata:
  name: kueue-controller-manager
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: kueue-controller-manager
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kueue-controller-manager}
subjects:
- kind: ServiceAccount
  name: kueue-controller-manager
  namespace: ${dais:namespace}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: kueue-leader-election
rules:
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [create]
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  resourceNames: [kueue-controller-manager]
  verbs: [get, update]
- apiGroups: [""]
  resources: [events]
  verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: kueue-leader-election
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: kueue-leader-election}
subjects:
- kind: ServiceAccount
  name: kueue-controller-manager
  namespace: ${dais:namespace}
---
# The metrics endpoint authenticates and authorizes its clients.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kueue-metrics-auth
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
  name: kueue-metrics-auth
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kueue-metrics-auth}
subjects:
- kind: ServiceAccount
  name: kueue-controller-manager
  namespace: ${dais:namespace}
---
# Before Kueue queues a RayCluster, it reads the RayService that owns it.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kueue-owner-reader
rules:
- apiGroups: [ray.io]
  resources: [rayservices]
  verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: kueue-owner-reader
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kueue-owner-reader}
subjects:
- kind: ServiceAccount
  name: kueue-controller-manager
  namespace: ${dais:namespace}
