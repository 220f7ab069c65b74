package io.slotguard.admission;

import io.slotguard.kube.Threads;
import io.slotguard.manifest.InputLimits;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/**
 * Decides where a review runs. A usual one takes less time than handing it over would, and runs on
 * the caller's thread. A large one, or any from a namespace whose reviews have lately been costly,
 * waits for one slow thread that serves the namespaces in turn.
 */
final class Lanes implements AutoCloseable {
  private static final int LARGEST_USUAL_BODY = 64 << 10;
  private static final long COSTLY_NANOS = TimeUnit.MILLISECONDS.toNanos(3);

  /** A costly review keeps its namespace in the slow lane for this many times its length. */
  private static final int PENALTY = 20;

  /** What waits is weighed in bytes, so that both its memory and its number are bounded. */
  private static final int LEAST_WEIGHT = 32 << 10;

  private final FairQueue<Runnable> slow = new FairQueue<>(2L * InputLimits.OBJECT_BYTES, 64 << 20);
  private final Map<String, Long> slowUntil = new ConcurrentHashMap<>();
  private final Thread worker = Threads.named("slow-reviews").newThread(this::work);

  /** A review, told how much of its time is left. */
  interface Work {
    CompletableFuture<byte[]> run(Duration left);
  }

  Lanes() {
    worker.start();
  }

  /** Fails with a {@link RejectedExecutionException} where its turn cannot come in time. */
  CompletableFuture<byte[]> run(byte[] body, Duration patience, Work review) {
    if (body.length <= LARGEST_USUAL_BODY && !isPenalised(body)) {
      return timed(body, patience, review);
    }
    long queuedAt = System.nanoTime();
    return CompletableFuture.completedFuture(review)
        .thenComposeAsync(
            work -> {
              Duration left = patience.minusNanos(System.nanoTime() - queuedAt);
              if (left.isNegative()) {
                throw new RejectedExecutionException();
              }
              return timed(body, left, work);
            },
            task -> {
              if (!slow.offer(
                  AdmissionRequest.peekNamespace(body),
                  task,
                  Math.max(LEAST_WEIGHT, body.length))) {
                throw new RejectedExecutionException();
              }
            });
  }

  private boolean isPenalised(byte[] body) {
    if (slowUntil.isEmpty()) {
      return false;
    }
    long now = System.nanoTime();
    slowUntil.values().removeIf(until -> now - until > 0);
    return slowUntil.containsKey(AdmissionRequest.peekNamespace(body));
  }

  private CompletableFuture<byte[]> timed(byte[] body, Duration left, Work review) {
    long start = System.nanoTime();
    try {
      return review.run(left);
    } catch (RuntimeException refused) {
      return CompletableFuture.failedFuture(refused);
    } finally {
      long end = System.nanoTime();
      if (end - start > COSTLY_NANOS) {
        slowUntil.put(AdmissionRequest.peekNamespace(body), end + PENALTY * (end - start));
      }
    }
  }

  private void work() {
    try {
      while (true) {
        slow.take(1).forEach(Runnable::run);
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    worker.interrupt();
  }
}
