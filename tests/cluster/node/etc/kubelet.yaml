apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
authentication:
  x509:
    clientCAFile: /run/node/pki/ca.crt
clusterDNS: [10.88.0.1]
clusterDomain: cluster.local
resolvConf: ""
volumePluginDir: /run/flex
cgroupDriver: cgroupfs
failCgroupV1: false
failSwapOn: false

# The defaults require privileges that root in a sandbox may lack.
oomScoreAdj: 0
maxOpenFiles: 4096

# The disk is shared with the host, and may be nearly full.
imageGCHighThresholdPercent: 100
evictionHard:
  memory.available: 100Mi
  nodefs.available: 200Mi
  imagefs.available: 200Mi

# These settings reduce test duration on a host with few CPUs.
cpuCFSQuota: false
serializeImagePulls: false
registryPullQPS: 0
syncFrequency: 10s
