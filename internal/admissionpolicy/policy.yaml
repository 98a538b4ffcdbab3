# The specs include the API server's defaults, so that they equal the stored ones and a restart writes nothing.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: dais-custom-resources
  labels:
    app.kubernetes.io/name: dais
spec:
  failurePolicy: Fail
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
    - apiGroups: [platform.dais.dev]
      apiVersions: ["*"]
      operations: [CREATE, UPDATE, DELETE]
      resources: [datascienceclusters, datascienceclusters/status]
      scope: "*"
    - apiGroups: [components.dais.dev]
      apiVersions: ["*"]
      operations: [CREATE, UPDATE, DELETE]
      resources: ["*/*"]
      scope: "*"
  validations:
  # OLM adds the resources to the roles edit and admin, the latter with every verb, but never their subresources. The operator,
  # the garbage collector and cluster-admin can update the finalizers subresource. Whoever can escalate can become cluster-admin.
  - expression: >-
      authorizer.requestResource.subresource('finalizers').check('update').allowed() ||
      authorizer.group('rbac.authorization.k8s.io').resource('clusterroles').check('escalate').allowed()
    reason: Forbidden
    messageExpression: >-
      'writing this object is equivalent to cluster-admin, so it also requires the verb update on ' +
      request.resource.resource + '/finalizers in the API group ' + request.resource.group
  # A foreground deletion makes the garbage collector delete a component's objects at once, regardless of finalizers.
  # The garbage collector retries the rejected request, while the operator removes the component and deletes this object.
  - expression: >-
      request.operation != 'DELETE' || request.resource.group != 'components.dais.dev' ||
      !has(request.options.propagationPolicy) || request.options.propagationPolicy != 'Foreground' ||
      !has(oldObject.metadata.finalizers) ||
      !oldObject.metadata.finalizers.exists(name, name in ['dais.dev/ordered-removal', 'dais.dev/uninstall'])
    reason: Forbidden
    message: >-
      a foreground deletion would skip the check that the component is unused; the operator deletes this object after it has
      removed the component
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: dais-custom-resources
  labels:
    app.kubernetes.io/name: dais
spec:
  policyName: dais-custom-resources
  validationActions: [Deny]
