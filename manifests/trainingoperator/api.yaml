kind: TrainingOperator
plural: trainingoperators
singular: trainingoperator
description: Kubeflow Training Operator v1, which runs PyTorchJobs, TFJobs and similar jobs.
fullSchema: true
