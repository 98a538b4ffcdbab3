kind: SparkOperator
plural: sparkoperators
singular: sparkoperator
description: The Kubeflow Spark operator, which runs SparkApplications.
fullSchema: true
