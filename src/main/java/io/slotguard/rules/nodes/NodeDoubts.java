package io.slotguard.rules.nodes;

import io.slotguard.cluster.Coverage;
import io.slotguard.cluster.ObjectKind;
import io.slotguard.cluster.nodes.Node;
import io.slotguard.cluster.nodes.Pool;
import io.slotguard.demand.config.Unknown;
import io.slotguard.demand.pods.Role;
import io.slotguard.placement.Applicant;
import io.slotguard.placement.Barrier;
import io.slotguard.placement.Horizon;
import io.slotguard.placement.Question;
import io.slotguard.placement.Survey;
import io.slotguard.pod.Placement;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What slotguard cannot see of the nodes that a pod may get. */
public final class NodeDoubts {
  /** GKE and AKS make all the nodes of a pool alike. An EKS group may mix types. */
  private static final List<String> UNIFORM_POOL_LABELS =
      List.of("cloud.google.com/gke-nodepool", "kubernetes.azure.com/agentpool", "agentpool");

  private NodeDoubts() {}

  /** Pods that are not seen can only take room, unless the question's are drawn to them. */
  static @Nullable Unknown unknownNeighbours(Question question) {
    return Stream.of(Role.values()).map(question::of).anyMatch(Applicant::dependsOnOtherPods)
            && Stream.of(ObjectKind.POD, ObjectKind.NAMESPACE)
                .anyMatch(kind -> question.view().coverage().isHidden(kind, ""))
        ? Unknown.UNLISTED_PODS
        : null;
  }

  /** Null where every pool that the role may use is known. */
  public static @Nullable Unknown unknownGrowth(Survey survey, Role role) {
    Question question = survey.question();
    Coverage coverage = question.view().coverage();
    if (question.horizon() == Horizon.EVER && selectsUniformPools(survey, role)) {
      return null;
    }
    if (coverage.isHidden(ObjectKind.NODE_POOL, "") || question.nodes().showUnreadPool()) {
      return Unknown.UNLISTED_POOLS;
    }
    if (!question.poolPolicies().isEmpty()) {
      return null;
    }
    if (coverage.isHidden(ObjectKind.POLICY, "")) {
      return Unknown.UNLISTED_POLICIES;
    }
    boolean hasKnownPool = !survey.pools(role, Barrier::allowsMoreOfTheKind).isEmpty();
    if (question.of(role).placement().requires(Pool.KARPENTER_LABEL)
        && (hasKnownPool || namesKnownPools(question, role))) {
      return null;
    }
    if (question.view().showsAutoscaler(question.owner().namespace())) {
      return Unknown.NODE_AUTOSCALER;
    }
    if (survey.hasUnknownPool(
        role,
        barrier ->
            hasKnownPool ? barrier.allowsMoreOfTheKind() : barrier != Barrier.NOT_SELECTED)) {
      return Unknown.CLOUD_NODES;
    }
    boolean selectsNothing =
        survey.barriers(role).isEmpty()
            && survey.pools(role, barrier -> barrier != Barrier.NOT_SELECTED).isEmpty();
    return selectsNothing ? Unknown.SCALED_TO_ZERO : null;
  }

  /**
   * Whether each pool that it names has one machine type, and a node that stands for all that it
   * could add.
   */
  private static boolean selectsUniformPools(Survey survey, Role role) {
    Placement placement = survey.question().of(role).placement();
    String key = UNIFORM_POOL_LABELS.stream().filter(placement::requires).findFirst().orElse(null);
    return key != null
        && Set.of(Barrier.NONE, Barrier.TAINT).containsAll(survey.barriers(role).keySet())
        && !survey.followsJobManager()
        && !survey.question().of(role).dependsOnOtherPods()
        && namedBy(placement, key)
            .allMatch(
                pool -> {
                  List<Node> members = survey.question().nodes().labelled(key, pool).toList();
                  return members.stream()
                              .map(node -> node.labels().get(Node.TYPE_LABEL))
                              .distinct()
                              .count()
                          == 1
                      && members.stream()
                          .anyMatch(
                              node ->
                                  node.provesType()
                                      && !node.isAutopilot()
                                      && node.isSelectedBy(placement));
                });
  }

  private static boolean namesKnownPools(Question question, Role role) {
    return namedBy(question.of(role).placement(), Pool.KARPENTER_LABEL)
        .allMatch(question.nodes().autoscaling().karpenterPools()::containsKey);
  }

  private static Stream<String> namedBy(Placement placement, String key) {
    return placement
        .selection()
        .requirements()
        .filter(each -> each.key().equals(key) && each.operator().equals("In"))
        .flatMap(each -> each.values().stream());
  }
}
