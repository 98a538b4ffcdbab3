apiVersion: apps/v1
kind: Deployment
metadata:
  name: dais
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: dais
  template:
    metadata:
      labels:
        app.kubernetes.io/name: dais
    spec:
      serviceAccountName: dais
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
      - name: manager
        image: dais:latest
        imagePullPolicy: IfNotPresent
        args:
        - manager
        - --leader-elect
        - --metrics-bind-address=:8443
        - --health-probe-bind-address=:8081
        env:
        - name: POD_NAMESPACE
          valueFrom:
            fieldRef:
              fieldPath: metadata.namespace
        - name: GOMEMLIMIT
          valueFrom:
            resourceFieldRef: {resource: limits.memory, divisor: "1"}
        ports:
        - name: metrics
          containerPort: 8443
        - name: probes
          containerPort: 8081
        livenessProbe:
          httpGet: {path: /healthz, port: probes}
          periodSeconds: 20
          timeoutSeconds: 5
        readinessProbe:
          httpGet: {path: /readyz, port: probes}
          periodSeconds: 5
          timeoutSeconds: 5
        resources:
          # These values are based on the measurements in docs/performance.md.
          requests: {cpu: 10m, memory: 96Mi}
          limits: {memory: 384Mi}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities:
            drop: [ALL]
