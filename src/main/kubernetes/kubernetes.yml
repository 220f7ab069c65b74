# What quarkus-kubernetes has no property for. It adds the rest from application.properties.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: slotguard
spec:
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  template:
    spec:
      serviceAccountName: slotguard
      enableServiceLinks: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: slotguard}
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: slotguard}
      containers:
        - name: slotguard
          env:
            - name: JAVA_TOOL_OPTIONS
              value: >-
                -XX:MaxRAMPercentage=60 -Xmn32m -XX:+UseSerialGC -XX:MinHeapFreeRatio=25 -XX:ActiveProcessorCount=2
                -XX:FreqInlineSize=150 -XX:InlineSmallCode=600 -XX:MaxInlineLevel=6 -XX:C1MaxInlineSize=10
                -XX:C1MaxInlineLevel=2 -XX:LoopUnrollLimit=0 -XX:LoopOptsCount=5
                -XX:+UseTransparentHugePages -XX:+ExitOnOutOfMemoryError
            - {name: MALLOC_ARENA_MAX, value: "2"}
            - {name: MALLOC_MMAP_THRESHOLD_, value: "16384"}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 64Mi}
