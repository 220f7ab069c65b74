{{- if .Values.defaultPolicy.enabled -}}
apiVersion: slotguard.io/v1alpha1
kind: FlinkCapacityPolicy
metadata:
  name: default
  labels:
    {{- include "slotguard.labels" . | nindent 4 }}
  annotations:
    helm.sh/resource-policy: keep
spec:
  {{- toYaml .Values.defaultPolicy.spec | nindent 2 }}
{{- end }}
