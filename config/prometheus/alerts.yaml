apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: dais
spec:
  groups:
  - name: dais
    rules:
    - alert: DaisComponentDown
      expr: >-
        max by (component) (dais_component_ready) == 0
        unless on (component) (dais_component_stalled == 1 or dais_component_info{state="Removed"})
      for: 15m
      labels: {severity: warning}
      annotations:
        summary: "{{ $labels.component }} has not been Ready for 15 minutes; dais status names the cause."
        runbook_url: docs/troubleshooting.md
    - alert: DaisComponentStalled
      expr: max by (component) (dais_component_stalled) == 1
      for: 5m
      labels: {severity: warning}
      annotations:
        summary: "{{ $labels.component }} is Stalled and needs manual intervention; dais status shows the resolution."
        runbook_url: docs/troubleshooting.md
    - alert: DaisReconcileErrors
      expr: sum by (controller) (increase(controller_runtime_reconcile_errors_total{job="dais-metrics"}[5m])) > 0
      for: 15m
      labels: {severity: warning}
      annotations:
        summary: "Reconciles of {{ $labels.controller }} have been failing for 15 minutes; dais status shows the errors."
        runbook_url: docs/troubleshooting.md
    - alert: DaisQueueNotDraining
      expr: sum by (controller) (workqueue_depth{job="dais-metrics"}) > 0
      for: 20m
      labels: {severity: warning}
      annotations:
        summary: "The work queue of controller {{ $labels.controller }} has not been empty for 20 minutes."
        runbook_url: docs/troubleshooting.md
    - alert: DaisOperatorDown
      expr: absent(up{job="dais-metrics"} == 1)
      for: 10m
      labels: {severity: warning}
      annotations:
        summary: The operator has been unreachable for 10 minutes, so drift is not repaired and the other alerts have no data.
        runbook_url: docs/troubleshooting.md
