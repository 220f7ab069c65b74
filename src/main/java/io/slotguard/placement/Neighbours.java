package io.slotguard.placement;

import static java.util.Objects.requireNonNull;

import io.slotguard.cluster.nodes.Node;
import io.slotguard.cluster.nodes.NodeUse;
import io.slotguard.cluster.nodes.Nodes;
import io.slotguard.cluster.nodes.Residents;
import io.slotguard.demand.pods.Role;
import io.slotguard.manifest.Resources;
import io.slotguard.pod.NodeSelector;
import io.slotguard.pod.Placement;
import io.slotguard.pod.PodTerm;
import io.slotguard.pod.Spread;
import io.slotguard.workload.pods.LivePod;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the pods that exist bear on one role: the domains that they close, open, or weigh on. */
final class Neighbours {
  private final Question question;
  private final Role role;
  private final Applicant pod;
  private final Placement placement;
  private final Nodes nodes;
  private final String home;

  /** By topology key, the domains that anti-affinity closes. */
  private final Map<String, Set<String>> closed = new HashMap<>();

  /** Likewise those that hold a pod which its affinity selects. */
  private final Map<String, Set<String>> anchored = new HashMap<>();

  private final Map<Spread, Map<String, Site.DomainPods>> counted = new HashMap<>();

  /** The nodes that hold a pod which bears on this one. */
  private final Set<String> hosts = new HashSet<>();

  private boolean hasFirmAnchor;

  Neighbours(Question question, Role role) {
    this.question = question;
    this.role = role;
    this.pod = question.of(role);
    this.placement = pod.placement();
    this.nodes = question.nodes();
    this.home = question.owner().namespace();

    findAnchors();
    if (question.isNow()) {
      findClosedDomains();
    }
    question.spreadOf(role).forEach(spread -> counted.put(spread, countByDomain(spread)));
  }

  /**
   * Whether a pod that its affinity selects is there to stay, so that it cannot begin a group of
   * its own.
   */
  boolean hasFirmAnchor() {
    return hasFirmAnchor;
  }

  /** Whether a node holds a pod which bears on this one. */
  boolean singlesOut(NodeUse use) {
    return hosts.contains(use.name());
  }

  Site.Offer offerOf(NodeUse use) {
    Barrier barrier = barrierOf(use);
    return offer(
        barrier,
        use.node()::domain,
        spread -> barrier == Barrier.NONE || counts(spread, use.node()));
  }

  /** For a node that is yet to be made, in the domains that are known of it. */
  Site.Offer offerOf(PoolGrowth pool) {
    Barrier barrier = pool.barrier(role);
    boolean isClosed = barrier == Barrier.NONE && isClosed(pool.domains()::get);
    return offer(
        isClosed ? Barrier.ANTI_AFFINITY : barrier,
        pool.domains()::get,
        spread -> barrier == Barrier.NONE);
  }

  Resources freeOn(NodeUse use) {
    return question.isNow()
        ? use.freeFor(question.owner(), pod.preemptsBelow())
        : use.whenEmpty(pod.preemptsBelow());
  }

  /** Which nodes the scheduler would give the very next pod. */
  Predicate<NodeUse> takesNext() {
    boolean mayBeFirst = !hasFirmAnchor && question.isDrawnTo(pod, pod);
    Map<Spread, Long> most = new HashMap<>();
    counted.keySet().forEach(spread -> most.put(spread, mostBeforeNext(spread)));
    return use -> freeOn(use).covers(pod.size()) && takes(offerOf(use), mayBeFirst, most);
  }

  private static boolean takes(Site.Offer offer, boolean mayBeFirst, Map<Spread, Long> most) {
    return offer.barrier() == Barrier.NONE
        && (mayBeFirst || offer.unmetAffinity().isEmpty())
        && offer.counted().entrySet().stream()
            .allMatch(each -> each.getValue().staying() <= most.getOrDefault(each.getKey(), 0L));
  }

  /** The most pods that a domain may hold and still take the next. */
  private long mostBeforeNext(Spread spread) {
    Set<String> domains = new HashSet<>();
    long poorest = Long.MAX_VALUE;
    for (Iterator<NodeUse> each =
            (spread.honorsSelection() ? nodes.candidatesFor(placement) : nodes.all().stream())
                .iterator();
        each.hasNext() && poorest > 0; ) {
      Node node = each.next().node();
      String domain = node.domain(spread.topologyKey());
      if (domain != null && !domains.contains(domain) && counts(spread, node)) {
        domains.add(domain);
        poorest = Math.min(poorest, podsIn(spread, domain).all());
      }
    }
    boolean hasTooFew = domains.size() < Math.max(1, spread.minDomains());
    return (hasTooFew ? 0 : poorest) + spread.maxSkew() - (spread.counts(pod.labels()) ? 1 : 0);
  }

  private Site.Offer offer(
      Barrier barrier, Function<String, @Nullable String> domains, Predicate<Spread> isCounted) {
    Set<String> unmet =
        placement.podAffinity().stream()
            .map(PodTerm::topologyKey)
            .filter(key -> !isIn(anchored, key, domains))
            .collect(Collectors.toSet());
    Map<Spread, Site.DomainPods> pods = new HashMap<>();
    for (Spread spread : counted.keySet()) {
      if (isCounted.test(spread)) {
        pods.put(spread, podsIn(spread, domains.apply(spread.topologyKey())));
      }
    }
    return new Site.Offer(barrier, unmet, pods);
  }

  private Site.DomainPods podsIn(Spread spread, @Nullable String domain) {
    return requireNonNull(counted.get(spread)).getOrDefault(domain, Site.DomainPods.ZERO);
  }

  Barrier barrierOf(NodeUse use) {
    Node node = use.node();
    if (!node.isSelectedBy(placement)) {
      return Barrier.NOT_SELECTED;
    }
    if (!node.isToleratedBy(placement, false)) {
      return Barrier.TAINT;
    }
    if (question.isNow() && !node.isToleratedBy(placement, true)) {
      return Barrier.PASSING_TAINT;
    }
    for (NodeSelector reach : pod.volumes()) {
      if (!reach.matches(node.name(), node.labels())) {
        return Barrier.VOLUME;
      }
    }
    if (pod.dependsOnOtherPods()
        && placement.neededKeys().anyMatch(key -> node.domain(key) == null)) {
      return Barrier.NO_TOPOLOGY_KEY;
    }
    if (!placement.hostPorts().isEmpty()
        && use.residents().stream()
            .anyMatch(each -> placement.sharesAPortWith(each.placement()) && stays(each))) {
      return Barrier.HOST_PORT;
    }
    return isClosed(node::domain) ? Barrier.ANTI_AFFINITY : Barrier.NONE;
  }

  private boolean isClosed(Function<String, @Nullable String> domains) {
    return !closed.isEmpty()
        && closed.keySet().stream().anyMatch(key -> isIn(closed, key, domains));
  }

  private static boolean isIn(
      Map<String, Set<String>> some, String key, Function<String, @Nullable String> domains) {
    return some.containsKey(key) && some.get(key).contains(domains.apply(key));
  }

  /** Whether a spread constraint counts a node among its domains. */
  private boolean counts(Spread spread, Node node) {
    return placement.spread().stream().allMatch(each -> node.domain(each.topologyKey()) != null)
        && (!spread.honorsSelection() || node.isSelectedBy(placement))
        && (!spread.honorsTaints() || node.isToleratedBy(placement, true));
  }

  private boolean stays(LivePod resident) {
    return resident.priority() >= pod.preemptsBelow()
        && !question.owner().owns(resident)
        && (question.isNow() || resident.isDaemon());
  }

  /** The scheduler counts only the pods that match every affinity term. */
  private void findAnchors() {
    List<PodTerm> terms = placement.podAffinity();
    for (Residents.Replicas each :
        terms.isEmpty() ? List.<Residents.Replicas>of() : selectedBy(terms.get(0))) {
      LivePod resident = each.pod();
      if (!question.owner().owns(resident)
          && terms.stream()
              .allMatch(term -> question.selects(term, resident.namespace(), resident.labels()))) {
        terms.forEach(term -> hasFirmAnchor |= addDomains(anchored, term, each) && stays(resident));
      }
    }
  }

  private void findClosedDomains() {
    for (PodTerm term : placement.antiAffinity()) {
      selectedBy(term).stream()
          .filter(each -> stays(each.pod()))
          .forEach(each -> addDomains(closed, term, each));
    }
    for (Residents.Replicas guard : nodes.residents().guardsAgainst(home, pod.labels())) {
      for (PodTerm term : guard.pod().placement().antiAffinity()) {
        if (stays(guard.pod())
            && question.reaches(term, guard.pod().namespace(), home)
            && term.pods().matches(pod.labels())) {
          addDomains(closed, term, guard);
        }
      }
    }
  }

  /** Returns whether any of the pods is in a domain of the term's key. */
  private boolean addDomains(
      Map<String, Set<String>> domains, PodTerm term, Residents.Replicas replicas) {
    boolean any = false;
    for (String name : replicas.byNode().keySet()) {
      Node node = nodes.node(name);
      String domain = node == null ? null : node.domain(term.topologyKey());
      if (domain != null) {
        domains.computeIfAbsent(term.topologyKey(), unused -> new HashSet<>()).add(domain);
        hosts.add(name);
        any = true;
      }
    }
    return any;
  }

  private Map<String, Site.DomainPods> countByDomain(Spread spread) {
    Map<String, Site.DomainPods> byDomain = new HashMap<>();
    for (Residents.Replicas each : nodes.residents().matching(home, spread.pods()).toList()) {
      LivePod resident = each.pod();
      if (spread.counts(resident.labels()) && !question.owner().owns(resident)) {
        boolean stays = stays(resident) && !resident.isTerminating();
        for (Map.Entry<String, Integer> here : each.byNode().entrySet()) {
          Node node = nodes.node(here.getKey());
          if (node != null && counts(spread, node)) {
            hosts.add(node.name());
            Site.DomainPods pods =
                new Site.DomainPods(stays ? here.getValue() : 0, here.getValue());
            byDomain.merge(node.domain(spread.topologyKey()), pods, Site.DomainPods::plus);
          }
        }
      }
    }
    return byDomain;
  }

  private List<Residents.Replicas> selectedBy(PodTerm term) {
    Stream<String> namespaces =
        term.staysInOwnNamespace()
            ? Stream.of(home)
            : nodes.residents().namespaces().stream()
                .filter(each -> question.reaches(term, home, each));
    return namespaces
        .flatMap(namespace -> nodes.residents().matching(namespace, term.pods()))
        .toList();
  }
}
