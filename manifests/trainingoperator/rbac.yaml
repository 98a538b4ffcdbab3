apiVersion: v1
kind: ServiceAccount
metadata:
  name: training-operator
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: training-operator
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: training-operator}
subjects:
- kind: ServiceAccount
  name: training-operator
  namespace: ${dais:namespace}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: training-operator-leader-election
rules:
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [create]
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  resourceNames: [training-operator]
  verbs: [get, update]
- apiGroups: [""]
  resources: [events]
  verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: training-operator-leader-election
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: training-operator-leader-election}
subjects:
- kind: ServiceAccount
  name: training-operator
  namespace: ${dais:namespace}
---
# The controller generates its own certificate, and lists the namespace's Secrets to find it.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: training-operator-certificate
rules:
- apiGroups: [""]
  resources: [secrets]
  verbs: [list, watch]
- apiGroups: [""]
  resources: [secrets]
  resourceNames: [training-operator-webhook]
  verbs: [update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: training-operator-certificate
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: training-operator-certificate}
subjects:
- kind: ServiceAccount
  name: training-operator
  namespace: ${dais:namespace}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: training-operator-certificate
rules:
- apiGroups: [admissionregistration.k8s.io]
  resources: [validatingwebhookconfigurations]
  verbs: [list, watch]
- apiGroups: [admissionregistration.k8s.io]
  resources: [validatingwebhookconfigurations]
  resourceNames: [validator.training-operator.kubeflow.org]
  verbs: [update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: training-operator-certificate
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: training-operator-certificate}
subjects:
- kind: ServiceAccount
  name: training-operator
  namespace: ${dais:namespace}
