package io.slotguard.cluster.nodes;

import io.slotguard.manifest.LabelSelector;
import io.slotguard.pod.PodTerm;
import io.slotguard.workload.PMaps;
import io.slotguard.workload.pods.LivePod;
import io.slotguard.workload.pods.PlacedPod;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;
import org.pcollections.TreePMap;

/**
 * Where the bound pods are, by what pod selectors most often pin: a namespace and the label {@code
 * app}.
 *
 * @param guards those with anti-affinity again, under the namespace and app that they keep away
 */
public record Residents(
    TwoKeyMap<PMap<LivePod, Replicas>> pods, TwoKeyMap<PMap<LivePod, Replicas>> guards) {
  static final Residents NONE =
      new Residents(new TwoKeyMap<>(HashTreePMap.empty()), new TwoKeyMap<>(HashTreePMap.empty()));
  private static final String APP = "app";
  private static final String ANY = "";

  /** Equal pods, and how many of them each node has. */
  public record Replicas(LivePod pod, PMap<String, Integer> byNode) {}

  public Set<String> namespaces() {
    return pods.rows().keySet();
  }

  public Stream<Replicas> matching(String namespace, LabelSelector selector) {
    String app = pinnedApp(selector);
    return (app.isEmpty() ? pods.row(namespace).keySet().stream() : Stream.of(app))
        .flatMap(each -> pods.get(namespace, each).values().stream())
        .filter(replicas -> selector.matches(replicas.pod().labels()));
  }

  /** The pods whose anti-affinity may select one with these labels. */
  public List<Replicas> guardsAgainst(String namespace, Map<String, String> labels) {
    List<Replicas> found = new ArrayList<>();
    String app = labels.getOrDefault(APP, ANY);
    for (String scope : List.of(namespace, ANY)) {
      for (String guarded : app.equals(ANY) ? List.of(ANY) : List.of(app, ANY)) {
        found.addAll(guards.get(scope, guarded).values());
      }
    }
    return found;
  }

  /** The one value that a selector allows for {@code app}, or empty. */
  public static String pinnedApp(LabelSelector selector) {
    return selector.requirements().stream()
        .filter(
            each ->
                each.key().equals(APP) && each.operator().equals("In") && each.values().size() == 1)
        .map(each -> each.values().iterator().next())
        .findFirst()
        .orElse(ANY);
  }

  Residents counting(PlacedPod placed, int change) {
    LivePod pod = placed.pod();
    TwoKeyMap<PMap<LivePod, Replicas>> nextGuards = guards;
    List<PodTerm> terms = pod.placement().antiAffinity();
    if (!terms.isEmpty()) {
      List<String> apps = terms.stream().map(term -> pinnedApp(term.pods())).distinct().toList();
      String scope = terms.stream().allMatch(PodTerm::staysInOwnNamespace) ? pod.namespace() : ANY;
      String guarded = apps.size() == 1 ? apps.get(0) : ANY;
      nextGuards = guards.changing(scope, guarded, byPod -> counting(byPod, placed, change));
    }
    String app = pod.labels().getOrDefault(APP, ANY);
    return new Residents(
        pods.changing(pod.namespace(), app, byPod -> counting(byPod, placed, change)), nextGuards);
  }

  private static PMap<LivePod, Replicas> counting(
      PMap<LivePod, Replicas> byPod, PlacedPod placed, int change) {
    Replicas before = byPod.get(placed.pod());
    PMap<String, Integer> byNode = before == null ? TreePMap.empty() : before.byNode();
    int count = byNode.getOrDefault(placed.node(), 0) + change;
    byNode = PMaps.set(byNode, placed.node(), count <= 0 ? null : count);
    return PMaps.set(
        byPod, placed.pod(), byNode.isEmpty() ? null : new Replicas(placed.pod(), byNode));
  }
}
