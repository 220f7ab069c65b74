package io.slotguard.audit;

import io.slotguard.cluster.AdmittedPod;
import io.slotguard.cluster.ClusterPods;
import io.slotguard.cluster.NamespaceView;
import io.slotguard.cluster.Tracked;
import io.slotguard.manifest.Resources;
import io.slotguard.manifest.WorkloadId;
import io.slotguard.policy.Policy;
import io.slotguard.policy.RuleId;
import io.slotguard.review.Outcome;
import io.slotguard.review.Review;
import io.slotguard.review.Reviewer;
import io.slotguard.review.Verdict;
import io.slotguard.rules.SlotsIdle;
import io.slotguard.rules.Subject;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One stored workload, judged as if it were applied now.
 *
 * @param idle its idle slots, with their share of their TaskManagers' CPU and memory
 */
public record WorkloadAudit(Review review, Resources idle) {
  /** Null for a blue/green child, which its parent answers for, and for what is gone or going. */
  static @Nullable WorkloadAudit of(WorkloadId id, Reviewer reviewer) {
    NamespaceView namespace = reviewer.view().namespace(id.namespace());
    Tracked tracked = namespace.workload(id);
    if (tracked == null || !namespace.accountOf(id).equals(id)) {
      return null;
    }
    Subject subject = reviewer.subjectOf(tracked);
    if (subject.workload().isDeleting() || subject.workload().isCanary()) {
      return null;
    }
    Review review = reviewer.audit(subject);
    // A job that outruns its prediction may well be using those slots.
    boolean drifts = review.outcomes().stream().anyMatch(WorkloadAudit::isDrift);
    return new WorkloadAudit(review, drifts ? Resources.NONE : idleShare(subject));
  }

  public WorkloadId id() {
    return review.workload().id();
  }

  /** The findings that someone should look at, the gravest first. */
  public List<Outcome> risks() {
    return review.outcomes().stream()
        .filter(outcome -> outcome.verdict() != Verdict.FITS || isDrift(outcome))
        .sorted(Comparator.comparing(Outcome::verdict).reversed())
        .toList();
  }

  private static boolean isDrift(Outcome outcome) {
    return outcome.rule() == RuleId.DEMAND_DRIFT;
  }

  private static Resources idleShare(Subject subject) {
    long slots = SlotsIdle.count(subject);
    ClusterPods pods = subject.pods();
    if (slots == 0 || pods == null) {
      return Resources.NONE;
    }
    AdmittedPod taskManager = pods.taskManager();
    Resources held = taskManager.requests().times(slots);
    return Resources.of(
        Map.of(
            Policy.SLOTS, slots,
            Resources.CPU, held.get(Resources.CPU) / taskManager.slotsEach(),
            Resources.MEMORY, held.get(Resources.MEMORY) / taskManager.slotsEach()));
  }
}
