# Two namespaces draw on one pool. One job may go over it for a while.
apiVersion: slotguard.io/v1alpha1
kind: FlinkCapacityPolicy
metadata:
  name: analytics
spec:
  match:
    namespaces: [orders, fraud]
  budget:
    scope: Shared
    slots: 64
    taskManagers: 32
    cpu: 40
    memory: 128Gi
  exemptions:
    - namespace: fraud
      name: backfill
      rules: [budget-exceeded]
      until: "2037-03-01T00:00:00Z"
      reason: Replays last year's payments
