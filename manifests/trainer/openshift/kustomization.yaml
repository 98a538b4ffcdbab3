apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
# OpenShift assigns the user ID, and rejects a pod that sets its own.
- target: {kind: ClusterTrainingRuntime, name: (jax|torch|xgboost)-distributed}
  patch: |
    - op: remove
      path: /spec/template/spec/replicatedJobs/0/template/spec/template/spec/securityContext/runAsUser
- target: {kind: ClusterTrainingRuntime, name: torchtune-.*}
  patch: |
    - {op: remove, path: /spec/template/spec/replicatedJobs/0/template/spec/template/spec/securityContext/runAsUser}
    - {op: remove, path: /spec/template/spec/replicatedJobs/0/template/spec/template/spec/securityContext/fsGroup}
    - {op: remove, path: /spec/template/spec/replicatedJobs/1/template/spec/template/spec/securityContext/runAsUser}
    - {op: remove, path: /spec/template/spec/replicatedJobs/1/template/spec/template/spec/securityContext/fsGroup}
    - {op: remove, path: /spec/template/spec/replicatedJobs/2/template/spec/template/spec/securityContext/runAsUser}
    - {op: remove, path: /spec/template/spec/replicatedJobs/2/template/spec/template/spec/securityContext/fsGroup}
