apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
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
            - {name: ENABLE_CULLING, value: "true"}
            - {name: CULL_IDLE_TIME, value: "${dais:idleTimeoutMinutes}"}
