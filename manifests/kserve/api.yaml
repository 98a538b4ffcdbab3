kind: KServe
plural: kserves
singular: kserve
description: KServe, which serves models as InferenceServices.
fullSchema: true
