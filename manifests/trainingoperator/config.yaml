apiVersion: v1
kind: ConfigMap
metadata:
  name: training-operator-config
data:
  # By default each PyTorch worker gets an init container that waits for the master's DNS name. It runs
  # as root, which Pod Security "restricted" rejects, and torch.distributed retries the lookup itself.
  pytorch-init-containers.yaml: "[]"
