apiVersion: v1
kind: Service
metadata:
  name: slotguard
  {{- include "slotguard.metadata" . | nindent 2 }}
spec:
  selector:
    {{- include "slotguard.selectorLabels" . | nindent 4 }}
  ports:
    - name: https
      port: {{ .Values.service.port }}
      targetPort: https
    - name: management
      port: {{ .Values.ports.management }}
      targetPort: management
