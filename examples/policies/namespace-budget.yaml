# Each sandbox namespace may hold 16 slots, 12 cores and 32Gi.
apiVersion: slotguard.io/v1alpha1
kind: FlinkCapacityPolicy
metadata:
  name: sandboxes
spec:
  match:
    namespaceSelector:
      matchLabels: {environment: sandbox}
  budget:
    scope: Namespace
    slots: 16
    cpu: 12
    memory: 32Gi
