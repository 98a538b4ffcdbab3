kind: Ray
plural: rays
singular: ray
description: The KubeRay operator, which runs Ray clusters, jobs and services.
fullSchema: true
