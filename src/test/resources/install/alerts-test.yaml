rule_files: [../../../../helm/slotguard/files/alerts.yaml]
tests:
  - name: a healthy replica raises nothing
    interval: 1m
    input_series:
      - {series: slotguard_view_age_seconds, values: 5+0x90}
      - {series: slotguard_ledger_failures_total, values: 3+0x90}
      - {series: 'slotguard_review_duration_seconds_bucket{le="0.1"}', values: 0+10x90}
      - {series: 'slotguard_review_duration_seconds_bucket{le="+Inf"}', values: 0+10x90}
      - {series: slotguard_certificate_expiry_timestamp_seconds, values: 2592000+0x90}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 80m, exp_samples: []}
  - name: an ailing replica raises each warning
    interval: 1m
    input_series:
      - {series: slotguard_view_age_seconds, values: 0+60x90}
      - {series: slotguard_ledger_failures_total, values: 0+1x90}
      - {series: 'slotguard_review_duration_seconds_bucket{le="1"}', values: 0+5x90}
      - {series: 'slotguard_review_duration_seconds_bucket{le="3"}', values: 0+10x90}
      - {series: 'slotguard_review_duration_seconds_bucket{le="+Inf"}', values: 0+10x90}
      - {series: slotguard_certificate_expiry_timestamp_seconds, values: 86400+0x90}
    promql_expr_test:
      - expr: count(ALERTS{alertstate="firing", severity="warning"})
        eval_time: 80m
        exp_samples: [{value: 4}]
  - name: no replica
    interval: 1m
    input_series:
      - {series: slotguard_view_age_seconds, values: 5 5 stale}
    promql_expr_test:
      - expr: count(ALERTS{alertstate="firing", alertname="SlotguardDown"})
        eval_time: 10m
        exp_samples: [{value: 1}]
