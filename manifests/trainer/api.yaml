kind: Trainer
plural: trainers
singular: trainer
description: Kubeflow Trainer, which runs TrainJobs.
fullSchema: true
