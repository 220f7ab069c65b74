package io.slotguard.demand;

import java.util.List;
import java.util.Map;

/** The keys of Flink's configuration that bear on capacity. */
public final class Keys {
  public static final String SLOTS = "taskmanager.numberOfTaskSlots";
  public static final String DECLARED_TASK_MANAGERS = "taskmanager.numberOfTaskManagers";
  public static final String DEFAULT_PARALLELISM = "parallelism.default";
  public static final String MAX_SLOTS = "slotmanager.number-of-slots.max";
  static final String MIN_SLOTS = "slotmanager.number-of-slots.min";
  static final String MAX_TOTAL_CPU = "slotmanager.max-total-resource.cpu";
  static final String MAX_TOTAL_MEMORY = "slotmanager.max-total-resource.memory";
  static final String MIN_TOTAL_CPU = "slotmanager.min-total-resource.cpu";
  static final String MIN_TOTAL_MEMORY = "slotmanager.min-total-resource.memory";
  static final String REDUNDANT_TASK_MANAGERS = "slotmanager.redundant-taskmanager-num";
  static final String MAX_PARALLELISM = "pipeline.max-parallelism";
  static final String OVERRIDES = "pipeline.jobvertex-parallelism-overrides";
  static final String SCHEDULER = "jobmanager.scheduler";
  static final String SCHEDULER_MODE = "scheduler-mode";
  static final String RUNTIME_MODE = "execution.runtime-mode";
  static final String SHUFFLE_MODE = "execution.batch-shuffle-mode";
  static final String HIGH_AVAILABILITY = "high-availability.type";
  static final String JOB_MANAGER_REPLICAS = "kubernetes.jobmanager.replicas";
  static final String CPU_CORES = "taskmanager.cpu.cores";
  static final String MANAGED_SIZE = "taskmanager.memory.managed.size";
  static final String MANAGED_FRACTION = "taskmanager.memory.managed.fraction";
  static final String NETWORK_BUFFERS = "taskmanager.network.numberOfBuffers";
  static final String MERGE_BY_NAME = "kubernetes.operator.pod-template.merge-arrays-by-name";

  /** Old keys, which count only when the new one is absent. */
  static final Map<String, List<String>> DEPRECATED =
      Map.of(
          "kubernetes.taskmanager.cpu.amount",
          List.of("kubernetes.taskmanager.cpu"),
          "kubernetes.jobmanager.cpu.amount",
          List.of("kubernetes.jobmanager.cpu"),
          MANAGED_SIZE,
          List.of("taskmanager.memory.size"),
          "taskmanager.memory.network.min",
          List.of("taskmanager.network.memory.min"),
          "taskmanager.memory.network.max",
          List.of("taskmanager.network.memory.max"),
          "taskmanager.memory.network.fraction",
          List.of("taskmanager.network.memory.fraction"),
          HIGH_AVAILABILITY,
          List.of("high-availability", "recovery.mode"));

  private Keys() {}
}
