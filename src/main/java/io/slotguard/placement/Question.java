package io.slotguard.placement;

import io.slotguard.cluster.ClusterView;
import io.slotguard.cluster.nodes.Nodes;
import io.slotguard.demand.pods.Role;
import io.slotguard.pod.Placement;
import io.slotguard.pod.PodTerm;
import io.slotguard.pod.Spread;
import io.slotguard.policy.Policy;
import io.slotguard.workload.Reading;
import io.slotguard.workload.pods.PodOwner;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Where a Flink cluster's pods could go, however many there are.
 *
 * @param owner the pods that make way
 * @param poolPolicies the matching policies that declare pools
 * @param reading whether what is only likely of a pool's next node counts
 * @param together whether TaskManagers are made without waiting for a JobManager
 */
public record Question(
    ClusterView view,
    Horizon horizon,
    Applicant jobManager,
    Applicant taskManager,
    PodOwner owner,
    List<Policy> poolPolicies,
    Reading reading,
    boolean together) {
  /** Takes any matching policies, and keeps those that declare pools. */
  public Question {
    poolPolicies = new ArrayList<>(poolPolicies);
    poolPolicies.removeIf(policy -> policy.nodePools() == null);
  }

  /** Where one pod of any kind could go now. It stands for both roles. */
  public static Question ofOnePod(
      ClusterView view, String namespace, Applicant pod, List<Policy> policies) {
    return new Question(
        view,
        Horizon.NOW,
        pod,
        pod,
        new PodOwner(namespace, List.of()),
        policies,
        Reading.PROVEN,
        true);
  }

  public Applicant of(Role role) {
    return role == Role.JOB_MANAGER ? jobManager : taskManager;
  }

  public Nodes nodes() {
    return view.nodes();
  }

  boolean isNow() {
    return horizon == Horizon.NOW;
  }

  /** A role's spread constraints. They never keep the first pod from an empty cluster. */
  List<Spread> spreadOf(Role role) {
    return isNow() ? of(role).placement().spread() : List.of();
  }

  /** Whether a term of one of its pods selects a pod of that namespace with these labels. */
  boolean selects(PodTerm term, String namespace, Map<String, String> labels) {
    return reaches(term, owner.namespace(), namespace) && term.pods().matches(labels);
  }

  /** Whether a term of a pod in one namespace looks into another. */
  boolean reaches(PodTerm term, String from, String into) {
    return term.reaches(from, into, view.namespace(into).labels());
  }

  /** Whether one of its pods has affinity terms, and another meets them all. */
  boolean isDrawnTo(Applicant pod, Applicant other) {
    List<PodTerm> terms = pod.placement().podAffinity();
    return !terms.isEmpty()
        && terms.stream().allMatch(term -> selects(term, owner.namespace(), other.labels()));
  }

  /** The topology keys under which anti-affinity keeps two of its pods apart. */
  List<String> keysApart(Applicant pod, Applicant other) {
    return Stream.concat(keysAgainst(pod, other), keysAgainst(other, pod)).distinct().toList();
  }

  boolean mayShareANode(Applicant pod, Applicant other) {
    return !pod.placement().sharesAPortWith(other.placement())
        && !keysApart(pod, other).contains(Placement.HOSTNAME);
  }

  /** The topology keys that its pods name, but for the host's. */
  List<String> topologyKeys() {
    return Stream.of(jobManager, taskManager)
        .flatMap(pod -> pod.placement().topologyKeys())
        .filter(key -> !key.equals(Placement.HOSTNAME))
        .distinct()
        .toList();
  }

  private Stream<String> keysAgainst(Applicant pod, Applicant other) {
    return pod.placement().antiAffinity().stream()
        .filter(term -> selects(term, owner.namespace(), other.labels()))
        .map(PodTerm::topologyKey);
  }
}
