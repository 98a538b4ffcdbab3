---
defaultChannel: stable
icon:
  base64data: PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciIHZpZXdCb3g9IjAgMCA2NCA2NCI+CiAgPHJlY3Qgd2lkdGg9IjY0IiBoZWlnaHQ9IjY0IiByeD0iMTIiIGZpbGw9IiMxZjNhNWYiLz4KICA8cGF0aCBkPSJNOSA1NHYtOGg3di04aDMydjhoN3Y4eiIgZmlsbD0iI2Y0ZjZmOCIvPgogIDxwYXRoIGQ9Ik0yMiAyOWwxMC0xNSAxMCAxNXoiIGZpbGw9Im5vbmUiIHN0cm9rZT0iI2YyYTkzYiIgc3Ryb2tlLXdpZHRoPSIyIi8+CiAgPGcgZmlsbD0iI2YyYTkzYiI+PGNpcmNsZSBjeD0iMzIiIGN5PSIxNCIgcj0iNCIvPjxjaXJjbGUgY3g9IjIyIiBjeT0iMjkiIHI9IjQiLz48Y2lyY2xlIGN4PSI0MiIgY3k9IjI5IiByPSI0Ii8+PC9nPgo8L3N2Zz4K
  mediatype: image/svg+xml
name: dais
schema: olm.package
---
entries:
- name: dais.v0.1.0
  skipRange: <0.1.0
name: stable
package: dais
schema: olm.channel
---
image: localhost:5001/dais-bundle:v0.1.0
name: dais.v0.1.0
package: dais
properties:
- type: olm.gvk
  value:
    group: platform.dais.dev
    kind: DataScienceCluster
    version: v1
- type: olm.gvk
  value:
    group: components.dais.dev
    kind: JobSet
    version: v1
- type: olm.gvk
  value:
    group: components.dais.dev
    kind: KServe
    version: v1
- type: olm.gvk
  value:
    group: components.dais.dev
    kind: Kueue
    version: v1
- type: olm.gvk
  value:
    group: components.dais.dev
    kind: MLflow
    version: v1
- type: olm.gvk
  value:
    group: components.dais.dev
    kind: Ray
    version: v1
- type: olm.gvk
  value:
    group: components.dais.dev
    kind: SparkOperator
    version: v1
- type: olm.gvk
  value:
    group: components.dais.dev
    kind: Trainer
    version: v1
- type: olm.gvk
  value:
    group: components.dais.dev
    kind: TrainingOperator
    version: v1
- type: olm.gvk
  value:
    group: components.dais.dev
    kind: Workbenches
    version: v1
- type: olm.package
  value:
    packageName: dais
    version: 0.1.0
- type: olm.csv.metadata
  value:
    annotations:
      alm-examples: '[{"apiVersion":"platform.dais.dev/v1","kind":"DataScienceCluster","metadata":{"name":"default-dsc"},"spec":{"components":{"jobset":{"managementState":"Managed"},"kserve":{"managementState":"Managed"},"kueue":{"managementState":"Managed"},"ray":{"managementState":"Managed"},"sparkoperator":{"managementState":"Managed"},"trainer":{"managementState":"Managed"},"trainingoperator":{"managementState":"Managed"}}}}]'
      capabilities: Seamless Upgrades
      categories: AI/Machine Learning,Big Data
      containerImage: localhost:5001/dais:v0.1.0
      description: Installs and manages a machine-learning platform from one custom
        resource.
      features.operators.openshift.io/cnf: "false"
      features.operators.openshift.io/cni: "false"
      features.operators.openshift.io/csi: "false"
      features.operators.openshift.io/disconnected: "false"
      features.operators.openshift.io/fips-compliant: "false"
      features.operators.openshift.io/proxy-aware: "true"
      features.operators.openshift.io/tls-profiles: "false"
      features.operators.openshift.io/token-auth-aws: "false"
      features.operators.openshift.io/token-auth-azure: "false"
      features.operators.openshift.io/token-auth-gcp: "false"
      olm.skipRange: <0.1.0
      operator.openshift.io/uninstall-message: Delete the DataScienceCluster first,
        and wait for the deletion to finish. Otherwise the components remain installed.
      operatorframework.io/initialization-resource: '{"apiVersion":"platform.dais.dev/v1","kind":"DataScienceCluster","metadata":{"name":"default-dsc"},"spec":{"components":{"jobset":{"managementState":"Managed"},"kserve":{"managementState":"Managed"},"kueue":{"managementState":"Managed"},"ray":{"managementState":"Managed"},"sparkoperator":{"managementState":"Managed"},"trainer":{"managementState":"Managed"},"trainingoperator":{"managementState":"Managed"}}}}'
      operatorframework.io/suggested-namespace: dais-system
      operators.operatorframework.io/internal-objects: '["jobsetcomponents.components.dais.dev","kserves.components.dais.dev","kueues.components.dais.dev","mlflows.components.dais.dev","rays.components.dais.dev","sparkoperators.components.dais.dev","trainers.components.dais.dev","trainingoperators.components.dais.dev","workbenches.components.dais.dev"]'
    apiServiceDefinitions: {}
    crdDescriptions:
      owned:
      - description: 'DataScienceCluster describes a machine-learning platform: its
          components and their configuration.'
        displayName: Data Science Cluster
        kind: DataScienceCluster
        name: datascienceclusters.platform.dais.dev
        resources:
        - kind: JobSet
          name: jobsetcomponents.components.dais.dev
          version: v1
        - kind: KServe
          name: kserves.components.dais.dev
          version: v1
        - kind: Kueue
          name: kueues.components.dais.dev
          version: v1
        - kind: MLflow
          name: mlflows.components.dais.dev
          version: v1
        - kind: Ray
          name: rays.components.dais.dev
          version: v1
        - kind: SparkOperator
          name: sparkoperators.components.dais.dev
          version: v1
        - kind: Trainer
          name: trainers.components.dais.dev
          version: v1
        - kind: TrainingOperator
          name: trainingoperators.components.dais.dev
          version: v1
        - kind: Workbenches
          name: workbenches.components.dais.dev
          version: v1
        specDescriptors:
        - description: The component entries, by key. An omitted component is Removed,
            unless a Managed component depends on it. `kubectl explain rays.spec --api-version=components.dais.dev/v1`,
            for example, describes every field of an entry.
          displayName: Components
          path: components
        - description: The JobSet controller, which runs groups of Jobs.
          displayName: JobSet
          path: components.jobset
        - description: Managed installs and reconciles the component. Unmanaged pauses
            Dais for it. Removed uninstalls it. Managed reverts drift in every field
            that Dais applies. Unmanaged writes and deletes nothing, so it also suits
            an external installation. Removed retains CRDs, namespaces and PersistentVolumeClaims.
            An omitted component is Removed, unless a Managed component depends on
            it.
          displayName: JobSet state
          path: components.jobset.managementState
        - description: WhenUnused, the default, blocks removal while custom resources
            of the component's CRDs exist. Force removes the component; those resources
            are retained without a controller.
          displayName: Removal policy
          path: components.jobset.removalPolicy
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: Adopt existing objects of the same name that Dais did not create,
            instead of reporting a conflict.
          displayName: Adopt existing objects
          path: components.jobset.adoptExisting
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
          - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
        - description: Overrides for individual workloads. They take precedence over
            the platform settings.
          displayName: Workloads
          path: components.jobset.workloads
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: Patches for any other field, applied in order after the other
            settings. Each must match an object.
          displayName: Patches
          path: components.jobset.patches
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: KServe, which serves models as InferenceServices.
          displayName: KServe
          path: components.kserve
        - description: Managed installs and reconciles the component. Unmanaged pauses
            Dais for it. Removed uninstalls it. Managed reverts drift in every field
            that Dais applies. Unmanaged writes and deletes nothing, so it also suits
            an external installation. Removed retains CRDs, namespaces and PersistentVolumeClaims.
            An omitted component is Removed, unless a Managed component depends on
            it.
          displayName: KServe state
          path: components.kserve.managementState
        - description: WhenUnused, the default, blocks removal while custom resources
            of the component's CRDs exist. Force removes the component; those resources
            are retained without a controller.
          displayName: Removal policy
          path: components.kserve.removalPolicy
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: Adopt existing objects of the same name that Dais did not create,
            instead of reporting a conflict.
          displayName: Adopt existing objects
          path: components.kserve.adoptExisting
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
          - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
        - description: Overrides for individual workloads. They take precedence over
            the platform settings.
          displayName: Workloads
          path: components.kserve.workloads
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: Patches for any other field, applied in order after the other
            settings. Each must match an object.
          displayName: Patches
          path: components.kserve.patches
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: Kueue, which queues jobs until quota is available.
          displayName: Kueue
          path: components.kueue
        - description: Managed installs and reconciles the component. Unmanaged pauses
            Dais for it. Removed uninstalls it. Managed reverts drift in every field
            that Dais applies. Unmanaged writes and deletes nothing, so it also suits
            an external installation. Removed retains CRDs, namespaces and PersistentVolumeClaims.
            An omitted component is Removed, unless a Managed component depends on
            it.
          displayName: Kueue state
          path: components.kueue.managementState
        - description: WhenUnused, the default, blocks removal while custom resources
            of the component's CRDs exist. Force removes the component; those resources
            are retained without a controller.
          displayName: Removal policy
          path: components.kueue.removalPolicy
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: Adopt existing objects of the same name that Dais did not create,
            instead of reporting a conflict.
          displayName: Adopt existing objects
          path: components.kueue.adoptExisting
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
          - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
        - description: Overrides for individual workloads. They take precedence over
            the platform settings.
          displayName: Workloads
          path: components.kueue.workloads
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: Patches for any other field, applied in order after the other
            settings. Each must match an object.
          displayName: Patches
          path: components.kueue.patches
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: MLflow, which tracks experiments and registers models.
          displayName: MLflow
          path: components.mlflow
        - description: Managed installs and reconciles the component. Unmanaged pauses
            Dais for it. Removed uninstalls it. Managed reverts drift in every field
            that Dais applies. Unmanaged writes and deletes nothing, so it also suits
            an external installation. Removed retains CRDs, namespaces and PersistentVolumeClaims.
            An omitted component is Removed, unless a Managed component depends on
            it.
          displayName: MLflow state
          path: components.mlflow.managementState
        - description: WhenUnused, the default, blocks removal while custom resources
            of the component's CRDs exist. Force removes the component; those resources
            are retained without a controller.
          displayName: Removal policy
          path: components.mlflow.removalPolicy
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: Adopt existing objects of the same name that Dais did not create,
            instead of reporting a conflict.
          displayName: Adopt existing objects
          path: components.mlflow.adoptExisting
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
          - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
        - description: Overrides for individual workloads. They take precedence over
            the platform settings.
          displayName: Workloads
          path: components.mlflow.workloads
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: Patches for any other field, applied in order after the other
            settings. Each must match an object.
          displayName: Patches
          path: components.mlflow.patches
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: The KubeRay operator, which runs Ray clusters, jobs and services.
          displayName: Ray
          path: components.ray
        - description: Managed installs and reconciles the component. Unmanaged pauses
            Dais for it. Removed uninstalls it. Managed reverts drift in every field
            that Dais applies. Unmanaged writes and deletes nothing, so it also suits
            an external installation. Removed retains CRDs, namespaces and PersistentVolumeClaims.
            An omitted component is Removed, unless a Managed component depends on
            it.
          displayName: Ray state
          path: components.ray.managementState
        - description: WhenUnused, the default, blocks removal while custom resources
            of the component's CRDs exist. Force removes the component; those resources
            are retained without a controller.
          displayName: Removal policy
          path: components.ray.removalPolicy
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: Adopt existing objects of the same name that Dais did not create,
            instead of reporting a conflict.
          displayName: Adopt existing objects
          path: components.ray.adoptExisting
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
          - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
        - description: Overrides for individual workloads. They take precedence over
            the platform settings.
          displayName: Workloads
          path: components.ray.workloads
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: Patches for any other field, applied in order after the other
            settings. Each must match an object.
          displayName: Patches
          path: components.ray.patches
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: The Kubeflow Spark operator, which runs SparkApplications.
          displayName: SparkOperator
          path: components.sparkoperator
        - description: Managed installs and reconciles the component. Unmanaged pauses
            Dais for it. Removed uninstalls it. Managed reverts drift in every field
            that Dais applies. Unmanaged writes and deletes nothing, so it also suits
            an external installation. Removed retains CRDs, namespaces and PersistentVolumeClaims.
            An omitted component is Removed, unless a Managed component depends on
            it.
          displayName: SparkOperator state
          path: components.sparkoperator.managementState
        - description: WhenUnused, the default, blocks removal while custom resources
            of the component's CRDs exist. Force removes the component; those resources
            are retained without a controller.
          displayName: Removal policy
          path: components.sparkoperator.removalPolicy
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: Adopt existing objects of the same name that Dais did not create,
            instead of reporting a conflict.
          displayName: Adopt existing objects
          path: components.sparkoperator.adoptExisting
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
          - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
        - description: Overrides for individual workloads. They take precedence over
            the platform settings.
          displayName: Workloads
          path: components.sparkoperator.workloads
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: Patches for any other field, applied in order after the other
            settings. Each must match an object.
          displayName: Patches
          path: components.sparkoperator.patches
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: Kubeflow Trainer, which runs TrainJobs. Depends on jobset.
          displayName: Trainer
          path: components.trainer
        - description: Managed installs and reconciles the component. Unmanaged pauses
            Dais for it. Removed uninstalls it. Managed reverts drift in every field
            that Dais applies. Unmanaged writes and deletes nothing, so it also suits
            an external installation. Removed retains CRDs, namespaces and PersistentVolumeClaims.
            An omitted component is Removed, unless a Managed component depends on
            it.
          displayName: Trainer state
          path: components.trainer.managementState
        - description: WhenUnused, the default, blocks removal while custom resources
            of the component's CRDs exist. Force removes the component; those resources
            are retained without a controller.
          displayName: Removal policy
          path: components.trainer.removalPolicy
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: Adopt existing objects of the same name that Dais did not create,
            instead of reporting a conflict.
          displayName: Adopt existing objects
          path: components.trainer.adoptExisting
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
          - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
        - description: Overrides for individual workloads. They take precedence over
            the platform settings.
          displayName: Workloads
          path: components.trainer.workloads
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: Patches for any other field, applied in order after the other
            settings. Each must match an object.
          displayName: Patches
          path: components.trainer.patches
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: Kubeflow Training Operator v1, which runs PyTorchJobs, TFJobs
            and similar jobs.
          displayName: TrainingOperator
          path: components.trainingoperator
        - description: Managed installs and reconciles the component. Unmanaged pauses
            Dais for it. Removed uninstalls it. Managed reverts drift in every field
            that Dais applies. Unmanaged writes and deletes nothing, so it also suits
            an external installation. Removed retains CRDs, namespaces and PersistentVolumeClaims.
            An omitted component is Removed, unless a Managed component depends on
            it.
          displayName: TrainingOperator state
          path: components.trainingoperator.managementState
        - description: WhenUnused, the default, blocks removal while custom resources
            of the component's CRDs exist. Force removes the component; those resources
            are retained without a controller.
          displayName: Removal policy
          path: components.trainingoperator.removalPolicy
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: Adopt existing objects of the same name that Dais did not create,
            instead of reporting a conflict.
          displayName: Adopt existing objects
          path: components.trainingoperator.adoptExisting
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
          - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
        - description: Overrides for individual workloads. They take precedence over
            the platform settings.
          displayName: Workloads
          path: components.trainingoperator.workloads
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: Patches for any other field, applied in order after the other
            settings. Each must match an object.
          displayName: Patches
          path: components.trainingoperator.patches
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: The Kubeflow notebook controller, which runs Notebooks.
          displayName: Workbenches
          path: components.workbenches
        - description: Managed installs and reconciles the component. Unmanaged pauses
            Dais for it. Removed uninstalls it. Managed reverts drift in every field
            that Dais applies. Unmanaged writes and deletes nothing, so it also suits
            an external installation. Removed retains CRDs, namespaces and PersistentVolumeClaims.
            An omitted component is Removed, unless a Managed component depends on
            it.
          displayName: Workbenches state
          path: components.workbenches.managementState
        - description: WhenUnused, the default, blocks removal while custom resources
            of the component's CRDs exist. Force removes the component; those resources
            are retained without a controller.
          displayName: Removal policy
          path: components.workbenches.removalPolicy
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: Adopt existing objects of the same name that Dais did not create,
            instead of reporting a conflict.
          displayName: Adopt existing objects
          path: components.workbenches.adoptExisting
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
          - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
        - description: Overrides for individual workloads. They take precedence over
            the platform settings.
          displayName: Workloads
          path: components.workbenches.workloads
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: Patches for any other field, applied in order after the other
            settings. Each must match an object.
          displayName: Patches
          path: components.workbenches.patches
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: The namespace that components run in. Dais creates it if it
            is missing and never updates or deletes it. This field is immutable.
          displayName: Applications namespace
          path: applicationsNamespace
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:text
        - description: Registry mirrors and image pull Secrets.
          displayName: Image mirrors and pull secrets
          path: images
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: Scheduling constraints for all component pods.
          displayName: Scheduling
          path: scheduling
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: The HTTP proxy for component pods. If omitted, the operator's
            proxy environment variables are used. An empty object disables the proxy.
          displayName: Proxy
          path: proxy
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        - description: CA certificates that component pods trust in addition to the
            public root CAs.
          displayName: Trusted CA bundle
          path: trustedCABundle
          x-descriptors:
          - urn:alm:descriptor:com.tectonic.ui:advanced
        statusDescriptors:
        - description: 'A summary of the conditions: Ready, Progressing, Stalled or
            Deleting.'
          displayName: Phase
          path: phase
          x-descriptors:
          - urn:alm:descriptor:io.kubernetes.phase
        - description: The last version whose rollout completed.
          displayName: Version
          path: version
          x-descriptors:
          - urn:alm:descriptor:text
        - description: Ready, Reconciling and Stalled; on the DataScienceCluster also
            <Kind>Ready for each component.
          displayName: Conditions
          path: conditions
          x-descriptors:
          - urn:alm:descriptor:io.kubernetes.conditions
        version: v1
      - description: The JobSet controller, which runs groups of Jobs.
        displayName: JobSet
        kind: JobSet
        name: jobsetcomponents.components.dais.dev
        resources:
        - kind: Deployment
          name: ""
          version: v1
        statusDescriptors:
        - description: 'A summary of the conditions: Ready, Progressing, Stalled or
            Deleting.'
          displayName: Phase
          path: phase
          x-descriptors:
          - urn:alm:descriptor:io.kubernetes.phase
        - description: The last version whose rollout completed.
          displayName: Version
          path: version
          x-descriptors:
          - urn:alm:descriptor:text
        - description: Ready, Reconciling and Stalled; on the DataScienceCluster also
            <Kind>Ready for each component.
          displayName: Conditions
          path: conditions
          x-descriptors:
          - urn:alm:descriptor:io.kubernetes.conditions
        version: v1
      - description: KServe, which serves models as InferenceServices.
        displayName: KServe
        kind: KServe
        name: kserves.components.dais.dev
        resources:
        - kind: Deployment
          name: ""
          version: v1
        statusDescriptors:
        - description: 'A summary of the conditions: Ready, Progressing, Stalled or
            Deleting.'
          displayName: Phase
          path: phase
          x-descriptors:
          - urn:alm:descriptor:io.kubernetes.phase
        - description: The last version whose rollout completed.
          displayName: Version
          path: version
          x-descriptors:
          - urn:alm:descriptor:text
        - description: Ready, Reconciling and Stalled; on the DataScienceCluster also
            <Kind>Ready for each component.
          displayName: Conditions
          path: conditions
          x-descriptors:
          - urn:alm:descriptor:io.kubernetes.conditions
        version: v1
      - description: Kueue, which queues jobs until quota is available.
        displayName: Kueue
        kind: Kueue
        name: kueues.components.dais.dev
        resources:
        - kind: Deployment
          name: ""
          version: v1
        statusDescriptors:
        - description: 'A summary of the conditions: Ready, Progressing, Stalled or
            Deleting.'
          displayName: Phase
          path: phase
          x-descriptors:
          - urn:alm:descriptor:io.kubernetes.phase
        - description: The last version whose rollout completed.
          displayName: Version
          path: version
          x-descriptors:
          - urn:alm:descriptor:text
        - description: Ready, Reconciling and Stalled; on the DataScienceCluster also
            <Kind>Ready for each component.
          displayName: Conditions
          path: conditions
          x-descriptors:
          - urn:alm:descriptor:io.kubernetes.conditions
        version: v1
      - description: MLflow, which tracks experiments and registers models.
        displayName: MLflow
        kind: MLflow
        name: mlflows.components.dais.dev
        resources:
        - kind: Deployment
          name: ""
          version: v1
        statusDescriptors:
        - description: 'A summary of the conditions: Ready, Progressing, Stalled or
            Deleting.'
          displayName: Phase
          path: phase
          x-descriptors:
          - urn:alm:descriptor:io.kubernetes.phase
        - description: The last version whose rollout completed.
          displayName: Version
          path: version
          x-descriptors:
          - urn:alm:descriptor:text
        - description: Ready, Reconciling and Stalled; on the DataScienceCluster also
            <Kind>Ready for each component.
          displayName: Conditions
          path: conditions
          x-descriptors:
          - urn:alm:descriptor:io.kubernetes.conditions
        version: v1
      - description: The KubeRay operator, which runs Ray clusters, jobs and services.
        displayName: Ray
        kind: Ray
        name: rays.components.dais.dev
        resources:
        - kind: Deployment
          name: ""
          version: v1
        statusDescriptors:
        - description: 'A summary of the conditions: Ready, Progressing, Stalled or
            Deleting.'
          displayName: Phase
          path: phase
          x-descriptors:
          - urn:alm:descriptor:io.kubernetes.phase
        - description: The last version whose rollout completed.
          displayName: Version
          path: version
          x-descriptors:
          - urn:alm:descriptor:text
        - description: Ready, Reconciling and Stalled; on the DataScienceCluster also
            <Kind>Ready for each component.
          displayName: Conditions
          path: conditions
          x-descriptors:
          - urn:alm:descriptor:io.kubernetes.conditions
        version: v1
      - description: The Kubeflow Spark operator, which runs SparkApplications.
        displayName: SparkOperator
        kind: SparkOperator
        name: sparkoperators.components.dais.dev
        resources:
        - kind: Deployment
          name: ""
          version: v1
        statusDescriptors:
        - description: 'A summary of the conditions: Ready, Progressing, Stalled or
            Deleting.'
          displayName: Phase
          path: phase
          x-descriptors:
          - urn:alm:descriptor:io.kubernetes.phase
        - description: The last version whose rollout completed.
          displayName: Version
          path: version
          x-descriptors:
          - urn:alm:descriptor:text
        - description: Ready, Reconciling and Stalled; on the DataScienceCluster also
            <Kind>Ready for each component.
          displayName: Conditions
          path: conditions
          x-descriptors:
          - urn:alm:descriptor:io.kubernetes.conditions
        version: v1
      - description: Kubeflow Trainer, which runs TrainJobs.
        displayName: Trainer
        kind: Trainer
        name: trainers.components.dais.dev
        resources:
        - kind: Deployment
          name: ""
          version: v1
        statusDescriptors:
        - description: 'A summary of the conditions: Ready, Progressing, Stalled or
            Deleting.'
          displayName: Phase
          path: phase
          x-descriptors:
          - urn:alm:descriptor:io.kubernetes.phase
        - description: The last version whose rollout completed.
          displayName: Version
          path: version
          x-descriptors:
          - urn:alm:descriptor:text
        - description: Ready, Reconciling and Stalled; on the DataScienceCluster also
            <Kind>Ready for each component.
          displayName: Conditions
          path: conditions
          x-descriptors:
          - urn:alm:descriptor:io.kubernetes.conditions
        version: v1
      - description: Kubeflow Training Operator v1, which runs PyTorchJobs, TFJobs
          and similar jobs.
        displayName: TrainingOperator
        kind: TrainingOperator
        name: trainingoperators.components.dais.dev
        resources:
        - kind: Deployment
          name: ""
          version: v1
        statusDescriptors:
        - description: 'A summary of the conditions: Ready, Progressing, Stalled or
            Deleting.'
          displayName: Phase
          path: phase
          x-descriptors:
          - urn:alm:descriptor:io.kubernetes.phase
        - description: The last version whose rollout completed.
          displayName: Version
          path: version
          x-descriptors:
          - urn:alm:descriptor:text
        - description: Ready, Reconciling and Stalled; on the DataScienceCluster also
            <Kind>Ready for each component.
          displayName: Conditions
          path: conditions
          x-descriptors:
          - urn:alm:descriptor:io.kubernetes.conditions
        version: v1
      - description: The Kubeflow notebook controller, which runs Notebooks.
        displayName: Workbenches
        kind: Workbenches
        name: workbenches.components.dais.dev
        resources:
        - kind: Deployment
          name: ""
          version: v1
        statusDescriptors:
        - description: 'A summary of the conditions: Ready, Progressing, Stalled or
            Deleting.'
          displayName: Phase
          path: phase
          x-descriptors:
          - urn:alm:descriptor:io.kubernetes.phase
        - description: The last version whose rollout completed.
          displayName: Version
          path: version
          x-descriptors:
          - urn:alm:descriptor:text
        - description: Ready, Reconciling and Stalled; on the DataScienceCluster also
            <Kind>Ready for each component.
          displayName: Conditions
          path: conditions
          x-descriptors:
          - urn:alm:descriptor:io.kubernetes.conditions
        version: v1
    description: |
      Dais installs and manages a machine-learning platform from one custom resource, the **DataScienceCluster**.

      | Component | Provides |
      |---|---|
      | KubeRay | Ray clusters, jobs and services |
      | Kueue | Queues and quota for jobs |
      | JobSet | Groups of Jobs |
      | Kubeflow Trainer | TrainJobs |
      | Kubeflow Training Operator | PyTorchJobs, TFJobs and other framework-specific jobs |
      | Kubeflow Spark Operator | SparkApplications |
      | KServe | Model serving |
      | MLflow | Experiment tracking and a model registry |
      | Workbenches | Notebooks |

      ### Getting started

      Create the DataScienceCluster `default-dsc`, and set each component that you need to `Managed`. Its `Ready`
      condition becomes True once they have all rolled out. Until then it names the object, the cause and the resolution.

      ### Upgrades

      An upgrade restarts only the components whose manifests have changed. It waits while Dais migrates stored
      objects or removes a component.

      ### Uninstall

      Delete the DataScienceCluster and wait for the deletion to finish; then uninstall the operator. CRDs, namespaces and
      PersistentVolumeClaims are retained, with your data.

      ### Permissions

      Dais installs other controllers, with their CRDs and roles.
      Write access to the DataScienceCluster is equivalent to cluster-admin.
    displayName: Dais
    installModes:
    - supported: false
      type: OwnNamespace
    - supported: false
      type: SingleNamespace
    - supported: false
      type: MultiNamespace
    - supported: true
      type: AllNamespaces
    keywords:
    - machine learning
    - mlops
    - ray
    - kueue
    - kubeflow
    - kserve
    - mlflow
    - spark
    - notebooks
    labels:
      operatorframework.io/arch.amd64: supported
      operatorframework.io/arch.arm64: supported
      operatorframework.io/os.linux: supported
    maturity: alpha
    minKubeVersion: 1.32.0
    provider:
      name: Dais
relatedImages:
- image: localhost:5001/dais-bundle:v0.1.0
  name: ""
- image: localhost:5001/dais:v0.1.0
  name: manager
- image: quay.io/brancz/kube-rbac-proxy:v0.23.1
  name: brancz_kube_rbac_proxy
- image: registry.k8s.io/jobset/jobset:v0.13.0
  name: jobset_jobset
- image: docker.io/kserve/agent:v0.20.0
  name: kserve_agent
- image: docker.io/kserve/art-explainer:v0.20.0
  name: kserve_art_explainer
- image: docker.io/kserve/autogluonserver:v0.20.0
  name: kserve_autogluonserver
- image: docker.io/kserve/huggingfaceserver:v0.20.0
  name: kserve_huggingfaceserver
- image: docker.io/kserve/huggingfaceserver:v0.20.0-gpu
  name: kserve_huggingfaceserver_gpu
- image: docker.io/kserve/kserve-controller:v0.20.0
  name: kserve_kserve_controller
- image: docker.io/kserve/lgbserver:v0.20.0
  name: kserve_lgbserver
- image: docker.io/kserve/paddleserver:v0.20.0
  name: kserve_paddleserver
- image: docker.io/kserve/pmmlserver:v0.20.0
  name: kserve_pmmlserver
- image: docker.io/kserve/predictiveserver:v0.20.0
  name: kserve_predictiveserver
- image: docker.io/kserve/router:v0.20.0
  name: kserve_router
- image: docker.io/kserve/sklearnserver:v0.20.0
  name: kserve_sklearnserver
- image: docker.io/kserve/storage-initializer:v0.20.0
  name: kserve_storage_initializer
- image: docker.io/kserve/xgbserver:v0.20.0
  name: kserve_xgbserver
- image: ghcr.io/kubeflow/notebooks/notebook-controller:v1.11.0
  name: kubeflow_notebooks_notebook_controller
- image: ghcr.io/kubeflow/spark-operator/controller:2.6.1
  name: kubeflow_spark_operator_controller
- image: ghcr.io/kubeflow/trainer/dataset-initializer:v2.4.0
  name: kubeflow_trainer_dataset_initializer
- image: ghcr.io/kubeflow/trainer/deepspeed-runtime:v2.4.0
  name: kubeflow_trainer_deepspeed_runtime
- image: ghcr.io/kubeflow/trainer/mlx-runtime:v2.4.0
  name: kubeflow_trainer_mlx_runtime
- image: ghcr.io/kubeflow/trainer/model-initializer:v2.4.0
  name: kubeflow_trainer_model_initializer
- image: ghcr.io/kubeflow/trainer/torchtune-trainer:v2.4.0
  name: kubeflow_trainer_torchtune_trainer
- image: ghcr.io/kubeflow/trainer/trainer-controller-manager:v2.4.0
  name: kubeflow_trainer_trainer_controller_manager
- image: ghcr.io/kubeflow/trainer/xgboost-runtime:v2.4.0
  name: kubeflow_trainer_xgboost_runtime
- image: ghcr.io/kubeflow/training-v1/kubectl-delivery:v1-93c5489
  name: kubeflow_training_v1_kubectl_delivery
- image: ghcr.io/kubeflow/training-v1/training-operator:v1-93c5489
  name: kubeflow_training_v1_training_operator
- image: quay.io/kuberay/operator:v1.8.0
  name: kuberay_operator
- image: registry.k8s.io/kueue/kueue:v0.17.8
  name: kueue_kueue
- image: ghcr.io/mlflow/mlflow:v3.10.1-full
  name: mlflow_mlflow
- image: nvcr.io/nvidia/jax:25.10-py3
  name: nvidia_jax
- image: nvcr.io/nvidia/tritonserver:26.10-py3
  name: nvidia_tritonserver
- image: docker.io/pytorch/pytorch:2.15.0-cuda13.4-cudnn9-runtime
  name: pytorch_pytorch
- image: docker.io/seldonio/mlserver:1.7.1
  name: seldonio_mlserver
- image: docker.io/tensorflow/serving:2.21.0
  name: tensorflow_serving
- image: docker.io/tensorflow/serving:2.21.0-gpu
  name: tensorflow_serving_gpu
- image: docker.io/vllm/vllm-openai:v0.34.0
  name: vllm_vllm_openai
- image: docker.io/vllm/vllm-openai-cpu:v0.34.0
  name: vllm_vllm_openai_cpu
schema: olm.bundle
