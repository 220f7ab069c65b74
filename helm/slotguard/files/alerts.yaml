# Prometheus alert rules. docs/runbook.md has a section for each.
groups:
  - name: slotguard
    rules:
      - alert: SlotguardDown
        expr: absent(slotguard_view_age_seconds)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No slotguard replica is answering.
          description: Flink jobs are admitted unjudged, or all refused if the failure policy is Fail.
      - alert: SlotguardViewStale
        expr: slotguard_view_age_seconds > 60
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A slotguard replica has lost touch with the API server.
          description: "{{ $labels.instance }} last heard from it {{ $value | humanizeDuration }} ago."
      - alert: SlotguardLedgerFailing
        expr: sum(increase(slotguard_ledger_failures_total[10m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: slotguard cannot write its reservations.
          description: Jobs that are applied at the same moment may overcommit a quota.
      - alert: SlotguardSlowReviews
        expr: histogram_quantile(0.99, sum by (le) (rate(slotguard_review_duration_seconds_bucket[10m]))) > 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: slotguard's reviews are nearing the webhook timeout.
          description: The slowest one in a hundred takes {{ $value | humanizeDuration }}.
      - alert: SlotguardCertificateExpiring
        expr: slotguard_certificate_expiry_timestamp_seconds - time() < 7 * 86400
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: slotguard's serving certificate expires within a week.
          description: "{{ $labels.instance }} has not been given a new one."
