package io.slotguard.demand.job;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Slots asked of a cluster. Adding and subtracting are exact, so a running total can be kept.
 *
 * @param plain slots of no stated size, which each take an equal share of a TaskManager
 * @param sized the slots of sized groups, counted by shape
 */
public record SlotLoad(long plain, Map<SlotShape, Long> sized) {
  public static final SlotLoad NONE = ofSlots(0);

  public SlotLoad {
    sized = Map.copyOf(sized);
  }

  public static SlotLoad ofSlots(long slots) {
    return new SlotLoad(slots, Map.of());
  }

  /** By group, in the tasks' order, the width of its widest task. */
  static Map<String, Integer> widest(Stream<JobDemand.Task> tasks) {
    Map<String, Integer> widest = new LinkedHashMap<>();
    tasks.forEach(task -> widest.merge(task.group(), task.parallelism(), Math::max));
    return widest;
  }

  /** The slots of some groups, of which those in {@code shapes} are sized. */
  static SlotLoad of(Map<String, Integer> slotsByGroup, Map<String, SlotShape> shapes) {
    long plain = 0;
    Map<SlotShape, Long> sized = new HashMap<>();
    for (Map.Entry<String, Integer> group : slotsByGroup.entrySet()) {
      SlotShape shape = shapes.get(group.getKey());
      if (shape == null) {
        plain += group.getValue();
      } else {
        sized.merge(shape, (long) group.getValue(), Long::sum);
      }
    }
    return new SlotLoad(plain, sized);
  }

  public SlotLoad plus(SlotLoad other) {
    return add(other, 1);
  }

  public SlotLoad minus(SlotLoad other) {
    return add(other, -1);
  }

  /** The number of slots, whatever their sizes. */
  public long slots() {
    return sized.isEmpty()
        ? plain
        : plain + sized.values().stream().mapToLong(Long::longValue).sum();
  }

  private SlotLoad add(SlotLoad other, int sign) {
    if (other.sized.isEmpty()) {
      return new SlotLoad(plain + sign * other.plain, sized);
    }
    Map<SlotShape, Long> counts = new HashMap<>(sized);
    other.sized.forEach((shape, count) -> counts.merge(shape, sign * count, Long::sum));
    counts.values().removeIf(count -> count == 0);
    return new SlotLoad(plain + sign * other.plain, counts);
  }
}
