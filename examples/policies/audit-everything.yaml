# The first step of a rollout: nothing is denied and nobody is warned, and everything is recorded.
apiVersion: slotguard.io/v1alpha1
kind: FlinkCapacityPolicy
metadata:
  name: default
spec:
  mode: audit
