# Trainer derives the model from the runtime's name, and copies the paths in `command` to the command that the SDK sets.
# fsGroup makes the PersistentVolumeClaim writable for a non-root user.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata:
  name: torchtune-llama3.2-1b
  labels:
    trainer.kubeflow.org/framework: torchtune
spec:
  mlPolicy:
    numNodes: 1
    torch: {}
  template:
    spec:
      volumeClaimPolicies:
      - templates:
        - metadata: {name: initializer}
          spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
      replicatedJobs:
      - name: dataset-initializer
        template:
          metadata:
            labels:
              trainer.kubeflow.org/trainjob-ancestor-step: dataset-initializer
          spec:
            template:
              spec:
                securityContext: {runAsNonRoot: true, runAsUser: 1000, fsGroup: 1000, seccompProfile: {type: RuntimeDefault}}
                containers:
                - name: dataset-initializer
                  image: ghcr.io/kubeflow/trainer/dataset-initializer:v2.4.0
                  securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                  env:
                  - {name: HOME, value: /tmp}
                  - {name: USER, value: trainer}
                  - {name: STORAGE_URI, value: "hf://tatsu-lab/alpaca"}
                  volumeMounts:
                  - {name: initializer, mountPath: /workspace}
      - name: model-initializer
        template:
          metadata:
            labels:
              trainer.kubeflow.org/trainjob-ancestor-step: model-initializer
          spec:
            template:
              spec:
                securityContext: {runAsNonRoot: true, runAsUser: 1000, fsGroup: 1000, seccompProfile: {type: RuntimeDefault}}
                containers:
                - name: model-initializer
                  image: ghcr.io/kubeflow/trainer/model-initializer:v2.4.0
                  securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                  env:
                  - {name: HOME, value: /tmp}
                  - {name: USER, value: trainer}
                  - {name: STORAGE_URI, value: "hf://meta-llama/Llama-3.2-1B-Instruct"}
                  volumeMounts:
                  - {name: initializer, mountPath: /workspace}
      - name: node
        dependsOn: [{name: dataset-initializer, status: Complete}, {name: model-initializer, status: Complete}]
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
                  image: ghcr.io/kubeflow/trainer/torchtune-trainer:v2.4.0
                  securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                  command:
                  - tune
                  - run
                  - --rdzv_endpoint=localhost:29500
                  - full_finetune_distributed
                  - --config
                  - llama3_2/1B_full
                  - checkpointer.checkpoint_dir=/workspace/model
                  - tokenizer.path=/workspace/model/original/tokenizer.model
                  - dataset=torchtune.datasets.instruct_dataset
                  - dataset.source=parquet
                  - dataset.data_dir=/workspace/dataset/data
                  - output_dir=/workspace/output
                  env:
                  - {name: HOME, value: /tmp}
                  - {name: USER, value: trainer}
                  resources: {limits: {nvidia.com/gpu: 2}}
                  volumeMounts:
                  - {name: initializer, mountPath: /workspace}
                  - {name: shared-memory, mountPath: /dev/shm}
                volumes:
                - {name: shared-memory, emptyDir: {medium: Memory}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata:
  name: torchtune-llama3.2-3b
  labels:
    trainer.kubeflow.org/framework: torchtune
spec:
  mlPolicy:
    numNodes: 1
    torch: {}
  template:
    spec:
      volumeClaimPolicies:
      - templates:
        - metadata: {name: initializer}
          spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
      replicatedJobs:
      - name: dataset-initializer
        template:
          metadata:
            labels:
              trainer.kubeflow.org/trainjob-ancestor-step: dataset-initializer
          spec:
            template:
              spec:
                securityContext: {runAsNonRoot: true, runAsUser: 1000, fsGroup: 1000, seccompProfile: {type: RuntimeDefault}}
                containers:
                - name: dataset-initializer
                  image: ghcr.io/kubeflow/trainer/dataset-initializer:v2.4.0
                  securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                  env:
                  - {name: HOME, value: /tmp}
                  - {name: USER, value: trainer}
                  - {name: STORAGE_URI, value: "hf://tatsu-lab/alpaca"}
                  volumeMounts:
                  - {name: initializer, mountPath: /workspace}
      - name: model-initializer
        template:
          metadata:
            labels:
              trainer.kubeflow.org/trainjob-ancestor-step: model-initializer
          spec:
            template:
              spec:
                securityContext: {runAsNonRoot: true, runAsUser: 1000, fsGroup: 1000, seccompProfile: {type: RuntimeDefault}}
                containers:
                - name: model-initializer
                  image: ghcr.io/kubeflow/trainer/model-initializer:v2.4.0
                  securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                  env:
                  - {name: HOME, value: /tmp}
                  - {name: USER, value: trainer}
                  - {name: STORAGE_URI, value: "hf://meta-llama/Llama-3.2-3B-Instruct"}
                  volumeMounts:
                  - {name: initializer, mountPath: /workspace}
      - name: node
        dependsOn: [{name: dataset-initializer, status: Complete}, {name: model-initializer, status: Complete}]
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
                  image: ghcr.io/kubeflow/trainer/torchtune-trainer:v2.4.0
                  securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                  command:
                  - tune
                  - run
                  - --rdzv_endpoint=localhost:29500
                  - full_finetune_distributed
                  - --config
                  - llama3_2/3B_full
                  - checkpointer.checkpoint_dir=/workspace/model
                  - tokenizer.path=/workspace/model/original/tokenizer.model
                  - dataset=torchtune.datasets.instruct_dataset
                  - dataset.source=parquet
                  - dataset.data_dir=/workspace/dataset/data
                  - output_dir=/workspace/output
                  env:
                  - {name: HOME, value: /tmp}
                  - {name: USER, value: trainer}
                  resources: {limits: {nvidia.com/gpu: 2}}
                  volumeMounts:
                  - {name: initializer, mountPath: /workspace}
                  - {name: shared-memory, mountPath: /dev/shm}
                volumes:
                - {name: shared-memory, emptyDir: {medium: Memory}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata:
  name: torchtune-qwen2.5-1.5b
  labels:
    trainer.kubeflow.org/framework: torchtune
spec:
  mlPolicy:
    numNodes: 1
    torch: {}
  template:
    spec:
      volumeClaimPolicies:
      - templates:
        - metadata: {name: initializer}
          spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
      replicatedJobs:
      - name: dataset-initializer
        template:
          metadata:
            labels:
              trainer.kubeflow.org/trainjob-ancestor-step: dataset-initializer
          spec:
            template:
              spec:
                securityContext: {runAsNonRoot: true, runAsUser: 1000, fsGroup: 1000, seccompProfile: {type: RuntimeDefault}}
                containers:
                - name: dataset-initializer
                  image: ghcr.io/kubeflow/trainer/dataset-initializer:v2.4.0
                  securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                  env:
                  - {name: HOME, value: /tmp}
                  - {name: USER, value: trainer}
                  - {name: STORAGE_URI, value: "hf://tatsu-lab/alpaca"}
                  volumeMounts:
                  - {name: initializer, mountPath: /workspace}
      - name: model-initializer
        template:
          metadata:
            labels:
              trainer.kubeflow.org/trainjob-ancestor-step: model-initializer
          spec:
            template:
              spec:
                securityContext: {runAsNonRoot: true, runAsUser: 1000, fsGroup: 1000, seccompProfile: {type: RuntimeDefault}}
                containers:
                - name: model-initializer
                  image: ghcr.io/kubeflow/trainer/model-initializer:v2.4.0
                  securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                  env:
                  - {name: HOME, value: /tmp}
                  - {name: USER, value: trainer}
                  - {name: STORAGE_URI, value: "hf://Qwen/Qwen2.5-1.5B-Instruct"}
                  volumeMounts:
                  - {name: initializer, mountPath: /workspace}
      - name: node
        dependsOn: [{name: dataset-initializer, status: Complete}, {name: model-initializer, status: Complete}]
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
                  image: ghcr.io/kubeflow/trainer/torchtune-trainer:v2.4.0
                  securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                  command:
                  - tune
                  - run
                  - --rdzv_endpoint=localhost:29500
                  - full_finetune_distributed
                  - --config
                  - qwen2_5/1.5B_full
                  - checkpointer.checkpoint_dir=/workspace/model
                  - tokenizer.path=/workspace/model/vocab.json
                  - tokenizer.merges_file=/workspace/model/merges.txt
                  - dataset=torchtune.datasets.instruct_dataset
                  - dataset.source=parquet
                  - dataset.data_dir=/workspace/dataset/data
                  - output_dir=/workspace/output
                  env:
                  - {name: HOME, value: /tmp}
                  - {name: USER, value: trainer}
                  resources: {limits: {nvidia.com/gpu: 2}}
                  volumeMounts:
                  - {name: initializer, mountPath: /workspace}
                  - {name: shared-memory, mountPath: /dev/shm}
                volumes:
                - {name: shared-memory, emptyDir: {medium: Memory}}
