package io.slotguard.rules.nodes;

import static java.util.Objects.requireNonNull;

import io.slotguard.cluster.ObjectKind;
import io.slotguard.cluster.nodes.Pool;
import io.slotguard.demand.config.Unknown;
import io.slotguard.demand.pods.Role;
import io.slotguard.limits.Bound;
import io.slotguard.manifest.Quantities;
import io.slotguard.manifest.Resources;
import io.slotguard.manifest.Text;
import io.slotguard.placement.Fit;
import io.slotguard.placement.Horizon;
import io.slotguard.placement.Question;
import io.slotguard.rules.Candidate;
import io.slotguard.rules.NeedFacts;
import io.slotguard.rules.finding.Fact;
import io.slotguard.rules.finding.FindingBuilder;
import io.slotguard.workload.pods.AdmittedPod;
import io.slotguard.workload.pods.ClusterPods;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A candidate's pods, ready to be tried on the nodes. */
public record NodeFit(Candidate candidate, ClusterPods pods) {
  private static final Bound BOUND = new Bound(Bound.Kind.NODES, "", Resources.PODS);

  /** Null where there are no pods or no nodes, or the placement is past the limits. */
  public static @Nullable NodeFit of(Candidate candidate) {
    ClusterPods pods = candidate.claim().pods();
    return pods == null
            || isPastLimits(candidate)
            || !(areNodesGiven(candidate) || (selectsPool(pods) && hasPools(candidate)))
        ? null
        : new NodeFit(candidate, pods);
  }

  /** A cluster of Karpenter's pools may have no node for now. */
  static boolean areNodesGiven(Candidate candidate) {
    return !candidate.view().nodes().all().isEmpty()
        || (hasPools(candidate) && candidate.view().coverage().hasAll(ObjectKind.NODE, ""));
  }

  private static boolean hasPools(Candidate candidate) {
    return !candidate.view().nodes().autoscaling().karpenterPools().isEmpty();
  }

  private static boolean selectsPool(ClusterPods pods) {
    return pods.taskManager().placement().requires(Pool.KARPENTER_LABEL)
        && pods.jobManager().placement().requires(Pool.KARPENTER_LABEL);
  }

  public static boolean isPastLimits(Candidate candidate) {
    ClusterPods pods = candidate.claim().pods();
    return pods != null
        && (pods.jobManager().placement().isPastLimits()
            || pods.taskManager().placement().isPastLimits());
  }

  public Question question(Horizon horizon) {
    return new Question(
        candidate.view(),
        horizon,
        AdmissionEffects.on(pods.jobManager(), candidate),
        AdmissionEffects.on(pods.taskManager(), candidate),
        candidate.replacedPods(),
        candidate.accountPolicies(),
        candidate.reading(),
        requireNonNull(candidate.demand().cluster()).isStandalone());
  }

  AdmittedPod pod(Role role) {
    return role == Role.JOB_MANAGER ? pods.jobManager() : pods.taskManager();
  }

  /** Null where the pods all have room. */
  @Nullable Fit shortfall(Horizon horizon, long jobManagers, long taskManagers) {
    return candidate.nodeSearch().shortfall(question(horizon), jobManagers, taskManagers);
  }

  /** A fit for each role to be created of which not even one pod could ever be placed. */
  List<Fit> neverPlaced() {
    List<AdmittedPod> created = candidate.claim().podsToCreate();
    Fit both = created.isEmpty() ? null : shortfall(Horizon.EVER, 1, 1);
    if (both == null) {
      return List.of();
    }
    List<Fit> alone =
        created.stream()
            .map(pod -> pod.role() == Role.JOB_MANAGER ? 1 : 0)
            .flatMap(
                jobManagers ->
                    Stream.ofNullable(shortfall(Horizon.EVER, jobManagers, 1 - jobManagers)))
            .toList();
    return alone.isEmpty() && created.size() > 1 && both.survey().followsJobManager()
        ? List.of(both)
        : alone;
  }

  /** A finding that a role is short of nodes for these pods, with all that could overturn it. */
  FindingBuilder shortOf(Fit fit, Map<Role, Long> counts, FindingBuilder finding) {
    Map<Role, PodsAsked.Asked> asked = new EnumMap<>(Role.class);
    counts.forEach(
        (role, count) -> asked.put(role, new PodsAsked.Asked(pod(role).requests(), count)));
    finding
        .breaking(BOUND)
        .exceeding(requireNonNull(counts.get(fit.role())), fit.room())
        .measuring(new PodsAsked(asked, fit.survey().question().horizon() == Horizon.EVER))
        .restingOn(NeedFacts.ofPod(candidate, fit.role()))
        .restingOn(Fact.read("today's nodes, and the pods on them"));
    Stream.of(Role.values())
        .flatMap(role -> AdmissionEffects.doubts(pod(role), candidate).stream())
        .forEach(finding::assuming);
    fit.survey().pools(fit.role(), barrier -> true).stream()
        .flatMap(pool -> pool.doubts(fit.role()).stream())
        .distinct()
        .forEach(finding::assuming);
    return finding
        .assuming(areNodesGiven(candidate) ? null : Unknown.NO_NODES)
        .assuming(NodeDoubts.unknownGrowth(fit.survey(), fit.role()));
  }

  /** A pod's requests in words: "2 cores, 4Gi". */
  public static String describe(Resources requests) {
    StringJoiner words = new StringJoiner(", ");
    requests.forEach(
        (name, amount) -> {
          if (name.equals(Resources.CPU) || name.equals(Resources.MEMORY)) {
            words.add(Quantities.readable(name, amount));
          } else if (amount > 0 && !name.equals(Resources.PODS)) {
            words.add(Quantities.readable(name, amount) + " " + Text.echo(name));
          }
        });
    return words.toString();
  }
}
