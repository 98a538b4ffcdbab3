# The hand-written part of the ClusterServiceVersion. `make bundle` adds the fields derived from VERSION, config/ and manifests/.
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  annotations:
    capabilities: Seamless Upgrades
    categories: AI/Machine Learning,Big Data
    description: Installs and manages a machine-learning platform from one custom resource.
    operatorframework.io/suggested-namespace: dais-system
    operator.openshift.io/uninstall-message: >-
      Delete the DataScienceCluster first, and wait for the deletion to finish. Otherwise the components remain installed.
    features.operators.openshift.io/proxy-aware: "true"
    features.operators.openshift.io/cnf: "false"
    features.operators.openshift.io/cni: "false"
    features.operators.openshift.io/csi: "false"
    features.operators.openshift.io/fips-compliant: "false"
    features.operators.openshift.io/tls-profiles: "false"
    features.operators.openshift.io/token-auth-aws: "false"
    features.operators.openshift.io/token-auth-azure: "false"
    features.operators.openshift.io/token-auth-gcp: "false"
  labels:
    operatorframework.io/os.linux: supported
spec:
  displayName: Dais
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
  keywords: [machine learning, mlops, ray, kueue, kubeflow, kserve, mlflow, spark, notebooks]
  maturity: alpha
  minKubeVersion: 1.32.0
  provider:
    name: Dais
  installModes:
  - {type: OwnNamespace, supported: false}
  - {type: SingleNamespace, supported: false}
  - {type: MultiNamespace, supported: false}
  - {type: AllNamespaces, supported: true}
  customresourcedefinitions:
    owned:
    # Descriptions come from the CRD's schema, and each component's fields are added after "components".
    - name: datascienceclusters.platform.dais.dev
      displayName: Data Science Cluster
      specDescriptors:
      - {path: components, displayName: Components}
      - {path: applicationsNamespace, displayName: Applications namespace, x-descriptors: ["urn:alm:descriptor:com.tectonic.ui:text"]}
      - {path: images, displayName: Image mirrors and pull secrets, x-descriptors: ["urn:alm:descriptor:com.tectonic.ui:advanced"]}
      - {path: scheduling, displayName: Scheduling, x-descriptors: ["urn:alm:descriptor:com.tectonic.ui:advanced"]}
      - {path: proxy, displayName: Proxy, x-descriptors: ["urn:alm:descriptor:com.tectonic.ui:advanced"]}
      - {path: trustedCABundle, displayName: Trusted CA bundle, x-descriptors: ["urn:alm:descriptor:com.tectonic.ui:advanced"]}
