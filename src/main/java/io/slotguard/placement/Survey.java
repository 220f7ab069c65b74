package io.slotguard.placement;

import static java.util.Objects.requireNonNull;

import io.slotguard.cluster.nodes.Node;
import io.slotguard.cluster.nodes.NodeUse;
import io.slotguard.cluster.nodes.Nodes;
import io.slotguard.demand.pods.Role;
import io.slotguard.manifest.Resources;
import io.slotguard.pod.Placement;
import io.slotguard.pod.Spread;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One pass over nodes and pools, summed up as a question's pods find them. */
public final class Survey {
  /** As a limit: every node, and the pools, which take a walk over their nodes. */
  static final int EVERYTHING = Integer.MAX_VALUE;

  /** Stands for no bound, and is low enough to be multiplied by a number of nodes. */
  static final long MOST_ON_A_NODE = 1 << 30;

  /**
   * The most that one node offers a pod.
   *
   * @param share how much it has of the pod's scarcest request
   * @param growth null for a node that exists
   */
  public record Nearest(double share, Resources free, @Nullable PoolGrowth growth) {}

  /** The nodes of one site, by their room. */
  private record Tally(Site site, Map<NodeBatch.Room, Long> nodes) {
    Stream<NodeBatch> batches() {
      return nodes.entrySet().stream()
          .map(it -> new NodeBatch(site, it.getKey(), it.getValue(), 0));
    }
  }

  private final Question question;
  private final long jobManagers;
  private final List<PoolGrowth> pools;
  private final Map<Site, Tally> tallies = new LinkedHashMap<>();
  private final Map<Role, Nearest> nearest = new EnumMap<>(Role.class);

  private final PodRelations ofJobManager;
  private final PodRelations ofTaskManager;

  /** Looks at up to {@code limit} nodes for each role. */
  Survey(Question question, long jobManagers, int limit) {
    this.question = question;
    this.jobManagers = jobManagers;
    this.pools = limit == EVERYTHING ? PoolGrowth.of(question, List.of()) : List.of();
    Neighbours first = new Neighbours(question, Role.JOB_MANAGER);
    Neighbours second = new Neighbours(question, Role.TASK_MANAGER);
    List<Site> growing =
        pools.stream()
            .filter(pool -> pool.nodes() > 0)
            .map(
                pool ->
                    new Site(
                        pool.domains(), first.offerOf(pool), second.offerOf(pool), false, pool))
            .toList();
    this.ofJobManager = new PodRelations(question, Role.JOB_MANAGER, first, growing);
    this.ofTaskManager = new PodRelations(question, Role.TASK_MANAGER, second, growing);
    Map<String, Tally> byKind = new HashMap<>();
    boolean hostsDiffer =
        question.jobManager().tellsHostsApart() || question.taskManager().tellsHostsApart();
    for (NodeUse use : nodesToTry(limit)) {
      Tally tally =
          hostsDiffer || first.singlesOut(use) || second.singlesOut(use)
              ? tally(siteOf(use))
              : byKind.computeIfAbsent(use.node().kind(), unused -> tally(siteOf(use)));
      add(tally, first.freeOn(use), second.freeOn(use), 1);
    }
    for (Site site : growing) {
      PoolGrowth pool = requireNonNull(site.growth());
      add(tally(site), pool.free(Role.JOB_MANAGER), pool.free(Role.TASK_MANAGER), pool.nodes());
    }
  }

  public static Survey of(Question question) {
    return new Survey(question, 1, EVERYTHING);
  }

  public Question question() {
    return question;
  }

  /** How many of today's nodes each barrier closes to a role, among those that it selects. */
  public Map<Barrier, Long> barriers(Role role) {
    Map<Barrier, Long> counts = new EnumMap<>(Barrier.class);
    for (NodeBatch batch : batches().filter(each -> each.site().growth() == null).toList()) {
      counts.merge(batch.site().offer(role).barrier(), batch.nodes(), Long::sum);
    }
    counts.remove(Barrier.NOT_SELECTED);
    return counts;
  }

  /** The known pools in which a role meets this barrier first, whether or not they can grow. */
  public List<PoolGrowth> pools(Role role, Predicate<Barrier> barrier) {
    return pools.stream().filter(pool -> barrier.test(pool.barrier(role))).toList();
  }

  /** Whether a role meets this barrier first on a cloud's node of no known pool. */
  public boolean hasUnknownPool(Role role, Predicate<Barrier> barrier) {
    return tallies.keySet().stream()
        .anyMatch(site -> site.growsUnseen() && barrier.test(site.offer(role).barrier()));
  }

  /** For {@link Horizon#EVER}, the node that gives a role the most of its scarcest request. */
  public @Nullable Nearest nearest(Role role) {
    return nearest.get(role);
  }

  /** The most TaskManagers that one node could hold. Empty where there is no node, or no bound. */
  public OptionalLong mostOnANode() {
    Nearest largest = nearest(Role.TASK_MANAGER);
    long most = largest == null ? MOST_ON_A_NODE : ofTaskManager.roomIn(largest.free::get);
    return most == MOST_ON_A_NODE ? OptionalLong.empty() : OptionalLong.of(most);
  }

  /** How many TaskManagers each node that they select could take by itself. */
  public void forEachNode(ObjLongConsumer<Node> room) {
    Neighbours neighbours = ofTaskManager.neighbours;
    for (NodeUse use : question.nodes().candidatesFor(ofTaskManager.pod.placement()).toList()) {
      Barrier barrier = neighbours.offerOf(use).barrier();
      if (barrier != Barrier.NOT_SELECTED) {
        room.accept(
            use.node(),
            barrier == Barrier.NONE ? ofTaskManager.roomIn(neighbours.freeOn(use)::get) : 0);
      }
    }
  }

  /** How many TaskManagers the nodes that a pool may add could take. */
  public long roomIn(PoolGrowth pool) {
    long each = ofTaskManager.roomIn(pool.free(Role.TASK_MANAGER)::get);
    return Math.min(each * pool.nodes(), pool.most(Role.TASK_MANAGER, Resources.NONE));
  }

  Stream<NodeBatch> batches() {
    return tallies.values().stream().flatMap(Tally::batches);
  }

  /** Whether the TaskManagers must be near the JobManager. */
  public boolean followsJobManager() {
    return ofTaskManager.followsOther;
  }

  PodRelations relationsOf(Role role) {
    return role == Role.JOB_MANAGER ? ofJobManager : ofTaskManager;
  }

  private Tally tally(Site site) {
    return tallies.computeIfAbsent(site, unused -> new Tally(site, new LinkedHashMap<>()));
  }

  private void add(Tally tally, Resources forJobManager, Resources forTaskManager, long nodes) {
    long hosts = Math.min(jobManagers, room(tally.site, Role.JOB_MANAGER, forJobManager));
    long alone = room(tally.site, Role.TASK_MANAGER, forTaskManager);
    List<Long> taskManagers = new ArrayList<>(List.of(alone));
    while (taskManagers.size() <= Math.min(hosts, Packing.MOST_PLACED)) {
      Resources taken = question.jobManager().size().times(taskManagers.size());
      // What the JobManager evicts may make room for TaskManagers too.
      ToLongFunction<String> left =
          name -> Math.max(forJobManager.get(name), forTaskManager.get(name)) - taken.get(name);
      taskManagers.add(
          alone > 0 && ofTaskManager.mayJoinOther
              ? Math.min(alone, ofTaskManager.roomIn(left))
              : 0);
    }
    tally.nodes.merge(new NodeBatch.Room(hosts, taskManagers), nodes, Long::sum);
  }

  /** How many pods of a role one node could hold. It notes the nearest node on the way. */
  private long room(Site site, Role role, Resources free) {
    if (!site.admits(role)) {
      return 0;
    }
    if (!question.isNow()) {
      Nearest next = new Nearest(question.of(role).shareOf(free::get), free, site.growth());
      // Between equals, a pool says more: it is what could be changed.
      nearest.merge(role, next, (best, other) -> other.share >= best.share ? other : best);
    }
    return relationsOf(role).roomIn(free::get);
  }

  private Collection<NodeUse> nodesToTry(int limit) {
    Nodes all = question.nodes();
    List<Placement> pods = List.of(ofJobManager.pod.placement(), ofTaskManager.pod.placement());
    Predicate<Placement> needsAll =
        pod ->
            all.mostAreCandidatesFor(pod)
                || !pod.spread().stream().allMatch(Spread::honorsSelection);
    if (limit == EVERYTHING && pods.stream().anyMatch(needsAll)) {
      return all.all();
    }
    Map<String, NodeUse> byName = new LinkedHashMap<>();
    pods.forEach(
        pod -> all.candidatesFor(pod).limit(limit).forEach(use -> byName.put(use.name(), use)));
    return byName.values();
  }

  private Site siteOf(NodeUse use) {
    Node node = use.node();
    return new Site(
        ofJobManager.keys.stream()
            .filter(node.labels()::containsKey)
            .collect(Collectors.toMap(key -> key, node.labels()::get)),
        ofJobManager.neighbours.offerOf(use),
        ofTaskManager.neighbours.offerOf(use),
        node.onCloud() && question.nodes().autoscaling().poolOf(node) == null,
        null);
  }
}
