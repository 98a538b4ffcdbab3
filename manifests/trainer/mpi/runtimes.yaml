# The launcher starts the other ranks over SSH. The images install their packages and sshd's configuration in the private home
# directory of mpiuser, so these pods require its UID 1000, which OpenShift rejects. fsGroup makes the mounted SSH key readable.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata:
  name: deepspeed-distributed
  labels:
    trainer.kubeflow.org/framework: deepspeed
spec:
  mlPolicy:
    numNodes: 1
    mpi: {mpiImplementation: OpenMPI, numProcPerNode: 1, runLauncherAsNode: true, sshAuthMountPath: /home/mpiuser/.ssh}
  template:
    spec:
      network: {publishNotReadyAddresses: true}
      successPolicy: {operator: All, targetReplicatedJobs: [launcher]}
      replicatedJobs:
      - name: node
        template:
          spec:
            template:
              spec:
                securityContext: {runAsNonRoot: true, runAsUser: 1000, fsGroup: 1000, seccompProfile: {type: RuntimeDefault}}
                containers:
                - name: node
                  image: ghcr.io/kubeflow/trainer/deepspeed-runtime:v2.4.0
                  securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                  command: [/usr/sbin/sshd]
                  args: [-D, -e, -f, /home/mpiuser/.sshd_config]
                  readinessProbe: {tcpSocket: {port: 2222}, periodSeconds: 5}
                  volumeMounts:
                  - {name: shared-memory, mountPath: /dev/shm}
                volumes:
                - {name: shared-memory, emptyDir: {medium: Memory}}
      - name: launcher
        dependsOn: [{name: node, status: Ready}]
        template:
          metadata:
            labels:
              trainer.kubeflow.org/trainjob-ancestor-step: trainer
          spec:
            template:
              spec:
                securityContext: {runAsNonRoot: true, runAsUser: 1000, fsGroup: 1000, seccompProfile: {type: RuntimeDefault}}
                containers:
                - name: node
                  image: ghcr.io/kubeflow/trainer/deepspeed-runtime:v2.4.0
                  securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                  volumeMounts:
                  - {name: shared-memory, mountPath: /dev/shm}
                volumes:
                - {name: shared-memory, emptyDir: {medium: Memory}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata:
  name: mlx-distributed
  labels:
    trainer.kubeflow.org/framework: mlx
spec:
  mlPolicy:
    numNodes: 1
    mpi: {mpiImplementation: OpenMPI, numProcPerNode: 1, runLauncherAsNode: true, sshAuthMountPath: /home/mpiuser/.ssh}
  template:
    spec:
      network: {publishNotReadyAddresses: true}
      successPolicy: {operator: All, targetReplicatedJobs: [launcher]}
      replicatedJobs:
      - name: node
        template:
          spec:
            template:
              spec:
                securityContext: {runAsNonRoot: true, runAsUser: 1000, fsGroup: 1000, seccompProfile: {type: RuntimeDefault}}
                containers:
                - name: node
                  image: ghcr.io/kubeflow/trainer/mlx-runtime:v2.4.0
                  securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                  command: [/usr/sbin/sshd]
                  args: [-D, -e, -f, /home/mpiuser/.sshd_config]
                  readinessProbe: {tcpSocket: {port: 2222}, periodSeconds: 5}
                  volumeMounts:
                  - {name: shared-memory, mountPath: /dev/shm}
                volumes:
                - {name: shared-memory, emptyDir: {medium: Memory}}
      - name: launcher
        dependsOn: [{name: node, status: Ready}]
        template:
          metadata:
            labels:
              trainer.kubeflow.org/trainjob-ancestor-step: trainer
          spec:
            template:
              spec:
                securityContext: {runAsNonRoot: true, runAsUser: 1000, fsGroup: 1000, seccompProfile: {type: RuntimeDefault}}
                containers:
                - name: node
                  image: ghcr.io/kubeflow/trainer/mlx-runtime:v2.4.0
                  securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                  volumeMounts:
                  - {name: shared-memory, mountPath: /dev/shm}
                volumes:
                - {name: shared-memory, emptyDir: {medium: Memory}}
