apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  labels:
    app.kubernetes.io/name: dais
  name: jobsetcomponents.components.dais.dev
spec:
  group: components.dais.dev
  names:
    categories:
    - dais
    kind: JobSet
    listKind: JobSetList
    plural: jobsetcomponents
    singular: jobsetcomponent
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
        description: The JobSet controller, which runs groups of Jobs.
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
            description: |-
              ComponentSpec combines a component entry with the platform settings. The operator writes it; edit the
              DataScienceCluster instead.
            properties:
              adoptExisting:
                description: Adopt existing objects of the same name that Dais did
                  not create, instead of reporting a conflict.
                type: boolean
              applicationsNamespace:
                default: dais-platform
                description: |-
                  The namespace that components run in. Dais creates it if it is missing and never updates or deletes
                  it. This field is immutable.
                maxLength: 63
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                type: string
                x-kubernetes-validations:
                - message: 'applicationsNamespace is immutable: to move, delete the
                    DataScienceCluster and create it again'
                  rule: self == oldSelf
              images:
                description: Registry mirrors and image pull Secrets.
                properties:
                  mirrors:
                    description: Prefix replacements for every image reference of
                      a component. The longest matching prefix is used.
                    items:
                      description: Mirror replaces a prefix of an image reference.
                      properties:
                        from:
                          description: A registry, optionally with a path, such as
                            quay.io or docker.io/library.
                          maxLength: 255
                          pattern: ^([a-zA-Z0-9][-a-zA-Z0-9.]*|\[[a-fA-F0-9:]+\])(:[0-9]+)?(/[a-z0-9][-a-z0-9._]*)*/?$
                          type: string
                        to:
                          description: The replacement prefix, such as mirror.example.com:5000/quay.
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
                    description: Secrets in the applications namespace that are added
                      to every pod's imagePullSecrets.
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
                  Managed installs and reconciles the component. Unmanaged pauses Dais for it. Removed uninstalls it.
                  Managed reverts drift in every field that Dais applies. Unmanaged writes and deletes nothing, so it also suits
                  an external installation. Removed retains CRDs, namespaces and PersistentVolumeClaims. An omitted component is
                  Removed, unless a Managed component depends on it.
                enum:
                - Managed
                - Unmanaged
                - Removed
                type: string
              patches:
                description: Patches for any other field, applied in order after the
                  other settings. Each must match an object.
                items:
                  description: Patch is an inline patch in kustomize format.
                  properties:
                    patch:
                      description: |-
                        A strategic merge patch or a JSON 6902 patch, in YAML or JSON. It cannot change an object's
                        identity, modify a CRD or use YAML aliases.
                      maxLength: 65536
                      minLength: 1
                      type: string
                    target:
                      description: The objects to patch. A strategic merge patch may
                        identify its target by kind and metadata.name instead.
                      properties:
                        annotationSelector:
                          description: An annotation selector.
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
                          description: A label selector.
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
                  The HTTP proxy for component pods. If omitted, the operator's proxy environment variables are used. An empty
                  object disables the proxy.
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
                    description: Comma-separated hosts that bypass the proxy. The
                      API server and cluster-local names are always included.
                    maxLength: 16384
                    type: string
                  secretName:
                    description: A Secret in the applications namespace with URLs
                      under HTTP_PROXY or HTTPS_PROXY, instead of httpProxy and httpsProxy.
                    maxLength: 253
                    pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                    type: string
                type: object
              removalPolicy:
                description: |-
                  WhenUnused, the default, blocks removal while custom resources of the component's CRDs exist.
                  Force removes the component; those resources are retained without a controller.
                enum:
                - WhenUnused
                - Force
                type: string
              revision:
                description: |-
                  The digest of the manifests that may be rolled out. After an operator upgrade, it is updated once the
                  component's dependencies are Ready. Until then, only drift is corrected.
                maxLength: 64
                type: string
              scheduling:
                description: Scheduling constraints for all component pods.
                properties:
                  nodeSelector:
                    additionalProperties:
                      description: LabelValue is the value of a node label.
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
                description: CA certificates that component pods trust in addition
                  to the public root CAs.
                properties:
                  configMapName:
                    description: A ConfigMap in the applications namespace.
                    maxLength: 253
                    pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                    type: string
                  key:
                    description: The key that contains the certificates. The default
                      is ca-bundle.crt.
                    maxLength: 253
                    type: string
                required:
                - configMapName
                type: object
              workloads:
                description: Overrides for individual workloads. They take precedence
                  over the platform settings.
                items:
                  description: Workload overrides fields of one Deployment, StatefulSet,
                    DaemonSet, Job or CronJob of a component.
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
                      description: Overrides for individual containers or init containers.
                      items:
                        description: Container overrides fields of one container of
                          a workload.
                        properties:
                          args:
                            description: Appended to the default arguments. An argument
                              of the form --flag=value replaces that flag's default
                              value.
                            items:
                              maxLength: 4096
                              type: string
                            maxItems: 128
                            type: array
                            x-kubernetes-list-type: atomic
                          env:
                            description: Merged by name into the default environment
                              variables.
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
                            description: Replaces the image. images.mirrors also applies
                              to this value.
                            maxLength: 512
                            type: string
                          name:
                            description: The container's name.
                            maxLength: 63
                            minLength: 1
                            type: string
                          resources:
                            description: |-
                              Overrides the specified requests and limits. If a request would exceed its limit, the default value is
                              adjusted to match the override.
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
                      description: The workload's name, as printed by `dais render`.
                      maxLength: 253
                      minLength: 1
                      type: string
                    nodeSelector:
                      additionalProperties:
                        description: LabelValue is the value of a node label.
                        maxLength: 63
                        type: string
                      description: Overrides scheduling.nodeSelector.
                      maxProperties: 64
                      type: object
                    replicas:
                      description: The replica count. Ignored once an autoscaler has
                        scaled the workload.
                      format: int32
                      maximum: 1000
                      minimum: 0
                      type: integer
                    tolerations:
                      description: Overrides scheduling.tolerations.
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
            description: ComponentStatus is the observed state of a component.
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
                description: The objects that Dais has applied or is about to apply.
                  No other object is ever pruned.
                items:
                  description: InventoryEntry records one object.
                  properties:
                    apiVersion:
                      description: The object's API version.
                      type: string
                    fields:
                      description: A digest of the set of fields that Dais managed
                        after the last apply.
                      type: string
                    generation:
                      description: The object's generation after the last apply.
                      format: int64
                      type: integer
                    keep:
                      description: If true, Dais never deletes this object.
                      type: boolean
                    kind:
                      description: The object's kind.
                      type: string
                    mutatedFields:
                      description: The paths of the fields whose applied values admission
                        control changed.
                      type: string
                    name:
                      description: The object's name.
                      type: string
                    namespace:
                      description: The object's namespace.
                      type: string
                    serves:
                      description: 'For a CRD: the version in which discovery listed
                        it.'
                      type: string
                    stage:
                      description: The object's stage. Objects are applied in ascending
                        and deleted in descending order of stage.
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
                      description: A digest of the last applied manifest.
                      type: string
                  required:
                  - apiVersion
                  - kind
                  - name
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              lastAppliedRevision:
                description: The last revision, meaning manifests and settings, that
                  became Ready. Dais keeps repairing it while a change is blocked.
                type: string
              lastAttemptedRevision:
                description: The last revision that Dais started to apply.
                type: string
              observedGeneration:
                description: The generation of the spec that this status describes.
                format: int64
                type: integer
              phase:
                description: 'A summary of the conditions: Ready, Progressing, Stalled
                  or Deleting.'
                type: string
              removalState:
                description: 'Set during a removal: Blocked while custom resources
                  of the component''s CRDs exist, then InProgress.'
                enum:
                - Blocked
                - InProgress
                type: string
              url:
                description: The URL of the component's endpoint, if it has one.
                type: string
              version:
                description: The last version whose rollout completed.
                type: string
              warnings:
                description: Conditions that need attention, but do not make the component
                  unready.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
            type: object
        type: object
        x-kubernetes-validations:
        - message: there is one JobSet, and its name must be default
          rule: self.metadata.name == 'default'
    served: true
    storage: true
    subresources:
      status: {}
