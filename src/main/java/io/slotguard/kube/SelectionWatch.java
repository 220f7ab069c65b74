package io.slotguard.kube;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.slotguard.cluster.Visibility;
import io.slotguard.manifest.Fields;
import io.slotguard.review.Faults;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jboss.logging.Logger;

/**
 * Follows one selection on a thread of its own, and knows when it was last current. A quiet watch
 * and a dead connection look alike, so each watch is short: its end, which the API server sends
 * after every change before it, proves that very connection alive.
 */
final class SelectionWatch implements AutoCloseable {
  private static final Logger LOG = Logger.getLogger(SelectionWatch.class);
  static final Duration SHORTEST_WATCH = Duration.ofSeconds(1);
  private static final long LONGEST_WATCH_SECONDS = 15;
  private static final Duration RETRY = Duration.ofSeconds(1);
  private static final Duration RETRY_NOT_INSTALLED = Duration.ofSeconds(3);

  /** After these the API server cannot go on from the last version that was seen. */
  private static final Set<Integer> LIST_AGAIN =
      Set.of(
          HttpURLConnection.HTTP_GONE,
          HttpURLConnection.HTTP_INTERNAL_ERROR,
          HttpURLConnection.HTTP_GATEWAY_TIMEOUT);

  private final ApiReader api;
  private final Selection selection;
  private final ObjectReceiver receiver;
  private final Mirror mirror;
  private final Duration watchLength;
  private final Thread thread;
  private final Complaints complaints = new Complaints(SelectionWatch.class);
  private boolean listed;
  private volatile boolean synced;
  private volatile long currentAt = System.nanoTime();

  SelectionWatch(
      ApiReader api,
      Selection selection,
      Fields fields,
      ObjectReceiver receiver,
      Duration staleAfter) {
    this.api = api;
    this.selection = selection;
    this.receiver = receiver;
    this.mirror = new Mirror(api, selection, fields, receiver);
    this.watchLength =
        Duration.ofSeconds(
            Math.max(1, Math.min(LONGEST_WATCH_SECONDS, staleAfter.toSeconds() / 4)));
    this.thread =
        new DefaultThreadFactory("watch-" + selection.kind().plural, true).newThread(this::run);
  }

  void start() {
    thread.start();
  }

  Selection selection() {
    return selection;
  }

  /** Whether it has been listed once, or found to be hidden or not installed. */
  boolean hasSynced() {
    return synced;
  }

  /** The {@link System#nanoTime} at which it was last known to be current. */
  long currentAt() {
    return currentAt;
  }

  private void run() {
    while (!thread.isInterrupted()) {
      Duration pause = RETRY;
      try {
        follow();
      } catch (KubernetesClientException failure) {
        pause = recoverFrom(failure);
      } catch (RuntimeException fault) {
        listed = false;
        Faults.report("watching " + selection, fault);
      }
      try {
        Thread.sleep(pause.toMillis());
      } catch (InterruptedException closed) {
        return;
      }
    }
  }

  /** Returns when a watch ends early, which proves nothing. */
  private void follow() {
    if (!listed) {
      long start = System.nanoTime();
      mirror.list(count -> {});
      receiver.setVisibility(Visibility.ALL);
      listed = true;
      noteCurrent(start);
    }
    // The first is the shortest, so that a view that has caught up is soon known to have.
    for (Duration length = SHORTEST_WATCH; ; length = watchLength) {
      long start = System.nanoTime();
      mirror.watch(length, () -> noteCurrent(System.nanoTime()));
      if (System.nanoTime() - start < length.toNanos() / 2) {
        return;
      }
      noteCurrent(System.nanoTime());
      if (complaints.clear()) {
        LOG.infof("watching %s again", selection);
      }
    }
  }

  /** Returns how long to wait. */
  private Duration recoverFrom(KubernetesClientException failure) {
    int status = failure.getCode();
    boolean notInstalled = api.showsNotInstalled(failure, selection);
    if (!notInstalled && status != HttpURLConnection.HTTP_GONE) {
      complaints.add("cannot watch " + selection + ": " + Clients.describe(failure));
    }
    // An API server that has just started refuses everyone, so what was listed is kept for a while.
    if ((notInstalled || status == HttpURLConnection.HTTP_FORBIDDEN)
        && (!listed || System.nanoTime() - currentAt > 2 * watchLength.toNanos())) {
      receiver.setVisibility(notInstalled ? Visibility.ALL : Visibility.HIDDEN);
      mirror.clear();
      listed = false;
      noteCurrent(System.nanoTime());
      return notInstalled
          ? Collections.min(List.of(RETRY_NOT_INSTALLED, watchLength))
          : watchLength;
    }
    listed &= !LIST_AGAIN.contains(status);
    return Collections.max(List.of(RETRY, Clients.retryAfter(failure)));
  }

  private void noteCurrent(long at) {
    currentAt = at;
    synced = true;
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
