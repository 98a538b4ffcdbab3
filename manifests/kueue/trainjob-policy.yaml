# This version of Kueue is built with Trainer v2.2's types, and rewrites the entire TrainJob on admission.
# Without this policy, fields added in later Trainer versions would be silently dropped.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: kueue-trainjob-fields
spec:
  matchConstraints:
    resourceRules:
    - {apiGroups: [trainer.kubeflow.org], apiVersions: [v1alpha1], resources: [trainjobs], operations: [CREATE, UPDATE]}
    objectSelector:
      matchExpressions: [{key: kueue.x-k8s.io/queue-name, operator: Exists}]
  matchConditions:
  - name: not-being-deleted
    expression: "!has(object.metadata.deletionTimestamp)"
  validations:
  - expression: "!object.?spec.trainer.resourceClaimsPerNode.hasValue()"
    message: Kueue would drop trainer.resourceClaimsPerNode from a queued TrainJob; set resourceClaims in a TrainingRuntime
  - expression: |
      object.?spec.runtimePatches.orValue([]).all(patch,
        patch.?trainingRuntimeSpec.template.spec.replicatedJobs.orValue([]).all(job,
          [job.?template.spec.template.spec.orValue({})].all(pod,
            !has(pod.schedulerName) && !has(pod.resourceClaims) && !has(pod.terminationGracePeriodSeconds) &&
            (pod.?initContainers.orValue([]) + pod.?containers.orValue([])).all(container, !has(container.resources)))))
    message: >-
      Kueue would drop resources, resourceClaims, schedulerName and terminationGracePeriodSeconds from the runtimePatches
      of a queued TrainJob; use trainer.resourcesPerNode, or set them in a TrainingRuntime
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: kueue-trainjob-fields
spec:
  policyName: kueue-trainjob-fields
  validationActions: [Deny]
