apiVersion: v1
kind: ServiceAccount
metadata:
  name: kubeflow-trainer-controller-manager
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: kubeflow-trainer-controller-manager
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kubeflow-trainer-controller-manager}
subjects:
- kind: ServiceAccount
  name: kubeflow-trainer-controller-manager
  namespace: ${dais:namespace}
