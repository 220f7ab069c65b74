# Operators at parallelism 2, in three slot sharing groups: 6 slots on 3 TaskManagers. Admitted.
apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: three-groups
  annotations:
    slotguard.io/job-graph: |
      vertices:
        - {name: kafka-a, parallelism: 2, slotSharingGroup: kafka-a}
        - {name: kafka-b, parallelism: 2, slotSharingGroup: kafka-b}
        - {name: join, parallelism: 2, inputs: [{id: kafka-a}, {id: kafka-b}]}
        - {name: sink, parallelism: 2, inputs: [{id: join}]}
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
