package io.slotguard.diagnose;

import com.fasterxml.jackson.databind.JsonNode;
import io.slotguard.cluster.ClusterView;
import io.slotguard.cluster.LiveView;
import io.slotguard.cluster.ObjectKind;
import io.slotguard.diagnose.cause.FlinkProcess;
import io.slotguard.manifest.Document;
import io.slotguard.manifest.Text;
import io.slotguard.manifest.Workload;
import io.slotguard.manifest.WorkloadId;
import io.slotguard.manifest.WorkloadKind;
import io.slotguard.pod.PodTrouble;
import io.slotguard.review.Review;
import io.slotguard.workload.Account;
import io.slotguard.workload.OperatorStatus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What Flink's pods and workloads say of themselves. No review reads it, so it is kept beside the
 * view.
 */
public final class Statuses implements LiveView.Reader {
  private static final Set<String> FLINK_TYPES =
      Set.of("flink-native-kubernetes", "flink-standalone-kubernetes");

  record Pod(
      String name,
      FlinkProcess process,
      @Nullable PodTrouble trouble,
      Optional<PodTrouble> lastOomKill,
      boolean ended) {}

  /** The operator's part of a workload's status. */
  record Operator(String lifecycle, String job, @Nullable OperatorError error) {
    static final Operator SILENT = new Operator("", "", null);
  }

  private final Map<WorkloadId, SortedMap<String, Pod>> podsByCluster = new HashMap<>();
  private final Map<WorkloadId, Operator> operators = new HashMap<>();

  private final Map<List<String>, WorkloadId> clustersByPod = new HashMap<>();
  private volatile Consumer<String> listener = namespace -> {};

  private Statuses() {}

  /** Follows what is put into a view from now on. */
  public static Statuses following(LiveView view) {
    Statuses statuses = new Statuses();
    view.onPut(statuses);
    return statuses;
  }

  /**
   * Tells of each namespace in which a status changes, which the view itself takes for no change.
   */
  public void onChange(Consumer<String> changed) {
    listener = changed;
  }

  /** For the review of a stored workload. */
  public WorkloadStatus of(Review review, ClusterView view) {
    return waitOf(review, view).status();
  }

  private synchronized Wait waitOf(Review review, ClusterView view) {
    Workload workload = review.workload();
    WorkloadId host = workload.accountId();
    Account account = view.namespace(host.namespace()).account(host);
    List<Pod> pods = new ArrayList<>();
    // A blue/green parent's children, and a session job's cluster, have errors of their own.
    Map<WorkloadId, Operator> involved = new LinkedHashMap<>();
    involved.put(workload.id(), operators.getOrDefault(workload.id(), Operator.SILENT));
    for (String app : account == null ? List.of(host.name()) : account.apps()) {
      WorkloadId cluster = new WorkloadId(WorkloadKind.DEPLOYMENT, host.namespace(), app);
      pods.addAll(podsByCluster.getOrDefault(cluster, new TreeMap<>()).values());
      involved.put(cluster, operators.getOrDefault(cluster, Operator.SILENT));
    }
    boolean podsKnown =
        !pods.isEmpty()
            || view.coverage()
                .pods(host.namespace(), view.namespace(host.namespace()).pods())
                .areKnown();
    return new Wait(review, involved, pods, podsKnown);
  }

  @Override
  public synchronized void forget(ObjectKind kind, String namespace, String name) {
    WorkloadId cluster =
        kind == ObjectKind.POD ? clustersByPod.remove(List.of(namespace, name)) : null;
    if (cluster != null) {
      podsByCluster.computeIfPresent(
          cluster,
          (unused, pods) -> {
            pods.remove(name);
            return pods.isEmpty() ? null : pods;
          });
    }
    WorkloadKind workload = WorkloadKind.named(kind.kind);
    if (workload != null) {
      operators.remove(new WorkloadId(workload, namespace, name));
    }
  }

  @Override
  public synchronized void read(ObjectKind kind, String namespace, Document document) {
    Workload workload = Workload.from(document, namespace);
    if (workload != null) {
      OperatorStatus status = new OperatorStatus(workload);
      String state =
          status.lifecycleState().isEmpty() ? status.blueGreenState() : status.lifecycleState();
      OperatorError error = status.error().isEmpty() ? null : OperatorError.parse(status.error());
      Operator seen = new Operator(Text.echo(state), Text.echo(status.jobState()), error);
      if (!seen.equals(operators.put(workload.id(), seen))) {
        listener.accept(namespace);
      }
    } else if (kind == ObjectKind.POD) {
      seePod(namespace, document.name(), document.json());
    }
  }

  private void seePod(String namespace, String name, JsonNode pod) {
    JsonNode labels = pod.path("metadata").path("labels");
    String phase = pod.path("status").path("phase").asText("");
    if (!FLINK_TYPES.contains(labels.path("type").asText(""))
        || phase.equals("Succeeded")
        || pod.path("metadata").hasNonNull("deletionTimestamp")) {
      forget(ObjectKind.POD, namespace, name);
      return;
    }
    WorkloadId cluster =
        new WorkloadId(
            WorkloadKind.DEPLOYMENT, namespace.intern(), labels.path("app").asText("").intern());
    FlinkProcess process = FlinkProcess.namedIn(labels.path("component").asText(""));
    Pod seen =
        new Pod(
            name,
            process,
            PodTrouble.read(pod),
            PodTrouble.lastOomKill(pod),
            phase.equals("Failed"));
    clustersByPod.put(List.of(namespace.intern(), name), cluster);
    if (!seen.equals(
        podsByCluster.computeIfAbsent(cluster, unused -> new TreeMap<>()).put(name, seen))) {
      listener.accept(namespace);
    }
  }
}
