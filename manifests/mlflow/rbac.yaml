apiVersion: v1
kind: ServiceAccount
metadata:
  name: mlflow
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: mlflow-proxy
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
  name: mlflow-proxy
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: mlflow-proxy
subjects:
- kind: ServiceAccount
  name: mlflow
  namespace: ${dais:namespace}
---
# Grants access to MLflow. It is not aggregated into other roles, because all projects share one server.
# There is no read-only role: MLflow searches with POST, so the HTTP method does not distinguish reads from writes.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: mlflow-user
rules:
- apiGroups: [mlflow.dais.dev]
  resources: [servers]
  verbs: [get, create, update, patch, delete]
