apiVersion: apps/v1
kind: Deployment
metadata:
  name: kubeflow-trainer-controller-manager
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: kubeflow-trainer-controller-manager
  template:
    metadata:
      labels:
        app.kubernetes.io/name: kubeflow-trainer-controller-manager
    spec:
      serviceAccountName: kubeflow-trainer-controller-manager
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
      - name: manager
        image: ghcr.io/kubeflow/trainer/trainer-controller-manager:v2.4.0
        args: [--config=/etc/manager/config.yaml]
        ports:
        - {name: health, containerPort: 8081}
        - {name: metrics, containerPort: 8443}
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
        configMap: {name: kubeflow-trainer-config}
      - name: certificate
        secret:
          secretName: kubeflow-trainer-webhook
          items:
          - {key: tls.crt, path: tls.crt}
          - {key: tls.key, path: tls.key}
