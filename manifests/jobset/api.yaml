kind: JobSet
plural: jobsetcomponents  # "jobsets" would shadow jobset.x-k8s.io in kubectl
singular: jobsetcomponent
description: The JobSet controller, which runs groups of Jobs.
fullSchema: true
