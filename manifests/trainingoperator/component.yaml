# `make generate` sets this version, and upstream's image tags in every file, from the module version pinned under tools/.
version: v1.9.4
images:
- ghcr.io/kubeflow/training-v1/kubectl-delivery:v1-93c5489
variants:
- path: openshift
  when:
  - api: securitycontextconstraints.security.openshift.io
