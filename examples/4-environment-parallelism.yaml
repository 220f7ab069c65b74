# env.setParallelism(8) on five tasks in one group: 8 slots on 4 TaskManagers. Admitted.
apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: environment-parallelism
  annotations:
    slotguard.io/job-graph: |
      parallelism: 8
      vertices:
        - {name: kafka-a}
        - {name: kafka-b}
        - {name: join, inputs: [{id: kafka-a}, {id: kafka-b}]}
        - {name: window, inputs: [{id: join}]}
        - {name: sink, inputs: [{id: window}]}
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
