# A small cluster as `kubectl get -o yaml` would list it, for --cluster.
apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: ResourceQuota
    metadata: {name: compute, namespace: default}
    spec:
      hard: {requests.cpu: "12", requests.memory: 32Gi}
  - apiVersion: v1
    kind: ResourceQuota
    metadata: {name: compute, namespace: fraud}
    spec:
      hard: {requests.cpu: "8", requests.memory: 32Gi}
  - apiVersion: slotguard.io/v1alpha1
    kind: FlinkCapacityPolicy
    metadata: {name: analytics}
    spec:
      match: {namespaces: [default, fraud]}
      budget: {scope: Shared, slots: 40}
  - apiVersion: v1
    kind: Node
    metadata: {name: node-1, labels: {pool: streaming}}
    status:
      allocatable: {cpu: "16", memory: 64Gi, pods: "110"}
  - apiVersion: flink.apache.org/v1beta1
    kind: FlinkDeployment
    metadata: {name: clicks, namespace: default}
    spec:
      flinkVersion: v1_20
      flinkConfiguration: {taskmanager.numberOfTaskSlots: "4"}
      jobManager: {resource: {cpu: 1, memory: 1Gi}}
      taskManager: {resource: {cpu: 2, memory: 8Gi}}
      job: {jarURI: "local:///opt/flink/usrlib/clicks.jar", parallelism: 5}
  - apiVersion: flink.apache.org/v1beta1
    kind: FlinkDeployment
    metadata: {name: scoring, namespace: fraud}
    spec:
      flinkVersion: v1_20
      flinkConfiguration: {taskmanager.numberOfTaskSlots: "4"}
      jobManager: {resource: {cpu: 1, memory: 1Gi}}
      taskManager: {resource: {cpu: 2, memory: 4Gi}}
      job: {jarURI: "local:///opt/flink/usrlib/scoring.jar", parallelism: 15}
