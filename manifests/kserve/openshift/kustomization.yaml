apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
# OpenShift assigns the user ID, and rejects a pod that sets its own.
- target: {kind: ClusterServingRuntime, name: "kserve-(tensorflow-serving|tritonserver|vllmserver).*"}
  patch: |
    - op: remove
      path: /spec/containers/0/securityContext/runAsUser
- patch: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: inferenceservice-config
    data:
      storageInitializer: |
        {
          "image": "docker.io/kserve/storage-initializer:v0.20.0",
          "cpuRequest": "100m", "cpuLimit": "1", "memoryRequest": "100Mi", "memoryLimit": "1Gi",
          "caBundleConfigMapName": "${dais:caBundle.configMapName}", "caBundleVolumeMountPath": "/etc/ssl/custom-certs",
          "enableModelcar": true
        }
