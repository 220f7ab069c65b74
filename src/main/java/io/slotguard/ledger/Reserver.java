package io.slotguard.ledger;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.slotguard.cluster.ClusterView;
import io.slotguard.demand.job.Size;
import io.slotguard.kube.Clients;
import io.slotguard.kube.Complaints;
import io.slotguard.manifest.WorkloadId;
import io.slotguard.review.Change;
import io.slotguard.review.Faults;
import io.slotguard.review.Review;
import io.slotguard.review.Reviewer;
import io.slotguard.rules.Candidate;
import io.slotguard.workload.Account;
import io.slotguard.workload.Reservation;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Admits what needs room reserved. The waiting requests that fit become one bid in the ledger, and
 * are reviewed again against the bids before it. One that only an undecided bid keeps out waits for
 * that decision. One thread does the reviews, and others wait for the writes.
 */
@SuppressWarnings("FutureReturnValueIgnored")
public final class Reserver implements AutoCloseable {
  private static final int BATCH = 128;
  private static final int MOST_WAITING_PER_NAMESPACE = 256;
  private static final int MOST_WAITING = 2048;
  private static final long TICK_MILLIS = 25;
  private static final long SWEEP_MILLIS = 250;

  /**
   * Requests gather so long for each write that is under way. They do not wait out a slow one, nor
   * pile writes on a busy API server, which must redo each that another overtakes.
   */
  private static final Duration GATHERING = Duration.ofMillis(200);

  /** How long a session job waits for a cluster that may be in the same apply. */
  private static final Duration CLUSTER_GRACE = Duration.ofMillis(500);

  private final Ledger ledger;
  private final Reviewer reviewer;
  private final Counter conflicts;
  private final Counter failures;
  private final FairQueue<Request> queue =
      new FairQueue<>(MOST_WAITING_PER_NAMESPACE, MOST_WAITING);
  private final ScheduledExecutorService reviews =
      Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("ledger-reviews", true));
  private final ScheduledExecutorService sweeps =
      Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("ledger-sweeps", true));
  private final ExecutorService writes =
      Executors.newCachedThreadPool(new DefaultThreadFactory("ledger-writes", true));

  // These belong to the thread of the reviews.
  private final Complaints complaints = new Complaints(Reserver.class);
  private final List<Request> deferred = new ArrayList<>();
  private int writesUnderWay;
  private Deadline nextWrite = Deadline.after(Duration.ZERO);

  private final class Request {
    final Function<ClusterView, Change> change;
    final Deadline clusterGrace = Deadline.after(CLUSTER_GRACE);

    /** Fails where the ledger cannot give the answer. */
    final CompletableFuture<Review> judged = new CompletableFuture<>();

    final CompletableFuture<Review> answer = judged.exceptionally(failure -> judgeAlone(this));

    Request(Function<ClusterView, Change> change) {
      this.change = change;
    }

    void forgoLedger() {
      judged.cancel(false);
    }

    boolean isAdmitted() {
      return answer.thenApply(Review::allowed).exceptionally(fault -> false).getNow(false);
    }
  }

  public Reserver(Ledger ledger, Reviewer reviewer, MeterRegistry meters) {
    this.ledger = ledger;
    this.reviewer = reviewer;
    conflicts =
        Counter.builder("slotguard.ledger.conflicts")
            .description("Reservations that lost to an earlier one or met a busy API server")
            .register(meters);
    failures =
        Counter.builder("slotguard.ledger.failures")
            .description("Ledger writes that could not be made")
            .register(meters);
    // This makes the ledger, if it is missing.
    reviews.execute(() -> bid(Map.of()));
    reviews.scheduleWithFixedDelay(this::advance, 0, TICK_MILLIS, TimeUnit.MILLISECONDS);
    sweeps.scheduleWithFixedDelay(new LedgerSweep(ledger), 0, SWEEP_MILLIS, TimeUnit.MILLISECONDS);
  }

  /** Always answers within {@code patience}, since a webhook that times out may be ignored. */
  public CompletableFuture<Review> admit(
      String namespace, Function<ClusterView, Change> change, Duration patience) {
    Request request = new Request(change);
    request.judged.orTimeout(patience.toNanos(), TimeUnit.NANOSECONDS);
    if (queue.offer(namespace, request, 1)) {
      reviews.execute(this::advance);
    } else {
      request.forgoLedger();
    }
    return request.answer;
  }

  private void advance() {
    try {
      ledger.expire();
      if (nextWrite.hasPassed()) {
        Map<Request, Reservation> asked = choose();
        if (!asked.isEmpty() || ledger.hasNews()) {
          bid(asked);
        }
      }
    } catch (RuntimeException fault) {
      Faults.report("reserving", fault);
    }
  }

  /** What the waiting requests that fit ask of the ledger. */
  private Map<Request, Reservation> choose() {
    List<Request> batch = new ArrayList<>(deferred);
    deferred.clear();
    batch.addAll(queue.drain(BATCH));
    Map<Request, Review> fitting = batch.isEmpty() ? Map.of() : fitting(batch, bid -> true);
    if (fitting.isEmpty()) {
      return Map.of();
    }
    Map<Request, Reservation> asked = new LinkedHashMap<>();
    LedgerRoom room = ledger.room();
    fitting.forEach(
        (request, review) -> {
          Reservation reservation = review.reservation();
          if (reservation == null) {
            request.judged.complete(review);
          } else if (room.take(reservation)) {
            asked.put(request, reservation);
          } else {
            request.forgoLedger();
          }
        });
    return asked;
  }

  private void bid(Map<Request, Reservation> asked) {
    Ledger.Bid bid = ledger.open(asked.values());
    nextWrite = Deadline.after(GATHERING.multipliedBy(++writesUnderWay));
    CompletableFuture.supplyAsync(() -> ledger.write(bid), writes)
        .whenCompleteAsync(
            (earlierBids, failure) -> {
              if (--writesUnderWay == 0) {
                nextWrite = Deadline.after(failure == null ? Duration.ZERO : GATHERING);
              }
              Map<Request, Review> won = Map.of();
              if (failure == null) {
                complaints.clear();
                won = fitting(asked.keySet(), earlierBids::contains);
                conflicts.increment(asked.size() - won.size());
              } else {
                retry(asked.keySet(), requireNonNull(failure.getCause()));
              }
              decide(bid, asked, won);
              advance();
            },
            reviews);
  }

  /**
   * A request that was admitted without waiting keeps its entry too, since even a failed write may
   * have got through.
   */
  private void decide(Ledger.Bid bid, Map<Request, Reservation> asked, Map<Request, Review> won) {
    ledger.decide(
        bid,
        asked.keySet().stream()
            .filter(request -> won.containsKey(request) || request.isAdmitted())
            .map(asked::get)
            .collect(Collectors.toSet()));
    won.forEach((request, review) -> request.judged.complete(review));
  }

  /** A write is tried again for as long as its requests wait, unless it was refused. */
  private void retry(Set<Request> requests, Throwable failure) {
    if (Clients.statusOf(failure) == Clients.TOO_MANY_REQUESTS) {
      conflicts.increment();
    } else {
      complaints.add("cannot write the ledger: " + Clients.describe(failure));
      failures.increment(requests.isEmpty() ? 0 : 1);
    }
    if (Clients.isRefusal(failure)
        && Clients.statusOf(failure) != HttpURLConnection.HTTP_CONFLICT) {
      requests.forEach(Request::forgoLedger);
    } else {
      deferred.addAll(requests);
    }
  }

  /**
   * Those that fit, each after the last, even if all of some bids is kept. The others are denied or
   * deferred.
   */
  private Map<Request, Review> fitting(Collection<Request> requests, Predicate<String> bids) {
    // Read before the view, so that a bid which is kept meanwhile is in one of the two.
    List<Reservation> undecided = ledger.undecided(bids);
    ClusterView certain = ledger.view.current();
    ClusterView crowded = certain;
    for (Reservation reservation : undecided) {
      crowded = crowded.holding(reservation);
    }
    Map<Request, Review> fitting = new LinkedHashMap<>();
    for (Request request : requests) {
      if (request.judged.isDone()) {
        continue;
      }
      try {
        Review review = reviewer.review(request.change.apply(crowded));

        if (awaitsCluster(request, review.candidate()) || ridesOnDoomedBid(review, undecided)) {
          deferred.add(request);
        } else if (review.allowed()) {
          fitting.put(request, review);
          crowded = review.reservation() == null ? crowded : crowded.holding(review.reservation());
        } else {
          denyOrDefer(request, reviewer.review(request.change.apply(certain)));
        }
      } catch (RuntimeException fault) {
        request.judged.completeExceptionally(fault);
      }
    }
    return fitting;
  }

  private void denyOrDefer(Request request, Review withoutBids) {
    if (withoutBids.reservation() == null) {
      request.judged.complete(withoutBids);
    } else {
      deferred.add(request);
    }
  }

  /** A job that joins a cluster can be judged only once that is in the view. */
  private static boolean awaitsCluster(Request request, Candidate job) {
    WorkloadId cluster = job.workload().host();
    if (cluster == null || job.view().workload(cluster) != null) {
      return false;
    }
    Account account = job.namespace().account(cluster);
    return (account != null
            && account.reservations().stream().anyMatch(each -> each.workload().equals(cluster)))
        || (!request.clusterGrace.hasPassed() && job.namespace().jobsOn(cluster).ids().isEmpty());
  }

  /** A job passes on the spare slots of another's TaskManager, which may never come. */
  private static boolean ridesOnDoomedBid(Review review, List<Reservation> undecided) {
    Candidate job = review.candidate();
    return review.allowed()
        && undecided.stream().anyMatch(bid -> bid.account().equals(job.workload().host()))
        && job.isOverdrawn(Size.WANTED);
  }

  /**
   * On this replica's own view, in which a bid that nobody has decided is no proof. One at a time,
   * so that it at least counts its own admissions.
   */
  private synchronized Review judgeAlone(Request request) {
    Review review = reviewer.review(request.change.apply(ledger.view.current()).unreserved());
    if (review.reservation() != null) {
      ledger.holdLocally(review.reservation());
    }
    return review;
  }

  @Override
  public void close() {
    List.of(reviews, sweeps, writes).forEach(ExecutorService::shutdownNow);
  }
}
