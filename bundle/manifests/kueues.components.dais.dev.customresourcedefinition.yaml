apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  labels:
    app.kubernetes.io/name: dais
  name: kueues.components.dais.dev
spec:
  group: components.dais.dev
  names:
    categories:
    - dais
    kind: Kueue
    listKind: KueueList
    plural: kueues
    singular: kueue
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.managementState
      name: State
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.version
      name: Version
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1
    schema:
      openAPIV3Schema:
        description: Kueue queues jobs until there is quota for them.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            default: {}
            description: 'KueueSpec is written by Dais: edit the DataScienceCluster
              instead.'
            properties:
              adoptExisting:
                description: Take over objects of the same name that something else
                  installed, instead of reporting a conflict.
                type: boolean
              applicationsNamespace:
                default: dais-platform
                description: |-
                  The namespace that components run in. Dais creates it if it is missing and never changes or deletes
                  it. It cannot be changed later.
                maxLength: 63
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                type: string
                x-kubernetes-validations:
                - message: 'applicationsNamespace is immutable: to move, delete the
                    DataScienceCluster and create it again'
                  rule: self == oldSelf
              defaultClusterQueueName:
                description: The ClusterQueue that Dais creates once, for you to edit.
                  The default is "default".
                maxLength: 63
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                type: string
              defaultLocalQueueName:
                description: The LocalQueue that Dais keeps in each namespace labelled
                  dais.dev/project=true. The default is "default".
                maxLength: 63
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                type: string
              images:
                description: Where images come from.
                properties:
                  mirrors:
                    description: Rewrites every image that a component can start.
                      The longest matching prefix wins.
                    items:
                      description: Mirror replaces the start of an image's name.
                      properties:
                        from:
                          description: A registry, optionally with a path, such as
                            quay.io or docker.io/library.
                          maxLength: 255
                          pattern: ^([a-zA-Z0-9][-a-zA-Z0-9.]*|\[[a-fA-F0-9:]+\])(:[0-9]+)?(/[a-z0-9][-a-z0-9._]*)*/?$
                          type: string
                        to:
                          description: What takes its place, such as mirror.example.com:5000/quay.
                          maxLength: 255
                          pattern: ^([a-zA-Z0-9][-a-zA-Z0-9.]*|\[[a-fA-F0-9:]+\])(:[0-9]+)?(/[a-z0-9][-a-z0-9._]*)*/?$
                          type: string
                      required:
                      - from
                      - to
                      type: object
                    maxItems: 128
                    type: array
                    x-kubernetes-list-map-keys:
                    - from
                    x-kubernetes-list-type: map
                  pullSecrets:
                    description: Secrets in the applications namespace that every
                      pod pulls with.
                    items:
                      maxLength: 253
                      minLength: 1
                      type: string
                    maxItems: 32
                    type: array
                    x-kubernetes-list-type: set
                type: object
              managementState:
                description: |-
                  Managed installs the component and keeps every field that Dais ships. Unmanaged writes and deletes
                  nothing: it pauses Dais, or uses your own installation. Removed takes away what Dais created, except
                  CRDs, namespaces and claims. An omitted component is Removed, unless a Managed one needs it.
                enum:
                - Managed
                - Unmanaged
                - Removed
                type: string
              patches:
                description: Patches for anything else, applied in order after the
                  other settings. Each must match an object.
                items:
                  description: Patch is an inline patch in kustomize's form.
                  properties:
                    patch:
                      description: |-
                        A strategic merge patch or a JSON 6902 patch, in YAML or JSON. It cannot change an object's
                        identity, reach a CRD or use YAML aliases.
                      maxLength: 65536
                      minLength: 1
                      type: string
                    target:
                      description: The objects to patch. A strategic merge patch may
                        name its object by kind and metadata.name instead.
                      properties:
                        annotationSelector:
                          description: A selector on annotations.
                          maxLength: 1024
                          type: string
                        group:
                          description: The API group, as a regular expression.
                          maxLength: 253
                          type: string
                        kind:
                          description: The kind, as a regular expression.
                          maxLength: 253
                          type: string
                        labelSelector:
                          description: A selector on labels.
                          maxLength: 1024
                          type: string
                        name:
                          description: The name, as a regular expression.
                          maxLength: 253
                          type: string
                        namespace:
                          description: The namespace, as a regular expression.
                          maxLength: 253
                          type: string
                        version:
                          description: The API version, as a regular expression.
                          maxLength: 63
                          type: string
                      type: object
                  required:
                  - patch
                  type: object
                maxItems: 64
                type: array
                x-kubernetes-list-type: atomic
              proxy:
                description: |-
                  The proxy of the components' own pods. If omitted, the operator's own proxy environment is used; an empty
                  object means no proxy.
                properties:
                  httpProxy:
                    description: The proxy for http URLs.
                    maxLength: 2048
                    type: string
                  httpsProxy:
                    description: The proxy for https URLs.
                    maxLength: 2048
                    type: string
                  noProxy:
                    description: Hosts to reach directly, separated by commas. The
                      API server and cluster-local names always are.
                    maxLength: 16384
                    type: string
                type: object
              removalPolicy:
                description: |-
                  WhenUnused, the default, holds a removal while users' objects of the component's CRDs exist. Force
                  goes on; those objects stay, with no controller.
                enum:
                - WhenUnused
                - Force
                type: string
              revision:
                description: |-
                  The digest of the manifests that may be rolled out. After an upgrade of Dais it moves once the
                  component's dependencies are Ready; until then the component is only repaired.
                maxLength: 64
                type: string
              scheduling:
                description: Where the components' pods run.
                properties:
                  nodeSelector:
                    additionalProperties:
                      description: LabelValue is the value of a node's label.
                      maxLength: 63
                      type: string
                    description: Added to each workload's node selector.
                    maxProperties: 64
                    type: object
                  priorityClassName:
                    description: The priority class of every pod.
                    maxLength: 253
                    type: string
                  tolerations:
                    description: Added to each workload's tolerations.
                    items:
                      properties:
                        effect:
                          type: string
                        key:
                          type: string
                        operator:
                          type: string
                        tolerationSeconds:
                          format: int64
                          type: integer
                        value:
                          type: string
                      type: object
                    maxItems: 64
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
              trustedCABundle:
                description: Certificate authorities that the components' own pods
                  trust, besides the public ones.
                properties:
                  configMapName:
                    description: A ConfigMap in the applications namespace.
                    maxLength: 253
                    pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                    type: string
                  key:
                    description: The key that holds the certificates. The default
                      is ca-bundle.crt.
                    maxLength: 253
                    type: string
                required:
                - configMapName
                type: object
              workloads:
                description: Settings for single workloads. They win over the platform's.
                items:
                  description: Workload changes one Deployment, StatefulSet, DaemonSet,
                    Job or CronJob of a component.
                  properties:
                    affinity:
                      description: Replaces the pods' affinity.
                      properties:
                        nodeAffinity:
                          properties:
                            preferredDuringSchedulingIgnoredDuringExecution:
                              items:
                                properties:
                                  preference:
                                    properties:
                                      matchExpressions:
                                        items:
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              items:
                                                type: string
                                              type: array
                                              x-kubernetes-list-type: atomic
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                        x-kubernetes-list-type: atomic
                                      matchFields:
                                        items:
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              items:
                                                type: string
                                              type: array
                                              x-kubernetes-list-type: atomic
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                        x-kubernetes-list-type: atomic
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  weight:
                                    format: int32
                                    type: integer
                                required:
                                - preference
                                - weight
                                type: object
                              type: array
                              x-kubernetes-list-type: atomic
                            requiredDuringSchedulingIgnoredDuringExecution:
                              properties:
                                nodeSelectorTerms:
                                  items:
                                    properties:
                                      matchExpressions:
                                        items:
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              items:
                                                type: string
                                              type: array
                                              x-kubernetes-list-type: atomic
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                        x-kubernetes-list-type: atomic
                                      matchFields:
                                        items:
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              items:
                                                type: string
                                              type: array
                                              x-kubernetes-list-type: atomic
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                        x-kubernetes-list-type: atomic
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  type: array
                                  x-kubernetes-list-type: atomic
                              required:
                              - nodeSelectorTerms
                              type: object
                              x-kubernetes-map-type: atomic
                          type: object
                        podAffinity:
                          properties:
                            preferredDuringSchedulingIgnoredDuringExecution:
                              items:
                                properties:
                                  podAffinityTerm:
                                    properties:
                                      labelSelector:
                                        properties:
                                          matchExpressions:
                                            items:
                                              properties:
                                                key:
                                                  type: string
                                                operator:
                                                  type: string
                                                values:
                                                  items:
                                                    type: string
                                                  type: array
                                                  x-kubernetes-list-type: atomic
                                              required:
                                              - key
                                              - operator
                                              type: object
                                            type: array
                                            x-kubernetes-list-type: atomic
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            type: object
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      matchLabelKeys:
                                        items:
                                          type: string
                                        type: array
                                        x-kubernetes-list-type: atomic
                                      mismatchLabelKeys:
                                        items:
                                          type: string
                                        type: array
                                        x-kubernetes-list-type: atomic
                                      namespaceSelector:
                                        properties:
                                          matchExpressions:
                                            items:
                                              properties:
                                                key:
                                                  type: string
                                                operator:
                                                  type: string
                                                values:
                                                  items:
                                                    type: string
                                                  type: array
                                                  x-kubernetes-list-type: atomic
                                              required:
                                              - key
                                              - operator
                                              type: object
                                            type: array
                                            x-kubernetes-list-type: atomic
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            type: object
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      namespaces:
                                        items:
                                          type: string
                                        type: array
                                        x-kubernetes-list-type: atomic
                                      topologyKey:
                                        type: string
                                    required:
                                    - topologyKey
                                    type: object
                                  weight:
                                    format: int32
                                    type: integer
                                required:
                                - podAffinityTerm
                                - weight
                                type: object
                              type: array
                              x-kubernetes-list-type: atomic
                            requiredDuringSchedulingIgnoredDuringExecution:
                              items:
                                properties:
                                  labelSelector:
                                    properties:
                                      matchExpressions:
                                        items:
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              items:
                                                type: string
                                              type: array
                                              x-kubernetes-list-type: atomic
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                        x-kubernetes-list-type: atomic
                                      matchLabels:
                                        additionalProperties:
                                          type: string
                                        type: object
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  matchLabelKeys:
                                    items:
                                      type: string
                                    type: array
                                    x-kubernetes-list-type: atomic
                                  mismatchLabelKeys:
                                    items:
                                      type: string
                                    type: array
                                    x-kubernetes-list-type: atomic
                                  namespaceSelector:
                                    properties:
                                      matchExpressions:
                                        items:
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              items:
                                                type: string
                                              type: array
                                              x-kubernetes-list-type: atomic
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                        x-kubernetes-list-type: atomic
                                      matchLabels:
                                        additionalProperties:
                                          type: string
                                        type: object
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  namespaces:
                                    items:
                                      type: string
                                    type: array
                                    x-kubernetes-list-type: atomic
                                  topologyKey:
                                    type: string
                                required:
                                - topologyKey
                                type: object
                              type: array
                              x-kubernetes-list-type: atomic
                          type: object
                        podAntiAffinity:
                          properties:
                            preferredDuringSchedulingIgnoredDuringExecution:
                              items:
                                properties:
                                  podAffinityTerm:
                                    properties:
                                      labelSelector:
                                        properties:
                                          matchExpressions:
                                            items:
                                              properties:
                                                key:
                                                  type: string
                                                operator:
                                                  type: string
                                                values:
                                                  items:
                                                    type: string
                                                  type: array
                                                  x-kubernetes-list-type: atomic
                                              required:
                                              - key
                                              - operator
                                              type: object
                                            type: array
                                            x-kubernetes-list-type: atomic
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            type: object
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      matchLabelKeys:
                                        items:
                                          type: string
                                        type: array
                                        x-kubernetes-list-type: atomic
                                      mismatchLabelKeys:
                                        items:
                                          type: string
                                        type: array
                                        x-kubernetes-list-type: atomic
                                      namespaceSelector:
                                        properties:
                                          matchExpressions:
                                            items:
                                              properties:
                                                key:
                                                  type: string
                                                operator:
                                                  type: string
                                                values:
                                                  items:
                                                    type: string
                                                  type: array
                                                  x-kubernetes-list-type: atomic
                                              required:
                                              - key
                                              - operator
                                              type: object
                                            type: array
                                            x-kubernetes-list-type: atomic
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            type: object
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      namespaces:
                                        items:
                                          type: string
                                        type: array
                                        x-kubernetes-list-type: atomic
                                      topologyKey:
                                        type: string
                                    required:
                                    - topologyKey
                                    type: object
                                  weight:
                                    format: int32
                                    type: integer
                                required:
                                - podAffinityTerm
                                - weight
                                type: object
                              type: array
                              x-kubernetes-list-type: atomic
                            requiredDuringSchedulingIgnoredDuringExecution:
                              items:
                                properties:
                                  labelSelector:
                                    properties:
                                      matchExpressions:
                                        items:
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              items:
                                                type: string
                                              type: array
                                              x-kubernetes-list-type: atomic
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                        x-kubernetes-list-type: atomic
                                      matchLabels:
                                        additionalProperties:
                                          type: string
                                        type: object
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  matchLabelKeys:
                                    items:
                                      type: string
                                    type: array
                                    x-kubernetes-list-type: atomic
                                  mismatchLabelKeys:
                                    items:
                                      type: string
                                    type: array
                                    x-kubernetes-list-type: atomic
                                  namespaceSelector:
                                    properties:
                                      matchExpressions:
                                        items:
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              items:
                                                type: string
                                              type: array
                                              x-kubernetes-list-type: atomic
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                        x-kubernetes-list-type: atomic
                                      matchLabels:
                                        additionalProperties:
                                          type: string
                                        type: object
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  namespaces:
                                    items:
                                      type: string
                                    type: array
                                    x-kubernetes-list-type: atomic
                                  topologyKey:
                                    type: string
                                required:
                                - topologyKey
                                type: object
                              type: array
                              x-kubernetes-list-type: atomic
                          type: object
                      type: object
                    containers:
                      description: Settings for single containers or init containers.
                      items:
                        description: Container changes one container of a workload.
                        properties:
                          args:
                            description: Added to the shipped arguments. One of the
                              form --flag=value replaces the shipped value of that
                              flag.
                            items:
                              maxLength: 4096
                              type: string
                            maxItems: 128
                            type: array
                            x-kubernetes-list-type: atomic
                          env:
                            description: Added to the shipped variables, replacing
                              those of the same name.
                            items:
                              properties:
                                name:
                                  type: string
                                value:
                                  type: string
                                valueFrom:
                                  properties:
                                    configMapKeyRef:
                                      properties:
                                        key:
                                          type: string
                                        name:
                                          default: ""
                                          type: string
                                        optional:
                                          type: boolean
                                      required:
                                      - key
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    fieldRef:
                                      properties:
                                        apiVersion:
                                          type: string
                                        fieldPath:
                                          type: string
                                      required:
                                      - fieldPath
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    fileKeyRef:
                                      properties:
                                        key:
                                          type: string
                                        optional:
                                          default: false
                                          type: boolean
                                        path:
                                          type: string
                                        volumeName:
                                          type: string
                                      required:
                                      - key
                                      - path
                                      - volumeName
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    resourceFieldRef:
                                      properties:
                                        containerName:
                                          type: string
                                        divisor:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                                          x-kubernetes-int-or-string: true
                                        resource:
                                          type: string
                                      required:
                                      - resource
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    secretKeyRef:
                                      properties:
                                        key:
                                          type: string
                                        name:
                                          default: ""
                                          type: string
                                        optional:
                                          type: boolean
                                      required:
                                      - key
                                      type: object
                                      x-kubernetes-map-type: atomic
                                  type: object
                              required:
                              - name
                              type: object
                            maxItems: 128
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          image:
                            description: Replaces the image. Mirrors apply to it too.
                            maxLength: 512
                            type: string
                          name:
                            description: The container's name.
                            maxLength: 63
                            minLength: 1
                            type: string
                          resources:
                            description: |-
                              Replaces the shipped requests and limits that it names. A shipped request or limit that would
                              contradict it moves with it.
                            properties:
                              claims:
                                items:
                                  properties:
                                    name:
                                      type: string
                                    request:
                                      type: string
                                  required:
                                  - name
                                  type: object
                                type: array
                                x-kubernetes-list-map-keys:
                                - name
                                x-kubernetes-list-type: map
                              limits:
                                additionalProperties:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                                  x-kubernetes-int-or-string: true
                                type: object
                              requests:
                                additionalProperties:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                                  x-kubernetes-int-or-string: true
                                type: object
                            type: object
                        required:
                        - name
                        type: object
                      maxItems: 32
                      type: array
                      x-kubernetes-list-map-keys:
                      - name
                      x-kubernetes-list-type: map
                    name:
                      description: The workload's name, as `dais render` shows it.
                      maxLength: 253
                      minLength: 1
                      type: string
                    nodeSelector:
                      additionalProperties:
                        description: LabelValue is the value of a node's label.
                        maxLength: 63
                        type: string
                      description: Used instead of scheduling.nodeSelector.
                      maxProperties: 64
                      type: object
                    replicas:
                      description: The number of pods. An autoscaler that has scaled
                        the workload wins.
                      format: int32
                      maximum: 1000
                      minimum: 0
                      type: integer
                    tolerations:
                      description: Used instead of scheduling.tolerations.
                      items:
                        properties:
                          effect:
                            type: string
                          key:
                            type: string
                          operator:
                            type: string
                          tolerationSeconds:
                            format: int64
                            type: integer
                          value:
                            type: string
                        type: object
                      maxItems: 64
                      type: array
                      x-kubernetes-list-type: atomic
                    topologySpreadConstraints:
                      description: Replaces the pods' topology spread constraints.
                      items:
                        properties:
                          labelSelector:
                            properties:
                              matchExpressions:
                                items:
                                  properties:
                                    key:
                                      type: string
                                    operator:
                                      type: string
                                    values:
                                      items:
                                        type: string
                                      type: array
                                      x-kubernetes-list-type: atomic
                                  required:
                                  - key
                                  - operator
                                  type: object
                                type: array
                                x-kubernetes-list-type: atomic
                              matchLabels:
                                additionalProperties:
                                  type: string
                                type: object
                            type: object
                            x-kubernetes-map-type: atomic
                          matchLabelKeys:
                            items:
                              type: string
                            type: array
                            x-kubernetes-list-type: atomic
                          maxSkew:
                            format: int32
                            type: integer
                          minDomains:
                            format: int32
                            type: integer
                          nodeAffinityPolicy:
                            type: string
                          nodeTaintsPolicy:
                            type: string
                          topologyKey:
                            type: string
                          whenUnsatisfiable:
                            type: string
                        required:
                        - maxSkew
                        - topologyKey
                        - whenUnsatisfiable
                        type: object
                      maxItems: 16
                      type: array
                      x-kubernetes-list-type: atomic
                  required:
                  - name
                  type: object
                maxItems: 32
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
            type: object
            x-kubernetes-validations:
            - message: 'these settings have no effect without a state: add managementState:
                Managed, Unmanaged or Removed'
              rule: has(self.managementState) || size(dyn(self)) == 0
          status:
            default:
              observedGeneration: -1
            description: ComponentStatus is what Dais last saw of a component.
            properties:
              conditions:
                description: Ready, Reconciling and Stalled; on the DataScienceCluster
                  also <Kind>Ready for each component.
                items:
                  properties:
                    lastTransitionTime:
                      format: date-time
                      type: string
                    message:
                      default: ""
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              inventory:
                description: The objects that Dais applied or is about to. Only these
                  are ever pruned.
                items:
                  description: InventoryEntry records one object.
                  properties:
                    apiVersion:
                      description: The object's API version.
                      type: string
                    fields:
                      description: A digest of the set of fields that Dais owned after
                        the last apply.
                      type: string
                    generation:
                      description: The object's generation after the last apply.
                      format: int64
                      type: integer
                    keep:
                      description: Dais never deletes this object.
                      type: boolean
                    kind:
                      description: The object's kind.
                      type: string
                    name:
                      description: The object's name.
                      type: string
                    namespace:
                      description: The object's namespace.
                      type: string
                    serves:
                      description: 'For a CRD: the version in which it was seen to
                        be served.'
                      type: string
                    stage:
                      description: The object's place in the order of installation.
                        Removal runs backwards.
                      format: int32
                      type: integer
                    storage:
                      description: 'For a CRD: Pending or Migrating, while some of
                        its objects may be stored in an older version.'
                      type: string
                    uid:
                      description: The object's UID. Empty until the first apply is
                        known to have succeeded.
                      type: string
                    wanted:
                      description: A digest of what was applied.
                      type: string
                  required:
                  - apiVersion
                  - kind
                  - name
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              observedGeneration:
                description: The generation of the spec that this status describes.
                format: int64
                type: integer
              phase:
                description: 'The conditions in one word: Ready, Progressing, Stalled
                  or Deleting.'
                type: string
              url:
                description: Where users reach the component, if it serves them.
                type: string
              version:
                description: The version that was last rolled out in full.
                type: string
            type: object
        type: object
        x-kubernetes-validations:
        - message: there is one Kueue, and its name must be default
          rule: self.metadata.name == 'default'
    served: true
    storage: true
    subresources:
      status: {}
