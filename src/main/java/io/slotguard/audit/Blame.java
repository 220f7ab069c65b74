package io.slotguard.audit;

import io.slotguard.cluster.ClusterView;
import io.slotguard.cluster.NamespaceView;
import io.slotguard.limits.Allowance;
import io.slotguard.policy.RuleId;
import io.slotguard.review.Outcome;
import io.slotguard.review.Review;
import io.slotguard.rules.Candidate;
import io.slotguard.workload.Account;
import io.slotguard.workload.Lifecycle;
import io.slotguard.workload.StoredWorkload;
import io.slotguard.workload.pods.Footprint;
import java.util.List;
import java.util.Set;

/**
 * Lays an overdrawn quota on the workloads that ask for what it does not have, and not on their
 * neighbours.
 */
record Blame(NamespaceView namespace, boolean arePodsKnown, boolean isAnyShort) {
  private static final Set<RuleId> OF_WHAT_IS_LEFT =
      Set.of(RuleId.QUOTA_EXHAUSTED, RuleId.RUNS_DEGRADED, RuleId.GROWTH_CAPPED);

  static Blame in(NamespaceView namespace, ClusterView view) {
    boolean arePodsKnown = view.coverage().pods(namespace.name(), namespace.pods()).areKnown();
    return new Blame(
        namespace,
        arePodsKnown,
        arePodsKnown
            && namespace.workloads().stream()
                .map(each -> namespace.account(each.id()))
                .anyMatch(each -> each != null && lacksPods(each)));
  }

  /** The review without the findings that are its namespace's, or a neighbour's. */
  Review own(Review review) {
    List<Outcome> own =
        review.outcomes().stream().filter(each -> !isSpared(review.candidate(), each)).toList();
    return new Review(review.change(), own, review.fixes(), review.reservation());
  }

  private boolean isSpared(Candidate candidate, Outcome outcome) {
    Account account = candidate.account();
    StoredWorkload stored = namespace.workload(candidate.accountId());
    Allowance line =
        candidate.allowances().stream()
            .filter(each -> each.bound().equals(outcome.finding().bound()))
            .findFirst()
            .orElse(null);
    if (!OF_WHAT_IS_LEFT.contains(outcome.rule())
        || line == null
        || account == null
        || stored == null) {
      return false;
    }
    long need = line.needOf(account.wanted());
    boolean hasItsPods =
        arePodsKnown
            ? !account.live().isEmpty() && !lacksPods(account)
            : stored.lifecycle() == Lifecycle.RUNNING;
    Footprint stated = account.stated();
    return need > line.left()
        && (stated == null
            ? hasItsPods || line.heldBeforeGrowth(need)
            : hasItsPods && (isAnyShort || line.needOf(stated) > line.left()));
  }

  private static boolean lacksPods(Account account) {
    return account.live().taskManagers() < account.wanted().taskManagers();
  }
}
