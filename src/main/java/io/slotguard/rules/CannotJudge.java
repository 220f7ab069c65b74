package io.slotguard.rules;

import io.slotguard.cluster.Coverage;
import io.slotguard.cluster.ObjectKind;
import io.slotguard.demand.Demand;
import io.slotguard.demand.config.Unknown;
import io.slotguard.demand.job.Size;
import io.slotguard.manifest.Field;
import io.slotguard.manifest.InputLimits;
import io.slotguard.manifest.Text;
import io.slotguard.policy.RuleId;
import io.slotguard.rules.finding.Finding;
import io.slotguard.rules.nodes.NodeFit;
import io.slotguard.workload.StoredWorkload;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Something that a verdict needs is unknown. */
final class CannotJudge implements Rule {
  private static final List<ObjectKind> JUDGED_BY =
      List.of(
          ObjectKind.QUOTA,
          ObjectKind.CLUSTER_QUOTA,
          ObjectKind.LIMIT_RANGE,
          ObjectKind.POLICY,
          ObjectKind.DEPLOYMENT,
          ObjectKind.SESSION_JOB);

  @Override
  public RuleId id() {
    return RuleId.CANNOT_JUDGE;
  }

  @Override
  public List<Finding> check(Candidate candidate) {
    List<Finding> findings = new ArrayList<>();
    BiConsumer<Field, String> unknown =
        (field, what) -> findings.add(Finding.of(id(), field, what).build());
    Demand demand = candidate.demand();
    Field spec = candidate.workload().spec().field();
    if (!candidate.claim().ownsCluster()
        && demand.job() != null
        && demand.cluster() == null
        && !demand.suspended()) {
      String slots = Text.count(demand.slots(Size.MINIMUM), "slot");
      unknown.accept(
          spec.child("deploymentName"),
          "whether the job gets its %s is unknown: FlinkDeployment %s %s"
              .formatted(slots, Text.quoted(candidate.accountId().name()), whyUnusable(candidate)));
    }
    if (NodeFit.isPastLimits(candidate) && !candidate.view().nodes().all().isEmpty()) {
      unknown.accept(
          spec,
          "whether nodes can hold the pods is unknown: their placement is past the limit of %d conditions on nodes, or %d on other pods"
              .formatted(InputLimits.NODE_CONDITIONS, InputLimits.POD_CONDITIONS));
    }
    String namespace = candidate.namespace().name();
    Coverage coverage = candidate.view().coverage();
    List<String> hidden =
        JUDGED_BY.stream()
            .filter(kind -> coverage.isHidden(kind, namespace))
            .map(kind -> kind.plural)
            .toList();
    if (!hidden.isEmpty() && candidate.claim().pods() != null) {
      findings.add(Finding.unjudged(Unknown.UNLISTED_KINDS.about(String.join(", ", hidden))));
    }
    if (coverage.unknownNamespaces().contains(namespace) && candidate.claim().pods() != null) {
      unknown.accept(
          Field.ROOT.child("metadata").child("namespace"),
          "the cluster shows nothing of namespace %s, so no quota was counted; if the job belongs in another, name that in the manifest or with -n"
              .formatted(Text.quoted(namespace)));
    }
    if (coverage.staleness().isPresent() && !candidate.workload().isCanary()) {
      findings.add(Finding.unjudged(Unknown.NO_VIEW.about(coverage.staleness().get())));
    }
    return findings;
  }

  private static String whyUnusable(Candidate candidate) {
    StoredWorkload cluster = candidate.host();
    if (cluster == null) {
      List<String> sessions =
          candidate.namespace().workloads().stream()
              .filter(each -> each.demand().isSessionCluster())
              .map(each -> each.id().name())
              .toList();
      return "does not exist yet" + Text.didYouMean(candidate.accountId().name(), sessions);
    }
    return cluster.workload().isSessionCluster() ? "cannot be sized" : "is no session cluster";
  }
}
