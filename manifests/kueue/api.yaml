kind: Kueue
plural: kueues
singular: kueue
description: Kueue, which queues jobs until quota is available.
fullSchema: true
