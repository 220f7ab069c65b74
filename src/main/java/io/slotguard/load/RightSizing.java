package io.slotguard.load;

import static java.util.Objects.requireNonNull;

import io.slotguard.demand.config.FlinkConfig;
import io.slotguard.demand.config.Keys;
import io.slotguard.demand.job.JobDemand;
import io.slotguard.demand.job.Scheduler;
import io.slotguard.demand.job.Size;
import io.slotguard.demand.pods.FlinkCluster;
import io.slotguard.demand.pods.TaskManagerMemory;
import io.slotguard.manifest.Quantities;
import io.slotguard.resize.SlotShare;
import io.slotguard.resize.SlotShare.Part;
import io.slotguard.review.Review;
import io.slotguard.rules.Candidate;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns one workload's history into a size. Every percentile and margin is here, or in {@link
 * Signal}.
 */
public final class RightSizing {
  /** With half as much again, a job makes up for a stop in twice its length, even at its peak. */
  public static final double CPU_MARGIN = 1.5;

  /** A collector needs about as much free heap as there is live. */
  public static final double HEAP_MARGIN = 2;

  private static final double NATIVE_MARGIN = 1.25;

  /** With less, a JVM takes minutes to start. */
  private static final long LEAST_MILLICORES = 250;

  private static final long MILLICORE_STEP = 50;
  private static final long LEAST_HEAP_A_SLOT = 128 * Quantities.MEBIBYTE;

  /** A smaller change is not worth a restart. */
  private static final double LEAST_CHANGE = 0.1;

  private static final double THROTTLED = 0.2;
  private static final double BACK_PRESSURED = 0.1;
  private static final double NEARLY_ALL = 0.8;

  /** From the first half of the history to its last tenth. */
  private static final double GROWTH = 1.2;

  private final History history;
  private final Duration leastHistory;
  private final Candidate candidate;
  private final FlinkCluster cluster;
  private final FlinkConfig config;
  private final SlotShare today;
  private final long slotsWanted;
  private final int filledSlots;
  private final int firstStep;

  private RightSizing(History history, Duration leastHistory, Candidate candidate) {
    this.history = history;
    this.leastHistory = leastHistory;
    this.candidate = candidate;
    this.cluster = requireNonNull(candidate.demand().cluster());
    this.today = SlotShare.of(cluster);
    this.config = FlinkConfig.statedIn(candidate.workload().spec());
    this.slotsWanted = candidate.claim().slots(Size.WANTED);
    this.filledSlots = (int) Math.max(1, Math.min(today.slots(), slotsWanted));
    this.firstStep =
        Math.max(
            Math.max(lastChange(Signal.HEAP_SIZE), lastChange(Signal.SLOTS_EACH)),
            hasSetWidth() ? lastChange(Signal.SLOTS_IN_USE) : 0);
  }

  /** Null where the workload has no TaskManagers of its own, or none of their series was found. */
  public static @Nullable Load of(History history, Duration leastHistory, Review review) {
    return review.demand().cluster() == null || review.workload().host() != null
        ? null
        : new RightSizing(history, leastHistory, review.candidate()).load();
  }

  private @Nullable Load load() {
    double[] jvm = since(Signal.JVM_CORES);
    double[] container = since(Signal.CONTAINER_CORES);
    double[] cores =
        IntStream.range(0, jvm.length)
            .mapToDouble(i -> History.larger(jvm[i], container[i]))
            .toArray();
    double[] heap = since(Signal.LIVE_HEAP);
    long steps = Math.max(known(cores).count(), known(heap).count());
    if (steps == 0) {
      return null;
    }
    List<ResourceLoad> evidence = List.of(cpu(cores), heap(heap), managed());
    return new Load(
        Math.round(steps * history.step / 864.0) / 100.0,
        evidence,
        DoubleStream.of(cores).boxed().toList(),
        shareOf(evidence));
  }

  private ResourceLoad cpu(double[] cores) {
    long has = today.of(Part.CPU, today.slots());
    double used = 1000 * peak(cores);
    long proposed =
        Math.max(
            LEAST_MILLICORES,
            (long) Math.ceil(used * CPU_MARGIN / MILLICORE_STEP) * MILLICORE_STEP);
    ResourceLoad cpu = measured(Part.CPU, has, used, CPU_MARGIN, proposed);
    if (peak(since(Signal.THROTTLED_SHARE)) >= THROTTLED) {
      cpu = cpu.lacking("it is throttled at its CPU limit");
    } else if (used >= NEARLY_ALL * has
        && peak(since(Signal.BACK_PRESSURED_SHARE)) >= BACK_PRESSURED) {
      cpu = cpu.lacking("it is back-pressured at its CPU request");
    }
    return ifKnown(cpu, cores);
  }

  private ResourceLoad heap(double[] live) {
    long framework = cluster.taskManagerMemory().frameworkHeap();
    double used = peak(live);
    ResourceLoad heap =
        measured(
            Part.TASK_HEAP,
            framework + today.of(Part.TASK_HEAP, today.slots()),
            used,
            HEAP_MARGIN,
            Math.max((long) (used * HEAP_MARGIN), framework + filledSlots * LEAST_HEAP_A_SLOT));
    double[] seen = known(live).toArray();
    if (used >= NEARLY_ALL * heap.today()) {
      heap = heap.lacking("its live heap is near the end");
    } else if (peak(Arrays.copyOfRange(seen, seen.length * 9 / 10, seen.length))
            > GROWTH * peak(Arrays.copyOf(seen, seen.length / 2))
        && heap.proposed() < heap.today()) {
      heap = heap.staying("its live heap is still growing, as with a leak");
    }
    return ifKnown(unlessTuned(heap), live);
  }

  private ResourceLoad managed() {
    double[] used = since(Signal.MANAGED_USED);
    ResourceLoad managed =
        measured(Part.MANAGED, today.of(Part.MANAGED, today.slots()), peak(used), 1, 0);
    if (peak(used) > 0) {
      managed = managed.staying("it is in use, and shows only what is reserved");
    } else if (candidate.demand().isSessionCluster()
        || isBatch()
        || Stream.of(Keys.STATE_BACKEND, Keys.OLD_STATE_BACKEND)
            .map(config::get)
            .anyMatch(
                backend -> backend != null && backend.value().matches("(?i).*(rocksdb|forst).*"))) {
      managed = managed.staying("a job of this kind may need it");
    }
    return ifKnown(unlessTuned(managed), used);
  }

  private static ResourceLoad measured(
      Part part, long has, double used, double margin, long proposed) {
    boolean isNear = Math.abs(proposed - has) < LEAST_CHANGE * has;
    return new ResourceLoad(
        part,
        has,
        Double.isNaN(used) ? null : Math.round(used),
        margin,
        isNear ? has : proposed,
        "",
        false);
  }

  private ResourceLoad unlessTuned(ResourceLoad memory) {

    JobDemand job = candidate.demand().job();
    return job != null && job.isAutoscaled() && config.isOn(Keys.AUTOSCALER_TUNING, false)
        ? memory.staying("the autoscaler tunes it")
        : memory;
  }

  private ResourceLoad ifKnown(ResourceLoad evidence, double[] values) {
    long seconds = known(values).count() * history.step;
    double slotsEach = last(history.of(candidate, Signal.SLOTS_EACH));
    if (seconds == 0) {
      return evidence.staying("it has no series");
    }
    if (Math.abs(slotsEach - today.slots()) >= 0.5
        || (hasSetWidth() && last(history.of(candidate, Signal.SLOTS_IN_USE)) > slotsWanted)) {
      return evidence.staying("it was measured with other slots than these");
    }
    return seconds >= leastHistory.toSeconds()
        ? evidence
        : evidence.staying(
            "it has too little history" + (firstStep > 0 ? " since its last change of size" : ""));
  }

  /** The busiest TaskManager's use, taken for that of the slots that the job fills. */
  private @Nullable SlotShare shareOf(List<ResourceLoad> evidence) {
    if (evidence.stream().allMatch(each -> each.proposed() == each.today())) {
      return null;
    }
    TaskManagerMemory memory = cluster.taskManagerMemory();
    SlotShare share = today.on(filledSlots);
    for (ResourceLoad each : evidence) {
      boolean followsSlots = each.part() == Part.MANAGED && each.proposed() > 0;
      share =
          followsSlots
              ? share
              : share.with(
                  each.part(),
                  each.proposed() - (each.part() == Part.TASK_HEAP ? memory.frameworkHeap() : 0));
    }
    // What the process holds beyond Flink's own parts, a smaller pod must still hold.
    double unusedManaged = peak(since(Signal.MANAGED_USED)) == 0 ? memory.managed() : 0;
    double beyond =
        peak(since(Signal.WORKING_SET))
            - (memory.flinkMemory() - unusedManaged + memory.jvmMetaspace());
    boolean resizesMemory =
        evidence.stream()
            .anyMatch(each -> each.part() != Part.CPU && each.proposed() != each.today());
    return beyond > 0 && resizesMemory
        ? share.with(
            Part.NATIVE,
            Math.max(share.of(Part.NATIVE, filledSlots), (long) (beyond * NATIVE_MARGIN)))
        : share;
  }

  private boolean hasSetWidth() {
    JobDemand job = candidate.demand().job();
    return job != null
        && !job.isAutoscaled()
        && job.scheduler() != Scheduler.REACTIVE
        && !isBatch();
  }

  private boolean isBatch() {
    JobDemand job = candidate.demand().job();
    return job != null && job.scheduler().isBatch();
  }

  /** The first step after the last two in a row at another size. One alone may be a restart. */
  private int lastChange(Signal signal) {
    double[] values = history.of(candidate, signal);
    double now = last(values);
    IntPredicate differs = i -> Math.abs(values[i] - now) > LEAST_CHANGE * now;
    return IntStream.range(1, values.length)
        .filter(i -> differs.test(i) && differs.test(i - 1))
        .map(i -> Math.min(i + 2, values.length - 1))
        .max()
        .orElse(0);
  }

  private double[] since(Signal signal) {
    return Arrays.copyOfRange(history.of(candidate, signal), firstStep, history.steps);
  }

  private static DoubleStream known(double[] values) {
    return DoubleStream.of(values).filter(Double::isFinite);
  }

  private static double peak(double[] values) {
    return known(values).max().orElse(Double.NaN);
  }

  private static double last(double[] values) {
    return known(values).reduce((earlier, later) -> later).orElse(Double.NaN);
  }
}
