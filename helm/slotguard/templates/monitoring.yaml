{{- $labels := include "slotguard.labels" . | fromYaml }}
{{- if .Values.serviceMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: slotguard
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- merge (dict) $labels .Values.serviceMonitor.labels | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels:
      {{- include "slotguard.selectorLabels" . | nindent 6 }}
  endpoints:
    - port: management
      path: /q/metrics
      interval: {{ .Values.serviceMonitor.interval }}
      # The namespace label of a metric is the workload's, not slotguard's own.
      honorLabels: true
{{- end }}
{{- if .Values.alerts.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: slotguard
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- merge (dict) $labels .Values.alerts.labels | toYaml | nindent 4 }}
spec:
  {{- .Files.Get "files/alerts.yaml" | nindent 2 }}
{{- end }}
{{- if .Values.dashboard.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: slotguard-dashboard
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- merge (dict) $labels .Values.dashboard.labels | toYaml | nindent 4 }}
data:
  slotguard.json: |
    {{- .Files.Get "files/dashboard.json" | nindent 4 }}
{{- end }}
