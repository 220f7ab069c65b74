package io.slotguard.size;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.slotguard.demand.job.JobDemand;
import io.slotguard.demand.job.Parallelism;
import io.slotguard.demand.job.Size;
import io.slotguard.manifest.InputException;
import io.slotguard.manifest.Quantities;
import io.slotguard.manifest.Resources;
import io.slotguard.manifest.Workload;
import io.slotguard.resize.Goal;
import io.slotguard.resize.Price;
import io.slotguard.resize.Reshaping;
import io.slotguard.resize.Resized;
import io.slotguard.resize.Search;
import io.slotguard.resize.SlotShare;
import io.slotguard.review.Review;
import io.slotguard.review.Reviewer;
import io.slotguard.review.Verdict;
import io.slotguard.rules.Claim;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The TaskManager shapes that a workload would be admitted with.
 *
 * @param today its present TaskManager at the same parallelism, admitted or not; null if none can
 *     have that
 * @param admitted the cheapest first
 * @param areUnusual whether they break the rules of thumb, since nothing else fits
 */
public record Shapes(@Nullable Shape today, List<Shape> admitted, boolean areUnusual) {
  /** There are few shapes, and one that was not tried would pass for one that does not fit. */
  private static final Duration SEARCH_TIME = Duration.ofDays(1);

  private static final int USUAL_SLOTS = 8;
  private static final int MOST_SLOTS = 64;

  /** A job of more slots than these should outlive the loss of one pod's worth of them. */
  private static final int WIDEST_ON_ONE_POD = 4;

  /** Why a workload has no TaskManagers to shape, or null when it has. */
  public static @Nullable String obstacle(Review review) {
    Workload workload = review.workload();
    if (workload.host() != null) {
      return "it runs on the TaskManagers of " + workload.host() + "; size that";
    }
    if (review.demand().cluster() == null) {
      return review.outcomes().isEmpty()
          ? "it starts no pods"
          : review.messages().of(review.outcomes().get(0)).line();
    }
    if (review.candidate().claim().pods() == null) {
      return "it is suspended";
    }
    return review.candidate().claim().taskManagers(Size.WANTED) == 0
        ? "it has no TaskManagers until it has jobs"
        : null;
  }

  /**
   * Reviews each shape of a workload that has no {@link #obstacle}.
   *
   * @param parallelism in place of its own
   * @param measured what each slot is to get in place of what it has
   * @throws InputException if the manifest cannot set that
   */
  public static Shapes of(
      Review review,
      Reviewer reviewer,
      OptionalLong parallelism,
      @Nullable Price price,
      @Nullable SlotShare measured) {
    long width = parallelismOf(review.demand().job(), parallelism);
    Search search = new Search(review, reviewer, SEARCH_TIME);
    Reshaping reshaping = new Reshaping(review, width);
    Goal goal = Goal.doingNoHarm(review).and(after -> isAsWide(after, width));
    int slotsToday = goal.least().slots();
    IntFunction<Optional<Shape>> ofTodaysShare =
        slots ->
            shape(
                search.attempt(reshaping.to(slots, goal.least()), goal),
                slots,
                slots == slotsToday);
    // One slot may be the cause of all that a TaskManager uses, so a measured one is not split.
    IntFunction<Optional<Shape>> shapeOf =
        measured == null
            ? ofTodaysShare
            : slots ->
                shape(
                    search.attempt(
                        slots < measured.slots() ? null : reshaping.toExactly(slots, measured),
                        goal.giving(measured)),
                    slots,
                    false);
    Shape today = ofTodaysShare.apply(slotsToday).orElse(null);

    int usualSlots = Math.min(MOST_SLOTS, Math.max(USUAL_SLOTS, slotsToday));
    List<Shape> all =
        admitted(
            IntStream.concat(IntStream.rangeClosed(1, usualSlots), IntStream.of(slotsToday))
                .distinct(),
            shapeOf);
    List<Shape> chosen =
        all.stream()
            .filter(shape -> shape.slotsEach() == slotsToday || isUsual(shape, review))
            .toList();
    boolean areUnusual = chosen.isEmpty();
    if (areUnusual) {
      chosen =
          all.isEmpty()
              ? admitted(IntStream.rangeClosed(usualSlots + 1, MOST_SLOTS), shapeOf)
              : all;
    }
    if (measured != null && today != null && today.review().allowed()) {
      chosen = Stream.concat(chosen.stream(), Stream.of(today)).toList();
    }
    boolean isTodayShort =
        measured != null
            && !new SlotShare(
                    goal.least().ofTaskManager(), goal.least().devices(), measured.slots())
                .covers(measured);
    Price weights = requireNonNullElse(price, Price.USUAL);
    Comparator<Shape> cheapest =
        Comparator.comparing(Shapes::cannotStart)
            .thenComparing(shape -> shape.isCurrent() && isTodayShort)
            .thenComparing(shape -> weights.monthly(shape.total()))
            .thenComparing(shape -> Price.USUAL.monthly(shape.total()))
            .thenComparing(shape -> !shape.isCurrent());
    return new Shapes(
        today,
        chosen.stream().sorted(cheapest).limit(areUnusual ? USUAL_SLOTS : MOST_SLOTS).toList(),
        areUnusual && !chosen.isEmpty());
  }

  private static Optional<Shape> shape(Optional<Resized> edit, int slots, boolean isCurrent) {
    return edit.map(resized -> Shape.of(resized.after(), resized.patch(), isCurrent))
        .filter(shape -> shape.slotsEach() == slots);
  }

  /** Whether a workload would be admitted, as wide as it is, on TaskManagers of another size. */
  public static boolean anotherFits(Review review, Reviewer reviewer) {
    return obstacle(review) == null
        && of(review, reviewer, OptionalLong.empty(), null, null).admitted.stream()
            .anyMatch(shape -> !shape.isCurrent());
  }

  /** What people run: it fills no node, holds no whole wide job, and takes no more devices. */
  private static boolean isUsual(Shape shape, Review today) {
    return shape.perNode().orElse(2) >= 2
        && Goal.isUsual(today, shape.review())
        && devices(today).covers(devices(shape.review()))
        && (shape.taskManagers() > 1
            || shape.slotsEach() <= WIDEST_ON_ONE_POD
            || today.candidate().claim().taskManagers(Size.WANTED) == 1);
  }

  /** Those of all its TaskManagers, for each slot that it wants. */
  private static Resources devices(Review review) {
    Claim claim = review.candidate().claim();
    return SlotShare.of(requireNonNull(review.demand().cluster()))
        .devices()
        .times(claim.taskManagers(Size.WANTED) * 1000)
        .map((name, all) -> all / Math.max(1, claim.slots(Size.WANTED)));
  }

  private static long parallelismOf(@Nullable JobDemand job, OptionalLong asked) {
    if (asked.isEmpty()) {
      return job == null ? 0 : job.parallelism().value();
    }
    if (job == null) {
      throw new InputException("--parallelism: a session cluster has none");
    }
    Parallelism.Layer level = job.parallelism().deciding();
    boolean isOverruled =
        level.setBy() == Parallelism.SetBy.ENVIRONMENT
            || level.setBy() == Parallelism.SetBy.LARGEST_OVERRIDE;
    if (isOverruled && level.value() != asked.getAsLong()) {
      throw new InputException(
          "--parallelism would change nothing, since " + level.origin() + " decides it");
    }
    return asked.getAsLong();
  }

  /** Whether Kubernetes or Flink will refuse it, as they may though it is admitted. */
  private static boolean cannotStart(Shape shape) {
    return shape.review().outcomes().stream()
        .anyMatch(
            outcome ->
                outcome.verdict() == Verdict.UNSATISFIABLE && outcome.finding().policy() == null);
  }

  /** A cap on TaskManagers lets an adaptive job pass on fewer slots, which is no saving. */
  private static boolean startsWhole(Shape shape) {
    return !cannotStart(shape)
        && Quantities.multiply(shape.taskManagers(), shape.slotsEach())
            >= shape.review().candidate().claim().slots(Size.WANTED);
  }

  private static boolean isAsWide(Review review, long parallelism) {
    JobDemand job = review.demand().job();
    return review.demand().cluster() != null
        && (job == null || job.parallelism().value() == parallelism);
  }

  /**
   * Today's is listed exactly when {@code check} admits it. Another must also start with all its
   * slots, and on fewer TaskManagers than any smaller shape: on as many, it only adds idle slots.
   */
  private static List<Shape> admitted(IntStream slotCounts, IntFunction<Optional<Shape>> shapeOf) {
    List<Shape> shapes = new ArrayList<>();
    for (Shape shape : slotCounts.mapToObj(shapeOf).flatMap(Optional::stream).toList()) {
      if (shape.review().allowed()
          && (shape.isCurrent()
              || (startsWhole(shape)
                  && shapes.stream()
                      .allMatch(smaller -> shape.taskManagers() < smaller.taskManagers())))) {
        shapes.add(shape);
      }
    }
    return shapes;
  }
}
