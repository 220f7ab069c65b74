package io.slotguard.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.slotguard.manifest.Workload;
import java.util.Set;

/**
 * Where the operator has got to with a workload, which decides whether its spec or its pods speak
 * for it.
 */
public enum Lifecycle {
  /** Its pods may be yet to come, so its wanted size is promised. */
  UNSETTLED,
  RUNNING,
  /** Suspended, finished, failed or being deleted: it holds only what still runs. */
  STOPPED;

  private static final Set<String> IN_MOTION = Set.of("UPGRADING", "ROLLING_BACK");
  private static final Set<String> ENDED = Set.of("FINISHED", "FAILED", "CANCELED");

  /**
   * Whether the operator has seen the workload, but its pods are still those of an earlier spec.
   */
  public static boolean isBeingReplaced(Workload workload) {
    JsonNode status = workload.json().path("status");
    return (status.has("observedGeneration") && isBehind(workload))
        || IN_MOTION.contains(status.path("lifecycleState").asText())
        || IN_MOTION.contains(status.path("reconciliationStatus").path("state").asText())
        || BlueGreen.isInMotion(workload);
  }

  private static boolean isBehind(Workload workload) {
    return workload.json().path("status").path("observedGeneration").asLong()
        < workload.metadata().path("generation").asLong();
  }

  public static Lifecycle of(Workload workload) {
    if (workload.isSuspended() || workload.isDeleting()) {
      return STOPPED;
    }
    JsonNode status = workload.json().path("status");
    String state = status.path("lifecycleState").asText();
    // The operator reports FINISHED in the middle of an upgrade, so the job's state is asked last.
    if (isBehind(workload) || isBeingReplaced(workload)) {
      return UNSETTLED;
    }
    if (state.equals("SUSPENDED")
        || state.equals("FAILED")
        || ENDED.contains(status.path("jobStatus").path("state").asText())) {
      return STOPPED;
    }
    return state.equals("STABLE") || state.equals("ROLLED_BACK") ? RUNNING : UNSETTLED;
  }
}
