package io.slotguard.rules.nodes;

import io.slotguard.demand.job.Size;
import io.slotguard.demand.pods.Role;
import io.slotguard.manifest.Text;
import io.slotguard.placement.Barrier;
import io.slotguard.placement.Fit;
import io.slotguard.placement.Horizon;
import io.slotguard.policy.RuleId;
import io.slotguard.rules.Candidate;
import io.slotguard.rules.CapacityRule;
import io.slotguard.rules.Claim;
import io.slotguard.rules.NeedFacts;
import io.slotguard.rules.finding.Finding;
import io.slotguard.rules.finding.FindingBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Not now: the pods cannot all be placed on today's nodes and those that known pools can add. */
public final class NodesFull implements CapacityRule {
  @Override
  public RuleId id() {
    return RuleId.NODES_FULL;
  }

  @Override
  public List<Finding> check(Candidate candidate, Size size) {
    NodeFit nodes = NodeFit.of(candidate);
    Claim claim = candidate.claim();
    if (nodes == null
        || !NodeFit.areNodesGiven(candidate)
        || !claim.bringsPods(size)
        || nodes.pods().taskManager().shape().waits()) {
      return List.of();
    }
    long jobManagers = nodes.pods().jobManager().shape().waits() ? 0 : claim.jobManagers();
    long taskManagers = claim.taskManagers(size);
    Fit fit = nodes.shortfall(Horizon.NOW, jobManagers, taskManagers);
    if (fit == null || !nodes.neverPlaced().isEmpty()) {
      return List.of();
    }
    long needed = fit.role() == Role.JOB_MANAGER ? jobManagers : taskManagers;
    FindingBuilder finding =
        Finding.of(id(), candidate.countField(), explain(nodes, fit, needed))
            .restingOn(NeedFacts.ofTaskManagerCount(candidate, size));
    nodes
        .shortOf(
            fit, Map.of(Role.JOB_MANAGER, jobManagers, Role.TASK_MANAGER, taskManagers), finding)
        .leaving(Finding.Room.forCount(fit.taskManagers()))
        .assuming(NodeDoubts.unknownNeighbours(fit.survey().question()));
    if (fit.withoutJobManagers() >= taskManagers) {
      // More nodes for the JobManagers would do as well.
      finding.assuming(NodeDoubts.unknownGrowth(fit.survey(), Role.JOB_MANAGER));
    }
    return List.of(finding.build());
  }

  private static String explain(NodeFit nodes, Fit fit, long needed) {
    Role role = fit.role();
    boolean hasPools = !fit.survey().pools(role, Barrier.NONE::equals).isEmpty();
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s needs %s of %s and today's nodes%s have room for %s"
            .formatted(
                nodes.candidate().noun(),
                Text.count(needed, role.toString()),
                NodeFit.describe(nodes.pod(role).requests()),
                hasPools ? ", with those that pools can add," : "",
                fit.room()));
    lines.addAll(fit.reasons());
    lines.addAll(NodeWords.limits(fit.survey(), role, needed));
    lines.addAll(NodeWords.barriers(fit.survey(), role));
    return String.join("\n", lines);
  }
}
