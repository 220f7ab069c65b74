# 29 subtasks in groups whose widest vertices are 8, 1 and 1: 10 slots, where 8 can be had. Denied.
apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: orders
  annotations:
    slotguard.io/job-graph: |
      parallelism: 8
      vertices:
        - {name: kafka-a, parallelism: 1, slotSharingGroup: kafka-a}
        - {name: kafka-b, parallelism: 1, slotSharingGroup: kafka-b}
        - {name: rules, parallelism: 1}
        - {name: parse, inputs: [{id: kafka-a}, {id: kafka-b}]}
        - {name: join, inputs: [{id: parse}, {id: rules}]}
        - {name: window, inputs: [{id: join}]}
        - {name: alerts, parallelism: 1, inputs: [{id: window}]}
        - {name: archive, parallelism: 1, inputs: [{id: window}]}
spec:
  image: flink:1.20
  flinkVersion: v1_20
  serviceAccount: flink
  flinkConfiguration:
    taskmanager.numberOfTaskSlots: "2"
    taskmanager.numberOfTaskManagers: "4"
  jobManager:
    resource: {cpu: 1, memory: 1Gi}
  taskManager:
    resource: {cpu: 1, memory: 2Gi}
  job:
    jarURI: local:///opt/flink/usrlib/orders.jar
    parallelism: 1
    upgradeMode: stateless
