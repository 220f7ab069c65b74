{{- if eq .Values.tls.source "selfManaged" }}
---
# slotguard fills this. It is made here so that slotguard needs no right to create Secrets.
apiVersion: v1
kind: Secret
metadata:
  name: slotguard-tls
  {{- include "slotguard.metadata" . | nindent 2 }}
type: Opaque
{{- else if eq .Values.tls.source "certManager" }}
{{- if not .Values.tls.issuerRef }}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: slotguard-self-signed
  {{- include "slotguard.metadata" . | nindent 2 }}
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: slotguard-ca
  {{- include "slotguard.metadata" . | nindent 2 }}
spec:
  isCA: true
  commonName: slotguard-ca
  secretName: slotguard-ca
  duration: 26280h
  # A renewed CA keeps its key, so it still vouches for the certificate being served.
  privateKey: {algorithm: ECDSA, size: 256, rotationPolicy: Never}
  issuerRef: {name: slotguard-self-signed, kind: Issuer}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: slotguard-ca
  {{- include "slotguard.metadata" . | nindent 2 }}
spec:
  ca: {secretName: slotguard-ca}
{{- end }}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: slotguard-serving
  {{- include "slotguard.metadata" . | nindent 2 }}
spec:
  secretName: slotguard-serving
  dnsNames: [slotguard.{{ .Release.Namespace }}.svc]
  usages: [digital signature, server auth]
  privateKey: {algorithm: ECDSA, size: 256, rotationPolicy: Always}
  issuerRef:
    {{- .Values.tls.issuerRef | default (dict "name" "slotguard-ca" "kind" "Issuer") | toYaml | nindent 4 }}
{{- end }}
{{- with .Values.tls.clientCa }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: slotguard-client-ca
  {{- include "slotguard.metadata" $ | nindent 2 }}
data:
  ca.crt: {{ quote . }}
{{- end }}
