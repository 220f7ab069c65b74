package io.slotguard.check;

import io.slotguard.cluster.Applied;
import io.slotguard.cluster.ClusterView;
import io.slotguard.input.Delivery;
import io.slotguard.input.Inputs;
import io.slotguard.input.Loader;
import io.slotguard.input.Unread;
import io.slotguard.manifest.Workload;
import io.slotguard.manifest.WorkloadId;
import io.slotguard.manifest.WorkloadKind;
import io.slotguard.plan.BoundChange;
import io.slotguard.plan.Bounds;
import io.slotguard.plan.Edit;
import io.slotguard.plan.Rollout;
import io.slotguard.policy.Action;
import io.slotguard.resize.Fixes;
import io.slotguard.review.Change;
import io.slotguard.review.KnownWarnings;
import io.slotguard.review.Outcome;
import io.slotguard.review.Review;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Admits inputs in order, as {@code kubectl apply} would: each sees those admitted before it. */
public final class Checker {
  private final List<Workload> workloads;
  private final ClusterView today;

  /** Today's workloads, under the inputs' quotas, policies and the like. */
  private final ClusterView begun;

  private final Fixes fixes;
  private final boolean anyIsStored;
  private @Nullable Rollout rollout;

  public Checker(Inputs inputs, ClusterView today, Fixes fixes) {
    this.workloads = inputs.workloads();
    this.today = today;
    this.begun = inputs.objectsOver(today);
    this.fixes = fixes;
    this.anyIsStored = today.namespaces().stream().anyMatch(each -> !each.workloads().isEmpty());
  }

  /** Judges each cluster's inputs apart. */
  public static CheckRun run(
      Loader.Proposal proposal, Fixes fixes, Repairs repairs, List<Unread> unread) {
    List<BoundChange> overdrawn = new ArrayList<>();
    for (Delivery delivery : proposal.deliveries()) {
      KnownWarnings known = new Checker(delivery.base(), proposal.today(), fixes).warnings();
      Checker checker = new Checker(delivery.inputs(), proposal.today(), fixes);
      checker.reviewInTurn(review -> repairs.add(fixes.addAdviceTo(review), known));
      overdrawn.addAll(checker.overdrawn());
    }
    return repairs.finish(overdrawn, unread);
  }

  public KnownWarnings warnings() {
    Map<WorkloadId, List<Outcome>> found = new HashMap<>();
    reviewInTurn(
        review -> {
          found.put(review.workload().id(), review.outcomes());
          return review;
        });
    return new KnownWarnings(found);
  }

  /** Reviews each workload. The next one sees it as {@code amend} hands it back. */
  public void reviewInTurn(UnaryOperator<Review> amend) {
    ClusterView view = begun;
    Map<WorkloadId, Long> mentions =
        workloads.stream()
            .collect(Collectors.groupingBy(Workload::accountId, Collectors.counting()));
    boolean hasBlueGreen =
        workloads.stream().anyMatch(each -> each.kind() == WorkloadKind.BLUE_GREEN);
    // Sizing is most of a review, and seldom depends on the inputs before.
    for (Change sized :
        workloads.parallelStream().map(each -> Change.apply(each, null, begun)).toList()) {
      Review review = fixes.reviewer().review(view.equals(begun) ? sized : sized.again(null, view));
      review = amend.apply(withCondition(fixes.addTo(review)));
      // Only a limit, or another input of its account, could tell that it has been stored.
      boolean isAlone =
          mentions.getOrDefault(review.workload().id(), 0L) == 1
              && !hasBlueGreen
              && view.standings(review.candidate().namespace()).isEmpty();
      if (review.allowed() && !isAlone) {
        view = Applied.to(view, review.workload());
      }
    }
  }

  /** The lines that the inputs' own quotas and policies leave below what workloads hold. */
  private List<BoundChange> overdrawn() {
    if (!anyIsStored
        || begun.equals(today)
        || Bounds.between(today, begun, begun).stream().noneMatch(BoundChange::breaks)) {
      return List.of();
    }
    return Bounds.once(
        Bounds.between(today, begun, rollout().reached()).stream().filter(BoundChange::breaks));
  }

  /** A denial, with the other inputs that would lift it once they have taken effect. */
  private Review withCondition(Review review) {
    if (review.allowed() || workloads.size() < 2 || !anyIsStored) {
      return review;
    }
    List<Outcome> outcomes = new ArrayList<>(review.outcomes());
    Outcome first = review.outcomes(Action.DENY).get(0);
    for (Edit edit : rollout().edits()) {
      if (!edit.waitsFor().isEmpty() && edit.id().equals(review.workload().id())) {
        outcomes.set(outcomes.indexOf(first), first.with(first.finding().adding(edit.condition())));
        // It needs no fix.
        return new Review(review.change(), outcomes, List.of(), review.reservation());
      }
    }
    return review;
  }

  private Rollout rollout() {
    if (rollout == null) {
      rollout = new Rollout(today, begun, fixes.reviewer());
      rollout.run(List.of(), workloads, denied -> denied);
    }
    return rollout;
  }
}
