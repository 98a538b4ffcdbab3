# spark-submit runs in the controller's pod, whose ServiceAccount can create pods in every namespace. This policy rejects
# the settings with which an application's author could run code there, read its files or environment, or leave the namespace.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: spark-submission
spec:
  matchConstraints:
    resourceRules:
    - apiGroups: [sparkoperator.k8s.io]
      apiVersions: [v1beta2]
      resources: [sparkapplications, scheduledsparkapplications]
      operations: [CREATE, UPDATE]
  matchConditions:
  # The metadata of an application that predates the policy stays editable, so that its finalizers can be removed.
  - name: spec-changed
    expression: oldObject == null || object.spec != oldObject.spec
  variables:
  - name: isScheduled
    expression: request.resource.resource == 'scheduledsparkapplications'
  - name: spec
    expression: "variables.isScheduled ? dyn(object).spec.template : dyn(object).spec"
  - name: conf
    expression: variables.spec.?sparkConf.orValue({})
  - name: pods
    expression: "[variables.spec.?driver.orValue({}), variables.spec.?executor.orValue({})]"
  # Spark treats a string that is not a valid URI as a path in the controller's pod, and splits lists at commas.
  - name: uriSuffixPattern
    expression: "r':/([-\\w.~:/?@!&()*+;=]|%[0-9a-fA-F]{2})+(#[-\\w.]+)?$'"
  # For any other scheme, spark-submit opens a Hadoop file system that the application configures.
  - name: rejectedDependencies
    expression: |
      ['jars', 'files', 'pyFiles', 'archives'].map(field, variables.spec.?deps[?field].orValue([]).map(uri, string(uri)).join(','))
        .join(',').split(',').filter(uri, uri != '' && !uri.matches('^(local|https?)' + variables.uriSuffixPattern)) +
      ['spark.jars', 'spark.files', 'spark.submit.pyFiles', 'spark.archives'].map(key, string(variables.conf[?key].orValue('')))
        .join(',').split(',').filter(uri, uri != '' && !uri.trim().matches('^(local|https?)' + variables.uriSuffixPattern))
  # An allowlist, so that a key which a later Spark release adds is rejected until it is reviewed.
  - name: rejectedKubernetesKeys
    expression: |
      variables.conf.filter(key, key.startsWith('spark.kubernetes.') && ![key.substring(17)].all(name,
        name.matches(r'^(driver|executor)\.(label|annotation|secrets|secretKeyRef|volumes|node\.selector|service)\.') ||
        name.matches(r'^(driver|executor)\.') && !name.matches(r'(?i)(file|\.featureSteps|\.master|\.resourceNamePrefix)$') ||
        name.matches(r'^(driverEnv|node\.selector|allocation|dynamicAllocation|legacy|authenticate\.driver\.mounted)\.') ||
        name in ['container.image.pullPolicy', 'container.image.pullSecrets', 'memoryOverheadFactor', 'local.dirs.tmpfs',
          'scheduler.name', 'pyspark.pythonVersion', 'configMap.maxSize', 'decommission.script', 'jars.avoidDownloadSchemes',
          'hadoop.configMapName', 'kerberos.krb5.configMapName', 'kerberos.tokenSecret.name', 'kerberos.tokenSecret.itemKey',
          'submission.connectionTimeout', 'submission.requestTimeout', 'appKillPodDeletionGracePeriod', 'report.interval'] ||
        name == 'submission.waitAppCompletion' && variables.conf[key] == 'false' ||
        name == 'namespace' && variables.conf[key] == request.namespace))
  # spark-submit splits an argument at its first "=", so a key that contains one would set another key.
  - name: rejectedKeys
    expression: |
      variables.rejectedKubernetesKeys + variables.conf.filter(key,
        key.matches(r'[=\s]') || key in ['spark.master', 'spark.remote', 'spark.jars.ivySettings'] ||
        key == 'spark.submit.deployMode' && variables.conf[key] != 'cluster' ||
        key in ['spark.kerberos.keytab', 'spark.yarn.keytab'] && !variables.conf[key].startsWith('local:/'))
  # spark-submit expands ${env:NAME} from the controller's environment, which can contain proxy credentials.
  # It does not read the exempt keys.
  - name: expandedKeys
    expression: |
      variables.conf.filter(key, variables.conf[key].contains('${') &&
        !key.matches(r'^spark\.((hadoop|sql|metrics|executorEnv|kubernetes\.driverEnv)\.|(driver|executor)\.extraJavaOptions$)'))
  - name: expandedFields
    expression: |
      ['sparkVersion', 'image', 'imagePullPolicy', 'memoryOverheadFactor'].filter(field,
        variables.spec[?field].orValue('').contains('$')) +
      ['imagePullSecrets'].filter(field, variables.spec[?field].orValue([]).exists(name, name.contains('$'))) +
      ['image', 'podName', 'serviceAccount', 'coreRequest', 'coreLimit', 'memory', 'memoryOverhead', 'kubernetesMaster'].filter(field,
        variables.pods.exists(pod, pod[?field].orValue('').contains('$')))
  validations:
  # The webhook defaults the mode of a SparkApplication, but not that of a template.
  - expression: "variables.spec.?mode.orValue(variables.isScheduled ? 'cluster' : '') == 'cluster'"
    message: mode must be cluster, because a client-mode driver would run in the Spark operator's pod
  - expression: |
      [variables.spec.?mainApplicationFile.orValue('')].all(uri,
        uri == 'spark-internal' || uri.matches('^[a-z][a-z0-9]*' + variables.uriSuffixPattern) && !uri.startsWith('file:'))
    message: >-
      mainApplicationFile must be a URI such as local:///path/in/the/image, https://host/path or s3a://bucket/path,
      because a path or a file: URI refers to the Spark operator's pod
  # For its own shells and servers, Spark's launcher parses the application's arguments as spark-submit options.
  - expression: |
      [variables.spec.?mainClass.orValue('')].all(name,
        !name.startsWith('org.apache.spark.') || name.startsWith('org.apache.spark.examples.')) ||
      variables.spec.?arguments.orValue([]).all(argument, !argument.startsWith('-'))
    message: arguments must not start with "-" if mainClass is part of Spark, because spark-submit would parse them as its options
  - expression: variables.spec.?deps.packages.orValue([]).size() == 0 && !('spark.jars.packages' in variables.conf)
    message: >-
      deps.packages and spark.jars.packages are not allowed, because spark-submit would load the packages in the Spark operator's pod;
      add the JARs to the image, or list their https:// URLs in deps.jars
  - expression: variables.rejectedDependencies.size() == 0
    message: each dependency must be a local://, http:// or https:// URI, because the Spark operator's pod would open any other
  - expression: variables.rejectedKeys.size() == 0
    messageExpression: |
      'sparkConf key "' + variables.rejectedKeys[0] + '" is not allowed with this value, because it can control the files, ' +
      'credentials or namespace that spark-submit uses in the Spark operator\'s pod'
  - expression: variables.expandedKeys.size() + variables.expandedFields.size() == 0
    messageExpression: |
      (variables.expandedKeys + variables.expandedFields)[0] +
      ' must not contain a variable reference, because spark-submit would expand it in the Spark operator\'s pod'
  - expression: variables.pods.all(pod, pod.?template.metadata.namespace.orValue('') in ['', request.namespace])
    message: the namespace of a pod template must be that of the application
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: spark-submission
spec:
  policyName: spark-submission
  validationActions: [Deny]
