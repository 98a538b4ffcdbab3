apiVersion: config.jobset.x-k8s.io/v1alpha1
kind: Configuration
leaderElection:
  leaderElect: true
  resourceName: jobset-controller-manager
internalCertManagement:
  enable: false
