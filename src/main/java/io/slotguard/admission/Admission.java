package io.slotguard.admission;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.micrometer.core.instrument.Timer;
import io.slotguard.cluster.ClusterView;
import io.slotguard.cluster.LiveView;
import io.slotguard.ledger.Deadline;
import io.slotguard.ledger.Reserver;
import io.slotguard.manifest.InputException;
import io.slotguard.policy.Mode;
import io.slotguard.resize.Fixes;
import io.slotguard.review.Faults;
import io.slotguard.review.Review;
import io.slotguard.review.Reviewer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The two webhooks, from a request's body to the body of its answer. */
final class Admission {

  private final LiveView view;
  private final Reviewer reviewer;
  private final Fixes fixes;
  private final Mode mode;
  private final @Nullable Reserver reserver;
  private final ReviewMetrics metrics;
  private final ReviewScheduler scheduler;

  /** With no {@code reserver} the view is a fixed snapshot, and nothing is remembered. */
  Admission(
      LiveView view,
      Fixes fixes,
      Mode mode,
      @Nullable Reserver reserver,
      ReviewMetrics metrics,
      ReviewScheduler scheduler) {
    this.view = view;
    this.reviewer = fixes.reviewer();
    this.fixes = fixes;
    this.mode = mode;
    this.reserver = reserver;
    this.metrics = metrics;
    this.scheduler = scheduler;
  }

  /** Fails with an {@link InputException} for a body that is no AdmissionReview. */
  CompletableFuture<byte[]> validate(byte[] body, Duration patience) {
    Deadline deadline = Deadline.after(patience);
    return serve(body, deadline, metrics.validating, request -> decide(request, body, deadline));
  }

  /** Never denies. */
  CompletableFuture<byte[]> mutate(byte[] body, Duration patience) {
    Deadline deadline = Deadline.after(patience);
    return serve(body, deadline, metrics.mutating, request -> completedFuture(annotate(request)));
  }

  private CompletableFuture<byte[]> serve(
      byte[] body,
      Deadline deadline,
      Timer timer,
      Function<AdmissionRequest, CompletableFuture<ObjectNode>> route) {
    return scheduler.run(
        body,
        deadline,
        () -> {
          Timer.Sample time = Timer.start();
          AdmissionRequest request = AdmissionRequest.parse(body);
          return completedFuture(request)
              .thenCompose(
                  request.isWrite()
                      ? route
                      : other -> completedFuture(Responses.allow(other.uid())))
              .exceptionally(
                  fault -> Responses.allowUnjudged(request.uid(), report("the review", fault)))
              .thenApply(Responses::body)
              .whenComplete((answer, failure) -> time.stop(timer));
        });
  }

  private ObjectNode annotate(AdmissionRequest request) {
    ClusterView current = view.current();
    Proposal proposal =
        request.isScale() || request.excess() != null ? null : Proposal.of(request, current);
    return proposal == null
        ? Responses.allow(request.uid())
        : Responses.patch(request.uid(), Annotations.patch(proposal, current, reviewer));
  }

  private CompletableFuture<ObjectNode> decide(
      AdmissionRequest request, byte[] body, Deadline deadline) {
    if (request.excess() != null) {
      return completedFuture(answerOversized(request));
    }
    ClusterView current = view.current();
    Proposal proposal = Proposal.of(request, current);
    if (proposal == null) {
      return completedFuture(
          request.isScale()
              ? Responses.allowUnjudged(
                  request.uid(), request.scaled() + " is not in slotguard's view yet")
              : Responses.allow(request.uid()));
    }
    Review first = reviewer.review(proposal.in(current));
    CompletableFuture<Review> judged =
        first.reservation() == null || request.isDryRun() || reserver == null
            ? completedFuture(first)
            : reserver.admit(
                proposal.workload().id().namespace(),
                later -> first.change().again(proposal.old(), later),
                deadline.left());
    return judged
        .thenCompose(review -> withFixes(review, body, deadline))
        .thenApply(
            review -> {
              metrics.count(review, request.isDryRun());
              DecisionLog.write(request, review);
              return Responses.of(request.uid(), review);
            });
  }

  /** The search runs on the slow thread. A denial whose turn does not come in time goes without. */
  private CompletableFuture<Review> withFixes(Review review, byte[] body, Deadline deadline) {
    CompletableFuture<Review> bare = completedFuture(review);
    if (!review.callsForFix()) {
      return bare;
    }
    return bare.thenApplyAsync(
            denial ->
                deadline.left().compareTo(fixes.searchTime()) < 0 ? denial : fixes.addTo(denial),
            scheduler.slowThreadFor(body))
        .exceptionally(
            failure -> {
              if (!(failure.getCause() instanceof RejectedExecutionException)) {
                report("the search for fixes", failure);
              }
              return review;
            })
        .completeOnTimeout(review, deadline.left().toNanos(), TimeUnit.NANOSECONDS);
  }

  /** Denies, since under failurePolicy: Ignore an HTTP error would be a way round every rule. */
  private ObjectNode answerOversized(AdmissionRequest request) {
    if (request.stops()) {
      return Responses.allow(request.uid());
    }
    String why = "the object cannot be reviewed: " + request.excess();
    return mode == Mode.ENFORCE
        ? Responses.denyUnreadable(request.uid(), why)
        : Responses.allowUnjudged(request.uid(), why);
  }

  private static String report(String work, Throwable failure) {
    return Faults.report(work, requireNonNullElse(failure.getCause(), failure));
  }
}
