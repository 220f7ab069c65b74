{{/* A cluster needs one slotguard, so objects have fixed names whatever the release is called. */}}

{{- define "slotguard.selectorLabels" -}}
app.kubernetes.io/name: slotguard
{{- end }}

{{- define "slotguard.labels" -}}
{{ include "slotguard.selectorLabels" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
{{- end }}

{{- define "slotguard.metadata" -}}
namespace: {{ .Release.Namespace | quote }}
labels:
  {{- include "slotguard.labels" . | nindent 2 }}
{{- end }}

{{- define "slotguard.operatorNamespace" -}}
{{ .Values.operatorConfig.namespace | default .Release.Namespace }}
{{- end }}

{{/* Takes (list root kind name): the part of a binding that grants a role to slotguard. */}}
{{- define "slotguard.grant" -}}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ index . 1 }}
  name: {{ index . 2 }}
subjects:
  - kind: ServiceAccount
    name: slotguard
    namespace: {{ (index . 0).Release.Namespace | quote }}
{{- end }}

{{/* Takes (list root role namespace configMap): leave to follow one ConfigMap. */}}
{{- define "slotguard.configMapReader" -}}
{{- $root := index . 0 -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ index . 1 }}
  namespace: {{ index . 2 | quote }}
  labels:
    {{- include "slotguard.labels" $root | nindent 4 }}
rules:
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [{{ index . 3 | quote }}]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ index . 1 }}
  namespace: {{ index . 2 | quote }}
  labels:
    {{- include "slotguard.labels" $root | nindent 4 }}
{{ include "slotguard.grant" (list $root "Role" (index . 1)) }}
{{- end }}
