mode: warn
nodeAutoscaler: true
auditInterval: 0
extraArgs: [--service=slotguard]
operatorConfig: {namespace: default, name: operator}
webhook:
  failurePolicy: Fail
  excludeNamespaces: []
  namespaceSelector:
    matchLabels: {flink: "true"}
    matchExpressions: [{key: sandbox, operator: DoesNotExist}]
tls:
  source: certManager
image:
  digest: sha256:0000000000000000000000000000000000000000000000000000000000000000
imagePullSecrets: [{name: registry}]
podSecurityContext: {runAsUser: null, runAsGroup: null}
priorityClassName: system-cluster-critical
nodeSelector: {pool: system}
tolerations: [{key: system, operator: Exists}]
affinity:
  nodeAffinity:
    requiredDuringSchedulingIgnoredDuringExecution:
      nodeSelectorTerms: [{matchExpressions: [{key: spot, operator: DoesNotExist}]}]
podLabels: {team: platform}
podAnnotations: {note: "a: b"}
hostNetwork: true
defaultPolicy:
  enabled: true
  spec: {budget: {slots: 64}}
networkPolicy:
  enabled: true
  webhookFrom: [{ipBlock: {cidr: 10.0.0.0/28}}]
  managementFrom: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: monitoring}}}]
serviceMonitor: {enabled: true, labels: {release: prometheus}}
alerts: {enabled: true}
dashboard: {enabled: true}
