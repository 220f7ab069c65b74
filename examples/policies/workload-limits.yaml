# No single job may be huge, and TaskManagers keep to the shape of the nodes. On a cluster of fixed
# size, a job that today's nodes cannot hold is denied too.
apiVersion: slotguard.io/v1alpha1
kind: FlinkCapacityPolicy
metadata:
  name: shapes
spec:
  rules:
    nodes-full: deny
    slots-idle: warn
  limits:
    parallelism: 32
    slots: 32
    taskManagers: 16
    cpu: 20
    memory: 64Gi
    memoryPerCore: {min: 1Gi, max: 4Gi}
    memoryPerSlot: {min: 512Mi}
    slotsPerCore: {min: 0.5, max: 2}
