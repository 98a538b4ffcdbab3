# A request is authorized as the verb of its HTTP method on this resource, which exists only in RBAC; see mlflow-user.
authorization:
  resourceAttributes:
    namespace: ${dais:namespace}
    apiGroup: mlflow.dais.dev
    resource: servers
