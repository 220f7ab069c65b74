package io.slotguard.kube;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.net.HttpURLConnection;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one informer running. The client's own retries back off for too long, so a lost one is
 * replaced.
 */
final class Feed implements AutoCloseable {
  private static final Logger LOG = Logger.getLogger(Feed.class);
  private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final long RETRY_ABSENT_NANOS = TimeUnit.SECONDS.toNanos(3);
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(4);

  private final KubernetesClient client;
  private final Source source;
  private final KeysOnlyStore store;
  private @Nullable SharedIndexInformer<RawObject> informer;
  private long nextStart = System.nanoTime();
  private long startedAt;
  private String lastProblem = "";
  private boolean listing;
  private boolean absent;
  private volatile boolean synced;
  private volatile long currentAt = System.nanoTime();

  Feed(KubernetesClient client, Source source, Sink sink) {
    this.client = client;
    this.source = source;
    this.store = new KeysOnlyStore(sink);
  }

  Source source() {
    return source;
  }

  boolean hasSynced() {
    return synced;
  }

  /** When it was last known to be current, by {@link System#nanoTime}. */
  long currentAt() {
    return currentAt;
  }

  /** Called often; never blocks. */
  synchronized void tend() {
    long now = System.nanoTime();
    if (absent || (informer != null && !listing && isWatching(informer))) {
      currentAt = now;
    }
    boolean givenUp =
        !listing
            && now - currentAt > PATIENCE_NANOS
            && now - store.lastChange() > PATIENCE_NANOS
            && now - startedAt > PATIENCE_NANOS;
    if (informer != null && givenUp) {
      close();
    }
    if (informer == null && now - nextStart >= 0) {
      start();
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private void start() {
    SharedIndexInformer<RawObject> starting =
        source
            .on(client)
            .withLimit(Pages.SIZE)
            .runnableInformer(0)
            .itemStore(store)
            .removeNamespaceIndex()
            .exceptionHandler((started, failure) -> false);
    informer = starting;
    listing = true;
    starting.start().whenComplete((done, failure) -> started(starting, failure));
  }

  private synchronized void started(
      SharedIndexInformer<RawObject> which, @Nullable Throwable failure) {
    if (!which.equals(informer)) {
      return;
    }
    listing = false;
    startedAt = System.nanoTime();
    int status = failure == null ? HttpURLConnection.HTTP_OK : Clients.statusOf(failure);
    // A CRD that is not installed has no objects; it is asked for again in case it comes.
    absent =
        status == HttpURLConnection.HTTP_NOT_FOUND
            || (status == HttpURLConnection.HTTP_FORBIDDEN && source.isHint());
    if (absent) {
      store.keySet().forEach(store::remove);
    }
    if (failure == null || absent) {
      currentAt = startedAt;
      synced = true;
    }
    if (failure != null) {
      close();
      nextStart = startedAt + (absent ? RETRY_ABSENT_NANOS : RETRY_NANOS);
    }
    String problem =
        failure == null || status == HttpURLConnection.HTTP_NOT_FOUND
            ? ""
            : Clients.describe(failure);
    if (!problem.equals(lastProblem) && !problem.isEmpty()) {
      LOG.warnf("cannot watch %s: %s", source, problem);
    }
    lastProblem = problem;
  }

  private static boolean isWatching(SharedIndexInformer<RawObject> informer) {
    try {
      return informer.isWatching();
    } catch (RuntimeException reconnecting) {
      // The client reads its watch without a lock, and can find it gone.
      return false;
    }
  }

  @Override
  public synchronized void close() {
    SharedIndexInformer<RawObject> running = informer;
    informer = null;
    if (running != null) {
      running.stop();
    }
  }
}
