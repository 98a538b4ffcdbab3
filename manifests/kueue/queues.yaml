apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: default-flavor
  annotations:
    dais.dev/policy: Seed
---
# Kueue never admits a job that requests a resource with no quota, so the common resources start
# with effectively unlimited quotas, for the admin to lower.
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: ${dais:defaultClusterQueueName}
  annotations:
    dais.dev/policy: Seed
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu, memory, ephemeral-storage, nvidia.com/gpu, amd.com/gpu]
    flavors:
    - name: default-flavor
      resources:
      - {name: cpu, nominalQuota: 1M}
      - {name: memory, nominalQuota: 10Pi}
      - {name: ephemeral-storage, nominalQuota: 100Pi}
      - {name: nvidia.com/gpu, nominalQuota: 1M}
      - {name: amd.com/gpu, nominalQuota: 1M}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: ${dais:defaultLocalQueueName}
  annotations:
    dais.dev/per-project: "true"
spec:
  clusterQueue: ${dais:defaultClusterQueueName}
