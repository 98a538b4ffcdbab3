apiVersion: apps/v1
kind: Deployment
metadata:
  name: training-operator
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: training-operator
  template:
    metadata:
      labels:
        app.kubernetes.io/name: training-operator
    spec:
      serviceAccountName: training-operator
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532 # the image's default user is root
        seccompProfile: {type: RuntimeDefault}
      containers:
      - name: manager
        image: ghcr.io/kubeflow/training-v1/training-operator:v1-93c5489
        args:
        - --leader-elect
        - --leader-election-id=training-operator
        - --webhook-service-name=training-operator-webhook
        - --webhook-secret-name=training-operator-webhook
        - --pytorch-init-container-template-file=/etc/manager/pytorch-init-containers.yaml
        - --mpi-kubectl-delivery-image=ghcr.io/kubeflow/training-v1/kubectl-delivery:v1-93c5489
        - --zap-devel=false
        env:
        - name: MY_POD_NAMESPACE
          value: ${dais:namespace}
        ports:
        - {name: health, containerPort: 8081}
        - {name: metrics, containerPort: 8080}
        - {name: webhook, containerPort: 9443}
        startupProbe:
          httpGet: {path: /healthz, port: health}
          periodSeconds: 2
          failureThreshold: 150
        livenessProbe:
          httpGet: {path: /healthz, port: health}
          periodSeconds: 20
          timeoutSeconds: 5
        readinessProbe:
          httpGet: {path: /readyz, port: health}
          periodSeconds: 5
          timeoutSeconds: 5
        resources:
          requests: {cpu: 50m, memory: 128Mi}
          limits: {memory: 1Gi}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - {name: config, mountPath: /etc/manager, readOnly: true}
        - {name: certificate, mountPath: /tmp/k8s-webhook-server/serving-certs, readOnly: true}
      volumes:
      - name: config
        configMap: {name: training-operator-config}
      - name: certificate
        secret: {secretName: training-operator-webhook}
