kind: MLflow
plural: mlflows
singular: mlflow
description: MLflow, which tracks experiments and registers models.
fullSchema: true
