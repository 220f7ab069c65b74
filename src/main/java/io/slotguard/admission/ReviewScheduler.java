package io.slotguard.admission;

import io.netty.util.concurrent.DefaultThreadFactory;
import io.slotguard.ledger.Deadline;
import io.slotguard.ledger.FairQueue;
import io.slotguard.manifest.InputLimits;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Decides where a review runs. A usual one takes less time than handing it over would, and runs on
 * the caller's thread. A large one, any from a namespace whose reviews have lately been costly, and
 * every search for fixes wait for one slow thread, which serves the namespaces in turn.
 */
@Singleton
final class ReviewScheduler implements AutoCloseable {
  private static final int LARGEST_USUAL_BODY = 64 << 10;

  /** In CPU time, since a pause of the JVM or a throttled container is no namespace's doing. */
  private static final long COSTLY_NANOS = TimeUnit.MILLISECONDS.toNanos(3);

  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  /** A costly review keeps its namespace on the slow thread for this many times its length. */
  private static final int PENALTY = 20;

  /**
   * Each task counts as at least so many bytes, so that the queue's byte limit bounds their number
   * too.
   */
  private static final int LEAST_BYTES = 32 << 10;

  private final FairQueue<Runnable> slow = new FairQueue<>(2L * InputLimits.OBJECT_BYTES, 64 << 20);
  private final Map<String, Long> slowUntil = new ConcurrentHashMap<>();
  private final Thread worker =
      new DefaultThreadFactory("slow-reviews", true).newThread(this::work);

  ReviewScheduler() {
    worker.start();
  }

  /** Fails with a {@link RejectedExecutionException} where its turn cannot come in time. */
  CompletableFuture<byte[]> run(
      byte[] body, Deadline deadline, Supplier<CompletableFuture<byte[]>> review) {
    boolean isUsual = body.length <= LARGEST_USUAL_BODY && !isPenalised(body);
    Executor thread = isUsual ? Runnable::run : slowThreadFor(body);
    return CompletableFuture.completedFuture(review)
        .thenComposeAsync(work -> timed(body, isUsual || !deadline.hasPassed(), work), thread);
  }

  /**
   * Runs a task of a request in its namespace's turn. It rejects one that the queue has no room
   * for.
   */
  Executor slowThreadFor(byte[] body) {
    return task -> {
      if (!slow.offer(RawReview.namespaceOf(body), task, Math.max(LEAST_BYTES, body.length))) {
        throw new RejectedExecutionException();
      }
    };
  }

  private boolean isPenalised(byte[] body) {

    long now = System.nanoTime();
    slowUntil.values().removeIf(until -> now - until > 0);
    return !slowUntil.isEmpty() && slowUntil.containsKey(RawReview.namespaceOf(body));
  }

  private CompletableFuture<byte[]> timed(
      byte[] body, boolean isInTime, Supplier<CompletableFuture<byte[]>> review) {
    if (!isInTime) {
      throw new RejectedExecutionException();
    }
    long start = THREADS.getCurrentThreadCpuTime();
    try {
      return review.get();
    } finally {
      long cost = THREADS.getCurrentThreadCpuTime() - start;
      if (cost > COSTLY_NANOS) {
        slowUntil.put(RawReview.namespaceOf(body), System.nanoTime() + PENALTY * cost);
      }
    }
  }

  private void work() {
    try {
      while (true) {
        slow.take().run();
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  @PreDestroy
  @Override
  public void close() {
    worker.interrupt();
  }
}
