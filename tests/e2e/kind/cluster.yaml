# hostPath is relative to the repository root. docs/testing.md shows how to start the registry.
apiVersion: kind.x-k8s.io/v1alpha4
kind: Cluster
name: dais
nodes:
- role: control-plane
  image: kindest/node:v1.34.3
  extraMounts:
  - hostPath: tests/e2e/kind/hosts.toml
    containerPath: /etc/containerd/certs.d/localhost_5001_/hosts.toml
    readOnly: true
  kubeadmConfigPatches:
  # OpenShift enables OwnerReferencesPermissionEnforcement, which requires additional RBAC permissions.
  - |
    kind: ClusterConfiguration
    apiServer:
      extraArgs:
        enable-admission-plugins: NodeRestriction,OwnerReferencesPermissionEnforcement
