# Made by scripts/render-deploy from helm/slotguard and quarkus-kubernetes. Change those, not this file.
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: slotguard
  namespace: "slotguard"
  labels:
    app.kubernetes.io/name: slotguard
    app.kubernetes.io/version: "0.2.0"
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: slotguard
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: slotguard
  namespace: "slotguard"
  labels:
    app.kubernetes.io/name: slotguard
    app.kubernetes.io/version: "0.2.0"
---
# slotguard fills this. It is made here so that slotguard needs no right to create Secrets.
apiVersion: v1
kind: Secret
metadata:
  name: slotguard-tls
  namespace: "slotguard"
  labels:
    app.kubernetes.io/name: slotguard
    app.kubernetes.io/version: "0.2.0"
type: Opaque
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: slotguard
  labels:
    app.kubernetes.io/name: slotguard
    app.kubernetes.io/version: "0.2.0"
rules:
  - apiGroups: [""]
    resources: [namespaces, nodes, pods, resourcequotas, limitranges]
    verbs: [list, watch]
  - apiGroups: [""]
    resources: [serviceaccounts, persistentvolumeclaims, persistentvolumes]
    verbs: [list, watch]
  - apiGroups: [apps]
    resources: [daemonsets]
    verbs: [list, watch]
  - apiGroups: [scheduling.k8s.io]
    resources: [priorityclasses]
    verbs: [list, watch]
  - apiGroups: [node.k8s.io]
    resources: [runtimeclasses]
    verbs: [list, watch]
  - apiGroups: [quota.openshift.io]
    resources: [clusterresourcequotas]
    verbs: [list, watch]
  - apiGroups: [karpenter.sh]
    resources: [nodepools]
    verbs: [list, watch]
  # Cluster Autoscaler writes this in its own namespace, which may be any.
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [cluster-autoscaler-status]
    verbs: [list, watch]
  - apiGroups: [flink.apache.org]
    resources: [flinkdeployments, flinksessionjobs, flinkbluegreendeployments]
    verbs: [list, watch]
  - apiGroups: [slotguard.io]
    resources: [flinkcapacitypolicies]
    verbs: [list, watch]
  - apiGroups: [slotguard.io]
    resources: [flinkcapacitypolicies/status]
    verbs: [patch, update]
  - apiGroups: [wgpolicyk8s.io]
    resources: [policyreports]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: ["", events.k8s.io]
    resources: [events]
    verbs: [create, patch]
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingwebhookconfigurations, mutatingwebhookconfigurations]
    resourceNames: [slotguard]
    verbs: [get, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: slotguard
  labels:
    app.kubernetes.io/name: slotguard
    app.kubernetes.io/version: "0.2.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: slotguard
subjects:
  - kind: ServiceAccount
    name: slotguard
    namespace: "slotguard"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: slotguard
  namespace: "slotguard"
  labels:
    app.kubernetes.io/name: slotguard
    app.kubernetes.io/version: "0.2.0"
rules:
  # Kubernetes cannot limit create by name.
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [create]
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [slotguard-ledger]
    verbs: [get, list, watch, patch]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [slotguard-audit]
    verbs: [get, update, patch]
  - apiGroups: [""]
    resources: [secrets]
    resourceNames: [slotguard-tls]
    verbs: [get, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: slotguard-operator-config
  namespace: "slotguard"
  labels:
    app.kubernetes.io/name: slotguard
    app.kubernetes.io/version: "0.2.0"
rules:
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: ["flink-operator-config"]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: slotguard
  namespace: "slotguard"
  labels:
    app.kubernetes.io/name: slotguard
    app.kubernetes.io/version: "0.2.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: slotguard
subjects:
  - kind: ServiceAccount
    name: slotguard
    namespace: "slotguard"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: slotguard-operator-config
  namespace: "slotguard"
  labels:
    app.kubernetes.io/name: slotguard
    app.kubernetes.io/version: "0.2.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: slotguard-operator-config
subjects:
  - kind: ServiceAccount
    name: slotguard
    namespace: "slotguard"
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: slotguard
  labels:
    app.kubernetes.io/name: slotguard
    app.kubernetes.io/version: "0.2.0"
  annotations:
    # Or AKS rewrites namespaceSelector, and the next upgrade conflicts with it.
    admissions.enforcer/disabled: "true"
webhooks:
  - name: mutate.slotguard.io
    admissionReviewVersions: [v1]
    timeoutSeconds: 3
    failurePolicy: Ignore
    sideEffects: None
    reinvocationPolicy: IfNeeded
    clientConfig:
      service:
        namespace: "slotguard"
        name: slotguard
        port: 443
    rules:
      - apiGroups: [flink.apache.org]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        scope: Namespaced
        resources:
          - flinkdeployments
          - flinksessionjobs
          - flinkbluegreendeployments
    namespaceSelector:
      matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: NotIn
          values: ["kube-system","kube-public","kube-node-lease","slotguard"]
    # The API server decides these itself, so finalizers and the operator's health check go on
    # working while slotguard is down.
    matchConditions:
      - name: not-being-deleted
        expression: "!has(object.metadata.deletionTimestamp)"
      - name: not-the-operators-canary
        expression: object.metadata.?labels[?'flink.apache.org/canary'].orValue('') != 'true'
      - name: changes-what-is-judged
        expression: >-
          oldObject == null
          || object.?spec != oldObject.?spec
          || object.metadata.?labels.orValue({}) != oldObject.metadata.?labels.orValue({})
          || [object, oldObject].exists(side, side.metadata.?annotations.orValue({}).exists(key,
          key.startsWith('slotguard.io/')
          && object.metadata.?annotations[?key] != oldObject.metadata.?annotations[?key]))
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: slotguard
  labels:
    app.kubernetes.io/name: slotguard
    app.kubernetes.io/version: "0.2.0"
  annotations:
    # Or AKS rewrites namespaceSelector, and the next upgrade conflicts with it.
    admissions.enforcer/disabled: "true"
webhooks:
  - name: validate.slotguard.io
    admissionReviewVersions: [v1]
    timeoutSeconds: 10
    failurePolicy: Ignore
    sideEffects: NoneOnDryRun
    clientConfig:
      service:
        namespace: "slotguard"
        name: slotguard
        port: 443
    rules:
      - apiGroups: [flink.apache.org]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        scope: Namespaced
        resources:
          - flinkdeployments
          - flinkdeployments/scale
          - flinksessionjobs
          - flinkbluegreendeployments
    namespaceSelector:
      matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: NotIn
          values: ["kube-system","kube-public","kube-node-lease","slotguard"]
    # The API server decides these itself, so finalizers and the operator's health check go on
    # working while slotguard is down.
    matchConditions:
      - name: not-being-deleted
        expression: "!has(object.metadata.deletionTimestamp)"
      - name: not-the-operators-canary
        expression: object.metadata.?labels[?'flink.apache.org/canary'].orValue('') != 'true'
      - name: changes-what-is-judged
        expression: >-
          oldObject == null
          || object.?spec != oldObject.?spec
          || object.metadata.?labels.orValue({}) != oldObject.metadata.?labels.orValue({})
          || [object, oldObject].exists(side, side.metadata.?annotations.orValue({}).exists(key,
          key.startsWith('slotguard.io/')
          && object.metadata.?annotations[?key] != oldObject.metadata.?annotations[?key]))
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    app.quarkus.io/quarkus-version: 3.33.2
  labels:
    app.kubernetes.io/name: slotguard
    app.kubernetes.io/managed-by: quarkus
  name: slotguard
  namespace: slotguard
spec:
  ports:
    - name: https
      port: 443
      protocol: TCP
      targetPort: 8443
    - name: management
      port: 9000
      protocol: TCP
      targetPort: 9000
  selector:
    app.kubernetes.io/name: slotguard
  type: ClusterIP
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    app.quarkus.io/quarkus-version: 3.33.2
  labels:
    app.kubernetes.io/managed-by: quarkus
    app.kubernetes.io/name: slotguard
  name: slotguard
  namespace: slotguard
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: slotguard
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
  template:
    metadata:
      annotations:
        app.quarkus.io/quarkus-version: 3.33.2
      labels:
        app.kubernetes.io/managed-by: quarkus
        app.kubernetes.io/name: slotguard
    spec:
      containers:
        - args:
            - serve
            - --host=0.0.0.0
            - --port=8443
            - --management-port=9000
            - --namespace=slotguard
            - --mode=enforce
            - --stale-after=60s
            - --audit-interval=5m
            - --shutdown-delay=10s
            - --operator-config=slotguard/flink-operator-config
            - --tls-secret=slotguard-tls
            - --tls-overlap=10m
            - --secret-paths
          env:
            - name: JAVA_TOOL_OPTIONS
              value: -XX:MaxRAMPercentage=60 -Xmn32m -XX:+UseSerialGC -XX:MinHeapFreeRatio=25
                -XX:ActiveProcessorCount=2 -XX:FreqInlineSize=150 -XX:InlineSmallCode=600
                -XX:MaxInlineLevel=6 -XX:C1MaxInlineSize=10 -XX:C1MaxInlineLevel=2
                -XX:LoopUnrollLimit=0 -XX:LoopOptsCount=5 -XX:+UseTransparentHugePages
                -XX:+ExitOnOutOfMemoryError
            - name: MALLOC_ARENA_MAX
              value: "2"
            - name: MALLOC_MMAP_THRESHOLD_
              value: "16384"
          image: slotguard:0.2.0
          imagePullPolicy: IfNotPresent
          livenessProbe:
            failureThreshold: 6
            httpGet:
              path: /q/health/live
              port: 9000
              scheme: HTTP
            initialDelaySeconds: 0
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 5
          name: slotguard
          ports:
            - containerPort: 8443
              name: https
              protocol: TCP
            - containerPort: 9000
              name: management
              protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /q/health/ready
              port: 9000
              scheme: HTTP
            initialDelaySeconds: 0
            periodSeconds: 3
            successThreshold: 1
            timeoutSeconds: 3
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 250m
              memory: 512Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          startupProbe:
            failureThreshold: 90
            httpGet:
              path: /q/health/started
              port: 9000
              scheme: HTTP
            initialDelaySeconds: 0
            periodSeconds: 2
            successThreshold: 1
            timeoutSeconds: 2
          volumeMounts:
            - mountPath: /tmp
              name: tmp
      enableServiceLinks: false
      securityContext:
        runAsGroup: 65532
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: slotguard
      terminationGracePeriodSeconds: 30
      topologySpreadConstraints:
        - labelSelector:
            matchLabels:
              app.kubernetes.io/name: slotguard
          maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
        - labelSelector:
            matchLabels:
              app.kubernetes.io/name: slotguard
          maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: ScheduleAnyway
      volumes:
        - emptyDir:
            sizeLimit: 64Mi
          name: tmp
