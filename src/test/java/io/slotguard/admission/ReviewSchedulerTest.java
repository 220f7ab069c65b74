package io.slotguard.admission;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.slotguard.ledger.Deadline;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ReviewSchedulerTest {
  private static final Duration LONG = Duration.ofMinutes(1);

  private final ReviewScheduler scheduler = new ReviewScheduler();
  private final CompletableFuture<byte[]> gate = new CompletableFuture<>();
  private final List<String> served = new CopyOnWriteArrayList<>();

  @AfterEach
  void close() {
    gate.complete(null);
    scheduler.close();
  }

  @Test
  void aCostlyReviewSendsOnlyItsOwnNamespaceToTheSlowThread() {
    scheduler
        .run(
            body("costly", 0),
            Deadline.after(LONG),
            () -> {
              ThreadMXBean threads = ManagementFactory.getThreadMXBean();
              long until = threads.getCurrentThreadCpuTime() + TimeUnit.MILLISECONDS.toNanos(300);
              while (threads.getCurrentThreadCpuTime() < until) {
                Thread.onSpinWait();
              }
              return completedFuture(null);
            })
        .join();

    assertThat(threadOf("costly", 0)).startsWith("slow-reviews");
    assertThat(threadOf("modest", 0)).isEqualTo(Thread.currentThread().getName());
    assertThat(threadOf("large", 100_000)).startsWith("slow-reviews");
  }

  @Test
  void aReviewThatWasOnlyHeldUpCostsItsNamespaceNothing() {
    CompletableFuture<byte[]> unused = gate.completeOnTimeout(null, 300, TimeUnit.MILLISECONDS);
    CompletableFuture<byte[]> answer = completedFuture(null);
    scheduler
        .run(
            body("paused", 0),
            Deadline.after(LONG),
            () -> {
              gate.join();
              return answer;
            })
        .join();

    assertThat(threadOf("paused", 0)).isEqualTo(Thread.currentThread().getName());
  }

  @Test
  void aFloodIsRefusedPastItsShareAndAnotherNamespaceIsServedNext() {
    blockTheSlowThread();

    List<CompletableFuture<byte[]>> flood =
        Stream.generate(() -> submit("flood", LONG)).limit(20).toList();
    CompletableFuture<byte[]> other = submit("other", LONG);
    gate.complete(null);
    other.join();

    assertThat(served).startsWith("flood", "other");
    assertThat(flood.get(0)).isCompleted();
    assertThatThrownBy(flood.get(19)::join).hasCauseInstanceOf(RejectedExecutionException.class);
  }

  @Test
  void whatHasWaitedPastItsTimeIsNotReviewed() {
    blockTheSlowThread();

    CompletableFuture<byte[]> late = submit("late", Duration.ofNanos(1));
    gate.complete(null);

    assertThatThrownBy(late::join).hasCauseInstanceOf(RejectedExecutionException.class);
    assertThat(served).isEmpty();
  }

  private void blockTheSlowThread() {
    CompletableFuture<Void> entered = new CompletableFuture<>();
    CompletableFuture<byte[]> unused =
        scheduler.run(
            body("first", 100_000),
            Deadline.after(LONG),
            () -> {
              entered.complete(null);
              return completedFuture(gate.join());
            });
    entered.join();
  }

  private CompletableFuture<byte[]> submit(String namespace, Duration patience) {
    return scheduler.run(
        body(namespace, 1 << 20),
        Deadline.after(patience),
        () -> {
          served.add(namespace);
          return completedFuture(null);
        });
  }

  private String threadOf(String namespace, int padding) {
    return new String(
        scheduler
            .run(
                body(namespace, padding),
                Deadline.after(LONG),
                () -> completedFuture(Thread.currentThread().getName().getBytes(UTF_8)))
            .join(),
        UTF_8);
  }

  private static byte[] body(String namespace, int padding) {
    return ("{\"request\": {\"kind\": {\"namespace\": \"decoy\"}, \"namespace\": \""
            + namespace
            + "\"}}"
            + " ".repeat(padding))
        .getBytes(UTF_8);
  }
}
