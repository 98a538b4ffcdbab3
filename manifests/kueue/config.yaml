apiVersion: config.kueue.x-k8s.io/v1beta2
kind: Configuration
namespace: ${dais:namespace}
leaderElection:
  leaderElect: true
  resourceName: kueue-controller-manager
internalCertManagement:
  enable: false
controller:
  groupKindConcurrency: {Job.batch: 5, Pod: 5, Workload.kueue.x-k8s.io: 5}
clientConnection:
  qps: 50
  burst: 100
featureGates:
  # This feature registers APIServices, which break cluster-wide discovery whenever Kueue is down.
  VisibilityOnDemand: false
  # This feature reads every Secret in the applications namespace.
  MultiKueue: false
integrations:
  # Kueue waits for an API that is not served yet, so components can be enabled in any order.
  frameworks:
  - batch/job
  - deployment
  - jobset.x-k8s.io/jobset
  - kubeflow.org/jaxjob
  - kubeflow.org/paddlejob
  - kubeflow.org/pytorchjob
  - kubeflow.org/tfjob
  - kubeflow.org/xgboostjob
  - pod
  - ray.io/raycluster
  - ray.io/rayjob
  # ray.io/rayservice is omitted because KubeRay does not propagate its resumption. Its RayCluster is queued instead.
  - statefulset
  - trainer.kubeflow.org/trainjob
