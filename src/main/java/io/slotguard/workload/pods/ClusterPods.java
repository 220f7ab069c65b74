package io.slotguard.workload.pods;

import java.util.ArrayList;
import java.util.List;

/** The two pods of one Flink cluster, as they would be admitted. */
public record ClusterPods(AdmittedPod jobManager, AdmittedPod taskManager) {
  public Footprint footprint(long jobManagers, long taskManagers) {
    List<PodGroup> groups =
        new ArrayList<>(List.of(jobManager.times(jobManagers), taskManager.times(taskManagers)));
    groups.removeIf(group -> group.count() <= 0);
    return new Footprint(
        groups,
        jobManager.claims().times(jobManagers).plus(taskManager.claims().times(taskManagers)));
  }
}
