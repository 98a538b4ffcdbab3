# For promtool test rules. rules.yaml is the spec of config/prometheus/alerts.yaml.
rule_files: [rules.yaml]
tests:
- name: a component that is down, one that recovers, one that stalls and one whose removal is blocked
  interval: 1m
  input_series:
  - {series: 'up{job="dais-metrics"}', values: 1+0x30}
  - {series: 'dais_component_ready{component="ray"}', values: 0+0x30}
  - {series: 'dais_component_stalled{component="ray"}', values: 0+0x30}
  - {series: 'dais_component_ready{component="jobset"}', values: 0+0x10 1+0x20}
  - {series: 'dais_component_ready{component="kueue"}', values: 0+0x30}
  - {series: 'dais_component_stalled{component="kueue"}', values: 1+0x30}
  - {series: 'dais_component_ready{component="kserve"}', values: 0+0x30}
  - {series: 'dais_component_info{component="kserve", state="Removed"}', values: 1+0x30}
  promql_expr_test:
  - {expr: 'ALERTS{alertstate="firing"}', eval_time: 4m}
  - expr: count by (alertname, component) (ALERTS{alertstate="firing"})
    eval_time: 16m
    exp_samples:
    - {labels: '{alertname="DaisComponentDown", component="ray"}', value: 1}
    - {labels: '{alertname="DaisComponentStalled", component="kueue"}', value: 1}
  alert_rule_test:
  - alertname: DaisComponentDown
    eval_time: 16m
    exp_alerts:
    - exp_labels: {component: ray, severity: warning}
      exp_annotations:
        summary: ray has not been Ready for 15 minutes; dais status names the cause.
        runbook_url: docs/troubleshooting.md

- name: persistent and transient errors, and a queue that does not drain
  interval: 1m
  input_series:
  - {series: 'up{job="dais-metrics"}', values: 1+0x30}
  - {series: 'controller_runtime_reconcile_errors_total{job="dais-metrics", controller="ray"}', values: 0+4x30}
  - {series: 'controller_runtime_reconcile_errors_total{job="dais-metrics", controller="jobset"}', values: 0+4x3 12+0x27}
  - {series: 'workqueue_depth{job="dais-metrics", controller="kserve"}', values: 1+0x30}
  - {series: 'workqueue_depth{job="dais-metrics", controller="ray"}', values: 1+0x10 0 1+0x19}
  - {series: 'workqueue_depth{job="another-operator", controller="other"}', values: 1+0x30}
  promql_expr_test:
  - expr: count by (alertname, controller) (ALERTS{alertstate="firing"})
    eval_time: 25m
    exp_samples:
    - {labels: '{alertname="DaisReconcileErrors", controller="ray"}', value: 1}
    - {labels: '{alertname="DaisQueueNotDraining", controller="kserve"}', value: 1}

- name: an operator that stops responding
  interval: 1m
  input_series:
  - {series: 'up{job="dais-metrics"}', values: 1+0x5 0+0x25}
  promql_expr_test:
  - {expr: 'ALERTS{alertstate="firing"}', eval_time: 14m}
  - expr: count by (alertname) (ALERTS{alertstate="firing"})
    eval_time: 17m
    exp_samples: [{labels: '{alertname="DaisOperatorDown"}', value: 1}]
