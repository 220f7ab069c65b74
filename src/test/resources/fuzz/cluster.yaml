# What the fuzzed requests are judged against: something for every rule to read.
apiVersion: v1
kind: ResourceQuota
metadata: {name: compute}
spec:
  hard: {requests.cpu: "12", requests.memory: 32Gi, limits.memory: 64Gi, pods: "20"}
---
apiVersion: v1
kind: LimitRange
metadata: {name: bounds}
spec:
  limits:
    - {type: Container, max: {cpu: "4", memory: 16Gi}, defaultRequest: {cpu: 100m, memory: 64Mi}}
---
apiVersion: v1
kind: Node
metadata: {name: a, labels: {zone: a, kubernetes.io/hostname: a}}
status:
  allocatable: {cpu: "8", memory: 32Gi, pods: "110"}
---
apiVersion: slotguard.io/v1alpha1
kind: FlinkCapacityPolicy
metadata: {name: all}
spec:
  budget: {scope: Namespace, slots: 32, cpu: "16"}
  limits: {parallelism: 64, memoryPerCore: {min: 1Gi, max: 8Gi}}
---
apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata: {name: session, uid: "1", generation: 1}
spec:
  flinkVersion: v1_20
  mode: standalone
  flinkConfiguration: {taskmanager.numberOfTaskSlots: "2"}
  jobManager: {resource: {cpu: 1, memory: 1g}}
  taskManager: {replicas: 2, resource: {cpu: 1, memory: 2g}}
