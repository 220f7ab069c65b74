# The launcher reads this once, to learn which classes to keep in its class-data archive. One job is
# admitted and one is denied, so that both paths are loaded.
apiVersion: v1
kind: ResourceQuota
metadata: {name: compute}
spec:
  hard: {requests.cpu: "6", requests.memory: 16Gi}
---
apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata: {name: admitted}
spec:
  image: flink:1.20
  flinkVersion: v1_20
  serviceAccount: flink
  flinkConfiguration: {taskmanager.numberOfTaskSlots: "2", state.backend.type: rocksdb}
  podTemplate:
    spec:
      nodeSelector: {pool: general}
      containers:
      - name: sidecar
        image: sidecar:1
        env: [{name: A, value: b}]
        resources: {requests: {cpu: 100m, memory: 64Mi}}
  jobManager: {resource: {cpu: 1, memory: 2048m}}
  taskManager: {resource: {cpu: 0.5, memory: 2Gi}}
  job: {jarURI: "local:///job.jar", parallelism: 1}
---
apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: denied
  annotations:
    slotguard.io/job-graph: |
      vertices:
        - {name: source, parallelism: 2, slotSharingGroup: sources}
        - {name: sink, parallelism: 8, inputs: [{id: source}]}
spec:
  image: flink:1.20
  flinkVersion: v1_20
  flinkConfiguration: {taskmanager.numberOfTaskSlots: "2", taskmanager.numberOfTaskManagers: "4"}
  jobManager: {resource: {cpu: 1, memory: 2048m}}
  taskManager: {resource: {cpu: 1, memory: 2048m}}
  job: {jarURI: "local:///job.jar", parallelism: 1}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: rendered}
spec:
  source: {path: chart}
