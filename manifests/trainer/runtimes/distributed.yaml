# torch-distributed is the Kubeflow SDK's default runtime name. Trainer identifies the job and its container by the name "node".
# The images' default user is root. The SDK writes its script to the working directory, pip installs under HOME, and torch looks
# up the user name, which fails for a UID with no passwd entry. Data loaders and NCCL need more than the default 64 MiB of /dev/shm.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata:
  name: torch-distributed
  labels:
    trainer.kubeflow.org/framework: torch
spec:
  mlPolicy:
    numNodes: 1
    torch: {}
  template:
    spec:
      replicatedJobs:
      - name: node
        template:
          metadata:
            labels:
              trainer.kubeflow.org/trainjob-ancestor-step: trainer
          spec:
            template:
              spec:
                securityContext: {runAsNonRoot: true, runAsUser: 1000, seccompProfile: {type: RuntimeDefault}}
                containers:
                - name: node
                  image: docker.io/pytorch/pytorch:2.15.0-cuda13.4-cudnn9-runtime
                  securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                  workingDir: /home/trainer
                  env:
                  - {name: HOME, value: /home/trainer}
                  - {name: USER, value: trainer}
                  volumeMounts:
                  - {name: home, mountPath: /home/trainer}
                  - {name: shared-memory, mountPath: /dev/shm}
                volumes:
                - {name: home, emptyDir: {}}
                - {name: shared-memory, emptyDir: {medium: Memory}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata:
  name: jax-distributed
  labels:
    trainer.kubeflow.org/framework: jax
spec:
  mlPolicy:
    numNodes: 1
    jax: {}
  template:
    spec:
      replicatedJobs:
      - name: node
        template:
          metadata:
            labels:
              trainer.kubeflow.org/trainjob-ancestor-step: trainer
          spec:
            template:
              spec:
                securityContext: {runAsNonRoot: true, runAsUser: 1000, seccompProfile: {type: RuntimeDefault}}
                containers:
                - name: node
                  image: nvcr.io/nvidia/jax:25.10-py3
                  securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                  workingDir: /home/trainer
                  env:
                  - {name: HOME, value: /home/trainer}
                  - {name: USER, value: trainer}
                  volumeMounts:
                  - {name: home, mountPath: /home/trainer}
                  - {name: shared-memory, mountPath: /dev/shm}
                volumes:
                - {name: home, emptyDir: {}}
                - {name: shared-memory, emptyDir: {medium: Memory}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata:
  name: xgboost-distributed
  labels:
    trainer.kubeflow.org/framework: xgboost
spec:
  mlPolicy:
    numNodes: 1
    xgboost: {}
  template:
    spec:
      replicatedJobs:
      - name: node
        template:
          metadata:
            labels:
              trainer.kubeflow.org/trainjob-ancestor-step: trainer
          spec:
            template:
              spec:
                securityContext: {runAsNonRoot: true, runAsUser: 1000, seccompProfile: {type: RuntimeDefault}}
                containers:
                - name: node
                  image: ghcr.io/kubeflow/trainer/xgboost-runtime:v2.4.0
                  securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                  workingDir: /home/trainer
                  env:
                  - {name: HOME, value: /home/trainer}
                  - {name: USER, value: trainer}
                  volumeMounts:
                  - {name: home, mountPath: /home/trainer}
                  - {name: shared-memory, mountPath: /dev/shm}
                volumes:
                - {name: home, emptyDir: {}}
                - {name: shared-memory, emptyDir: {medium: Memory}}
