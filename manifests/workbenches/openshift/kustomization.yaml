apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
# The controller would set fsGroup 100 on notebooks, which is outside the range that OpenShift allows.
patches:
- patch: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: notebook-controller
    spec:
      template:
        spec:
          containers:
          - name: manager
            env:
            - {name: ADD_FSGROUP, value: "false"}
