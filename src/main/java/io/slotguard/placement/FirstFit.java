package io.slotguard.placement;

import io.slotguard.cluster.nodes.NodeUse;
import io.slotguard.demand.pods.Role;
import io.slotguard.manifest.Resources;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;

/**
 * Proves in a few steps that pods with no ties to each other have room, by giving each the first
 * node that takes it. Most jobs end here; a failure proves nothing, and a {@link Survey} decides.
 */
record FirstFit(Question question) {
  private static final int NODES_TRIED = 256;

  boolean places(long jobManagers, long taskManagers) {
    Map<String, Resources> taken = new HashMap<>();
    return question.jobManager().isUntied()
        && question.taskManager().isUntied()
        && places(Role.JOB_MANAGER, jobManagers, taken)
        && places(Role.TASK_MANAGER, taskManagers, taken);
  }

  private boolean places(Role role, long pods, Map<String, Resources> taken) {
    Applicant pod = question.of(role);
    Neighbours neighbours = new Neighbours(question, role);
    Iterator<NodeUse> nodes = question.nodes().candidatesFor(pod.placement()).iterator();
    long left = pods;
    for (int tried = 0; left > 0 && tried < NODES_TRIED && nodes.hasNext(); tried++) {
      NodeUse use = nodes.next();
      Resources free = neighbours.freeOn(use).minus(taken.getOrDefault(use.name(), Resources.NONE));
      long here = Math.min(left, (long) pod.shareOf(free::get));
      if (here > 0 && neighbours.barrierOf(use) == Barrier.NONE) {
        taken.put(use.name(), pod.size().times(here));
        left -= here;
      }
    }
    return left == 0;
  }
}
