apiVersion: datasciencecluster.opendatahub.io/v3
kind: DataScienceCluster
metadata:
  name: default-dsc
spec:
  components:
    aiHub: {managementState: Managed, instancesNamespace: research-models}
    aigateway:
      managementState: Managed
      batchGateway: {managementState: Removed}
    dashboard:
      standard: {managementState: Managed}
      maasPortal: {managementState: Removed}
    data:
      dataRegistry: {managementState: Removed}
      featureStore: {managementState: Removed}
    databaseservice: {managementState: Removed}
    kserve:
      managementState: Managed
      rawDeploymentServiceConfig: Headless
      modelCache: {managementState: Managed, cacheSize: 10Gi}
    kueue: {managementState: Removed, defaultLocalQueueName: research}
    ogx: {managementState: Managed}
    sparkoperator: {managementState: Managed}
    workbenches:
      managementState: Managed
      workbenchesV2: {managementState: Managed}
