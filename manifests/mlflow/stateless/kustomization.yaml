apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
# With an external database and artifact store, no PersistentVolumeClaim is needed.
patches:
- target: {kind: PersistentVolumeClaim}
  patch: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: mlflow
    $patch: delete
- patch: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: mlflow
    spec:
      template:
        spec:
          initContainers:
          - name: prepare
            volumeMounts:
            - {mountPath: /data, $patch: delete}
          containers:
          - name: server
            volumeMounts:
            - {mountPath: /data, $patch: delete}
          volumes:
          - {name: data, $patch: delete}
