package io.slotguard.install;

/** Manifests for the install tests. */
final class Jobs {
  private Jobs() {}

  /** Takes 2 cores: a JobManager and one TaskManager. */
  static String fitting(String name) {
    return job(name, 2);
  }

  /** Needs 10 slots and may have 8. */
  static String shortOfSlots(String name) {
    return job(name, 10);
  }

  static String quota(int cores) {
    return """
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: compute}
    spec: {hard: {requests.cpu: "%d"}}
    """
        .formatted(cores);
  }

  private static String job(String name, int parallelism) {
    return """
    apiVersion: flink.apache.org/v1beta1
    kind: FlinkDeployment
    metadata: {name: %s}
    spec:
      image: flink:1.20
      flinkVersion: v1_20
      serviceAccount: flink
      flinkConfiguration: {taskmanager.numberOfTaskSlots: "2", taskmanager.numberOfTaskManagers: "4"}
      jobManager: {resource: {cpu: 1, memory: 2048m}}
      taskManager: {resource: {cpu: 1, memory: 2048m}}
      job: {jarURI: "local:///job.jar", parallelism: %d}
    """
        .formatted(name, parallelism);
  }
}
