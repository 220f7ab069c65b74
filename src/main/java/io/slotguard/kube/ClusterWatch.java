package io.slotguard.kube;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.slotguard.cluster.LiveView;
import io.slotguard.input.ReadFields;
import io.slotguard.manifest.Fields;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Keeps a view in step with a live cluster, and knows how far it can be trusted. */
public final class ClusterWatch implements AutoCloseable {
  private static final Logger LOG = Logger.getLogger(ClusterWatch.class);

  /** With any less, a view would be stale between one proof and the next. */
  private static final Duration LEAST_STALE_AFTER = SelectionWatch.SHORTEST_WATCH.multipliedBy(2);

  private final ApiReader api;
  private final Duration staleAfter;
  private final List<SelectionWatch> watches = new ArrayList<>();
  private volatile boolean hasBeenCurrent;

  /**
   * Starts the watches.
   *
   * @param operatorConfig the [NAMESPACE/]NAME of a ConfigMap; null when the operator's defaults
   *     came from a file
   * @param others what else must be current for the view to be
   */
  public ClusterWatch(
      KubernetesClient connection,
      LiveView view,
      @Nullable String operatorConfig,
      Map<Selection, ObjectReceiver> others,
      Duration staleAfter) {
    this.api = new ApiReader(connection);
    this.staleAfter = Collections.max(List.of(staleAfter, LEAST_STALE_AFTER));
    for (Selection selection : Selection.ofView()) {
      follow(
          selection,
          ReadFields.of(selection.kind()),
          new ViewUpdater(view, selection.kind(), LOG::warn));
    }
    others.forEach((selection, receiver) -> follow(selection, ReadFields.UNFILTERED, receiver));
    if (operatorConfig != null) {
      follow(
          Selection.ofOperatorConfig(operatorConfig),
          ReadFields.OPERATOR_CONFIG,
          new OperatorDefaultsUpdater(view, LOG::warn));
    }
    view.watchStaleness(this::staleness);
    watches.forEach(SelectionWatch::start);
  }

  private void follow(Selection selection, Fields fields, ObjectReceiver receiver) {
    watches.add(new SelectionWatch(api, selection, fields, receiver, staleAfter));
  }

  /** What has not been listed once yet. */
  public List<String> unsynced() {
    return watches.stream()
        .filter(watch -> !watch.hasSynced())
        .map(watch -> watch.selection().toString())
        .toList();
  }

  /** Whether the whole view has been current once. */
  public boolean isReady() {
    if (!hasBeenCurrent && unsynced().isEmpty() && isCurrent()) {
      hasBeenCurrent = true;
    }
    return hasBeenCurrent;
  }

  /** How long ago the whole view was last known to be current. */
  public Duration age() {
    long now = System.nanoTime();
    long oldest = 0;
    for (SelectionWatch watch : watches) {
      oldest = Math.max(oldest, now - watch.currentAt());
    }
    return Duration.ofNanos(oldest);
  }

  private boolean isCurrent() {
    return age().compareTo(staleAfter) <= 0;
  }

  private Optional<String> staleness() {
    if (!isReady()) {
      return Optional.of("not yet synced");
    }
    return isCurrent() ? Optional.empty() : Optional.of("the API server's watch is lost");
  }

  @Override
  public void close() {
    watches.forEach(SelectionWatch::close);
  }
}
