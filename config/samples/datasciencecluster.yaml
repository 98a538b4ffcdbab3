apiVersion: platform.dais.dev/v1
kind: DataScienceCluster
metadata:
  name: default-dsc
spec:
  components:
    jobset:
      managementState: Managed
    kserve:
      managementState: Managed
    kueue:
      managementState: Managed
    ray:
      managementState: Managed
    sparkoperator:
      managementState: Managed
    trainer:
      managementState: Managed
    trainingoperator:
      managementState: Managed
