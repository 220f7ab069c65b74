package io.slotguard.admission;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.slotguard.cluster.Reservation;
import io.slotguard.kube.Clients;
import io.slotguard.kube.Ledger;
import io.slotguard.kube.LedgerRoom;
import io.slotguard.kube.Threads;
import io.slotguard.review.Review;
import io.slotguard.review.Reviewer;
import io.slotguard.review.Reviewer.LedgerTrouble;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Admits what needs room reserved: reviews the waiting requests in turn, writes their reservations
 * as one batch, and on a conflict reviews them all again.
 */
final class Reserver implements AutoCloseable {
  private static final Logger LOG = Logger.getLogger(Reserver.class);
  private static final int BATCH = 128;
  private static final int MOST_WAITING_PER_NAMESPACE = 256;
  private static final int MOST_WAITING = 2048;
  private static final int LONGEST_BACKOFF_MILLIS = 40;

  private final Reviewer reviewer;
  private final Ledger ledger;
  private final ReviewMetrics metrics;
  private final FairQueue<Waiting> queue =
      new FairQueue<>(MOST_WAITING_PER_NAMESPACE, MOST_WAITING);
  private final Thread writer = Threads.named("ledger-writer").newThread(this::run);
  private final ScheduledExecutorService deadlines =
      Executors.newSingleThreadScheduledExecutor(Threads.named("ledger-deadlines"));

  /** When the write under way began, by {@link System#nanoTime}; null between writes. */
  private volatile @Nullable Long writingSince;

  private record Waiting(Proposal proposal, CompletableFuture<Review> answer) {}

  Reserver(Reviewer reviewer, Ledger ledger, ReviewMetrics metrics) {
    this.reviewer = reviewer;
    this.ledger = ledger;
    this.metrics = metrics;
    writer.start();
  }

  /** Always answers within {@code patience}, since a webhook that times out may be ignored. */
  @SuppressWarnings("FutureReturnValueIgnored")
  CompletableFuture<Review> admit(Proposal proposal, Duration patience) {
    Waiting waiting = new Waiting(proposal, new CompletableFuture<>());
    if (queue.offer(proposal.workload().id().namespace(), waiting, 1)) {
      Future<?> deadline =
          deadlines.schedule(
              () -> giveUp(waiting, patience), patience.toNanos(), TimeUnit.NANOSECONDS);
      waiting.answer().whenComplete((review, failure) -> deadline.cancel(false));
    } else {
      answerWithout(waiting, LedgerTrouble.CONTENDED);
    }
    return waiting.answer();
  }

  private void run() {
    try {
      prepare();
      while (true) {
        List<Waiting> batch = queue.take(BATCH);
        try {
          settle(batch);
        } catch (KubernetesClientException unreachable) {
          metrics.ledgerFailure();
          LOG.warnf("cannot write the ledger: %s", Clients.describe(unreachable));
          batch.forEach(waiting -> answerWithout(waiting, LedgerTrouble.UNREACHABLE));
        } catch (RuntimeException fault) {
          batch.forEach(waiting -> waiting.answer().completeExceptionally(fault));
        }
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * Makes the ledger if it is missing, and loads the client's classes before a request waits for
   * them.
   */
  private void prepare() {
    try {
      ledger.refresh();
      if (ledger.latest().uid().isEmpty()) {
        ledger.append(ledger.latest(), List.of());
      }
    } catch (RuntimeException failure) {
      // Without its writer, every reservation would wait in vain and be denied as contended.
      LOG.warnf("cannot reach the ledger: %s", Clients.describe(failure));
    }
  }

  private void settle(List<Waiting> batch) throws InterruptedException {
    for (int conflicts = 0; !batch.isEmpty(); ) {
      Ledger.Version base = ledger.latest();
      LedgerRoom room = ledger.roomIn(base);
      List<Review> reviews =
          reviewer
              .view()
              .tentatively(
                  hold -> batch.stream().map(waiting -> judge(waiting, room, hold)).toList());
      List<Reservation> reservations =
          reviews.stream()
              .map(Review::reservation)
              .filter(Objects::nonNull)
              .map(Objects::requireNonNull)
              .toList();
      if (reservations.isEmpty() || write(base, reservations) == Ledger.Write.DONE) {
        answer(batch, reviews);
      } else {
        metrics.ledgerConflict();
        if (conflicts++ > 0) {
          Thread.sleep(
              ThreadLocalRandom.current().nextInt(Math.min(LONGEST_BACKOFF_MILLIS, 5 * conflicts)));
        }
      }
      batch.removeIf(waiting -> waiting.answer().isDone());
      batch.addAll(queue.drain(BATCH - batch.size()));
    }
  }

  private Review judge(Waiting waiting, LedgerRoom room, Consumer<Reservation> hold) {
    Proposal proposal = waiting.proposal();
    Review review = reviewer.judge(proposal.workload(), proposal.old(), null);
    Reservation reservation = review.reservation();
    if (reservation == null) {
      return review;
    }
    if (room.take(reservation)) {
      hold.accept(reservation);
      return review;
    }
    Review contended = reviewer.judge(proposal.workload(), proposal.old(), LedgerTrouble.CONTENDED);
    waiting.answer().complete(contended);
    return contended;
  }

  private Ledger.Write write(Ledger.Version base, List<Reservation> reservations) {
    writingSince = System.nanoTime();
    try {
      return ledger.append(base, reservations);
    } finally {
      writingSince = null;
    }
  }

  /**
   * A denial is reviewed once more, now for its fixes. Should room have come free, it stays in the
   * batch.
   */
  private void answer(List<Waiting> batch, List<Review> reviews) {
    for (int i = 0; i < batch.size(); i++) {
      if (reviews.get(i).allowed()) {
        batch.get(i).answer().complete(reviews.get(i));
      }
    }
    for (Waiting waiting : batch) {
      Review review =
          waiting.answer().isDone()
              ? null
              : reviewer.review(waiting.proposal().workload(), waiting.proposal().old());
      if (review != null && review.reservation() == null) {
        waiting.answer().complete(review);
      }
    }
  }

  /**
   * A ledger that has not answered for most of the wait is unreachable; one that answers is
   * contended.
   */
  private void giveUp(Waiting waiting, Duration patience) {
    Long since = writingSince;
    boolean hangs = since != null && System.nanoTime() - since > patience.toNanos() * 3 / 4;
    answerWithout(waiting, hangs ? LedgerTrouble.UNREACHABLE : LedgerTrouble.CONTENDED);
  }

  /** One at a time, so that this replica at least counts its own admissions. */
  private synchronized void answerWithout(Waiting waiting, LedgerTrouble trouble) {
    if (waiting.answer().isDone()) {
      return;
    }
    Proposal proposal = waiting.proposal();
    Reservation reservation =
        reviewer.judge(proposal.workload(), proposal.old(), null).reservation();
    Review review = reviewer.judge(proposal.workload(), proposal.old(), trouble);
    if (review.allowed() && reservation != null) {
      ledger.holdLocally(reservation);
    }
    waiting.answer().complete(review);
  }

  @Override
  public void close() {
    writer.interrupt();
    deadlines.shutdownNow();
  }
}
