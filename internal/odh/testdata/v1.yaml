apiVersion: datasciencecluster.opendatahub.io/v1
kind: DataScienceCluster
metadata:
  name: research
  namespace: opendatahub
  labels: {team: research}
spec:
  components:
    codeflare: {managementState: Managed}
    dashboard: {managementState: Removed}
    trustyai: {}
    kueue:
    ray:
      managementState: Managed
      devFlags:
        manifests: [{uri: https://example.com/ray.tar.gz}]
    kserve:
      managementState: Managed
      devFlags: {}
      rawDeploymentServiceConfig: Headed
      serving: {managementState: Managed, name: knative-serving}
    workbenches:
      workbenchNamespace: notebooks
