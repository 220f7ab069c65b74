# docs/chart-values.md explains each value.

# The most that a finding may do: enforce, warn or audit.
mode: enforce
nodeAutoscaler: false
staleAfter: 60s
auditInterval: 5m
extraArgs: []

# The Flink operator's ConfigMap, which holds the defaults of every job.
operatorConfig:
  namespace: ""
  name: flink-operator-config

webhook:
  # Of the validating hook. The mutating hook always fails open.
  failurePolicy: Ignore
  timeoutSeconds: 10
  # slotguard keeps a secret in each hook's path, and serves no other caller.
  secretPaths: true
  # The release's own namespace is always left out too.
  excludeNamespaces: [kube-system, kube-public, kube-node-lease]
  namespaceSelector: {}

tls:
  # selfManaged, certManager or secret.
  source: selfManaged
  overlap: 10m
  issuerRef: {}
  secretName: ""
  caBundle: ""
  clientCa: ""

image:
  repository: slotguard
  tag: ""
  digest: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

replicas: 2
resources:
  requests:
    cpu: 250m
    memory: 512Mi
  limits:
    memory: 512Mi
# The JVM needs about 170 MiB beside its heap. A small young generation leaves the heap to the view,
# so that full collections stay rare, and the serial collector has the least overhead at this size.
# With no CPU limit the JVM, like glibc, would size itself by the cores of the node. Less inlining
# and loop tuning save the compiler some 30 MiB and half its time, and huge pages make a review a
# sixth quicker. Out of memory, a replica restarts and does not judge on half a view.
javaOptions: >-
  -XX:MaxRAMPercentage=60 -Xmn32m -XX:+UseSerialGC -XX:MinHeapFreeRatio=25 -XX:ActiveProcessorCount=2
  -XX:FreqInlineSize=150 -XX:InlineSmallCode=600 -XX:MaxInlineLevel=6 -XX:C1MaxInlineSize=10
  -XX:C1MaxInlineLevel=2 -XX:LoopUnrollLimit=0 -XX:LoopOptsCount=5
  -XX:+UseTransparentHugePages -XX:+ExitOnOutOfMemoryError
shutdownDelaySeconds: 10
podDisruptionBudget:
  enabled: true
podSecurityContext:
  runAsUser: 65532
  runAsGroup: 65532
priorityClassName: ""
nodeSelector: {}
tolerations: []
affinity: {}
podLabels: {}
podAnnotations: {}
hostNetwork: false
ports:
  webhook: 8443
  management: 9000
service:
  port: 443

defaultPolicy:
  enabled: false
  spec: {}

networkPolicy:
  enabled: false
  webhookFrom: []
  managementFrom: []

serviceMonitor:
  enabled: false
  interval: 30s
  labels: {}

alerts:
  enabled: false
  labels: {}

dashboard:
  enabled: false
  labels:
    grafana_dashboard: "1"
