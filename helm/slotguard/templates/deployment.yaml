{{- $mounted := ne .Values.tls.source "selfManaged" -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: slotguard
  {{- include "slotguard.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  strategy:
    rollingUpdate:
      {{- if .Values.hostNetwork }}
      # A new pod may need the host ports of an old one.
      maxSurge: 0
      maxUnavailable: 1
      {{- else }}
      maxSurge: 1
      maxUnavailable: 0
      {{- end }}
  selector:
    matchLabels:
      {{- include "slotguard.selectorLabels" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "slotguard.labels" . | fromYaml) .Values.podLabels | toYaml | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: slotguard
      enableServiceLinks: false
      terminationGracePeriodSeconds: {{ add .Values.shutdownDelaySeconds 20 }}
      securityContext:
        {{- mergeOverwrite (dict "runAsNonRoot" true "seccompProfile" (dict "type" "RuntimeDefault")) (.Values.podSecurityContext | default dict) | toYaml | nindent 8 }}
      topologySpreadConstraints:
        {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "slotguard.selectorLabels" $ | nindent 14 }}
        {{- end }}
      {{- if .Values.hostNetwork }}
      hostNetwork: true
      dnsPolicy: ClusterFirstWithHostNet
      {{- end }}
      {{- range $field := list "priorityClassName" "imagePullSecrets" "nodeSelector" "tolerations" "affinity" }}
      {{- with get $.Values $field }}
      {{- dict $field . | toYaml | nindent 6 }}
      {{- end }}
      {{- end }}
      containers:
        - name: slotguard
          {{- with .Values.image }}
          image: "{{ .repository }}{{ if .digest }}@{{ .digest }}{{ else }}:{{ .tag | default $.Chart.AppVersion }}{{ end }}"
          imagePullPolicy: {{ .pullPolicy }}
          {{- end }}
          args:
            - serve
            - --host=0.0.0.0
            - --port={{ .Values.ports.webhook }}
            - --management-port={{ .Values.ports.management }}
            - --namespace={{ .Release.Namespace }}
            - --mode={{ .Values.mode }}
            - --stale-after={{ .Values.staleAfter }}
            - --audit-interval={{ .Values.auditInterval }}
            - --shutdown-delay={{ .Values.shutdownDelaySeconds }}s
            {{- with .Values.operatorConfig.name }}
            - --operator-config={{ include "slotguard.operatorNamespace" $ }}/{{ . }}
            {{- end }}
            {{- if .Values.nodeAutoscaler }}
            - --node-autoscaler
            {{- end }}
            {{- if $mounted }}
            - --tls-cert=/etc/slotguard/tls/tls.crt
            - --tls-key=/etc/slotguard/tls/tls.key
            {{- else }}
            - --tls-secret=slotguard-tls
            - --tls-overlap={{ .Values.tls.overlap }}
            {{- end }}
            {{- if include "slotguard.secretPaths" . }}
            - --secret-paths
            {{- end }}
            {{- if .Values.tls.clientCa }}
            - --client-ca=/etc/slotguard/client-ca/ca.crt
            {{- end }}
            {{- range .Values.extraArgs }}
            - {{ quote . }}
            {{- end }}
          env:
            - name: JAVA_TOOL_OPTIONS
              value: {{ .Values.javaOptions | quote }}
            - name: MALLOC_ARENA_MAX
              value: "2"
            # glibc then gives back what the compiler frees.
            - name: MALLOC_MMAP_THRESHOLD_
              value: "16384"
          ports:
            - name: https
              containerPort: {{ .Values.ports.webhook }}
            - name: management
              containerPort: {{ .Values.ports.management }}
          startupProbe:
            httpGet: {path: /q/health/started, port: management}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: {path: /q/health/live, port: management}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /q/health/ready, port: management}
            periodSeconds: 3
            timeoutSeconds: 3
            failureThreshold: 3
          resources:
            {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            {{- if $mounted }}
            - {name: tls, mountPath: /etc/slotguard/tls, readOnly: true}
            {{- end }}
            {{- if .Values.tls.clientCa }}
            - {name: client-ca, mountPath: /etc/slotguard/client-ca, readOnly: true}
            {{- end }}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 64Mi}
        {{- if eq .Values.tls.source "certManager" }}
        - name: tls
          secret: {secretName: slotguard-serving}
        {{- else if $mounted }}
        - name: tls
          secret: {secretName: {{ required "tls.source=secret needs tls.secretName" .Values.tls.secretName | quote }}}
        {{- end }}
        {{- if .Values.tls.clientCa }}
        - name: client-ca
          configMap: {name: slotguard-client-ca}
        {{- end }}
