package io.slotguard.rules;

import io.slotguard.demand.config.Unknown;
import io.slotguard.demand.job.Size;
import io.slotguard.policy.RuleId;
import io.slotguard.rules.finding.Finding;
import io.slotguard.workload.Injection;
import io.slotguard.workload.StoredWorkload;
import java.util.List;

/** Warns where a new job fits only without the containers that its neighbours' pods get. */
final class LikeNeighbours implements Rule {
  private final List<CapacityRule> rules;

  LikeNeighbours(List<CapacityRule> rules) {
    this.rules = rules;
  }

  @Override
  public RuleId id() {
    return RuleId.CANNOT_JUDGE;
  }

  @Override
  public List<Finding> check(Candidate candidate) {
    Injection guess = candidate.namespace().stored().commonestInjection();
    if (guess.isEmpty()
        || !candidate.injection().isEmpty()
        || hasOwnPods(candidate)
        || candidate.isOverdrawn(Size.MINIMUM)) {
      return List.of();
    }
    Candidate supposed = candidate.withInjected(guess);
    for (CapacityRule rule : rules) {
      List<Finding> findings = rule.check(supposed);
      if (!findings.isEmpty()) {
        return rules.stream().allMatch(each -> each.check(candidate).isEmpty())
            ? List.of(findings.get(0).toBuilder().assuming(Unknown.INJECTION).build())
            : List.of();
      }
    }
    return List.of();
  }

  private static boolean hasOwnPods(Candidate candidate) {
    StoredWorkload witness = candidate.namespace().stored().witnessOf(candidate.accountId());
    return witness != null && !witness.pods().isEmpty();
  }
}
