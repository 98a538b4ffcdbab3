kind: Workbenches
plural: workbenches
singular: workbench
description: The Kubeflow notebook controller, which runs Notebooks.
fullSchema: true
