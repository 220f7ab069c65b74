package io.slotguard.diagnose;

/** The phrases of Flink, fabric8 and Kubernetes that matter. None may contain another. */
enum Marker {
  JOB_STARTED("Starting execution of job "),
  JOB_SWITCHED(") switched from state "),
  JOB_ENDED(" reached terminal state "),
  BATCH_STATE_BACKEND("BatchExecutionStateBackend"),
  BATCH_SCHEDULER("AdaptiveBatchScheduler"),
  REQUIREMENTS("Received resource requirements from job "),
  REQUIRED_SLOTS("numberOfRequiredSlots="),
  MATCHING("Missing resources:"),
  TASK_FAILED("switched from SCHEDULED to FAILED"),
  ADAPTIVE_START_FAILED("Failed to go from CreatingExecutionGraph"),

  NO_RESOURCE_EXCEPTION("NoResourceAvailableException: "),
  FAILING_REQUESTS("Could not acquire the minimum required resources, failing"),
  SLOT_POOL_STATUS("Current slot pool status: Registered TMs: "),
  NO_MORE_SLOTS("Could not acquire the minimum required resources."),
  REQUEST_TIMEOUT("Could not allocate the required slot within slot request timeout"),
  BATCH_REQUEST_TIMEOUT("Pending slot request timed out in slot pool"),
  BELOW_MINIMUM("Not enough resources available for scheduling"),
  SUBTASK_COUNTS("Slots required: "),
  PLACED_SUBTASK(")) @ "),

  // Flink writes both "Max" and "max".
  CAP_REACHED("ax total resource limitation <"),
  UNFULFILLED("Could not fulfill resource requirements of job "),

  POD_REQUESTED("Creating new TaskManager pod with name "),
  POD_CREATED(" is created."),
  POD_SCHEDULED("Received new TaskManager pod: "),
  POD_NOT_CREATED("Could not create pod "),
  POD_CANCELLED(" is cancelled before "),
  POD_DELETED(" is terminated before being scheduled"),
  PODS_RECOVERED(" pods from previous attempts"),
  FORBIDDEN(" is forbidden: "),
  ABOVE_DEFAULT_LIMIT(": must be less than or equal to "),
  WEBHOOK_DENIED(" denied the request: "),
  NO_NODE(" nodes are available: ");

  private final String phrase;

  Marker(String phrase) {
    this.phrase = phrase;
  }

  String phrase() {
    return phrase;
  }
}
