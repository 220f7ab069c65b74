# No parallelism in the code: 1 slot on 1 TaskManager, whose other slot idles. Admitted.
apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: default-parallelism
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
