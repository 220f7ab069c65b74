package io.slotguard.manifest;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntToLongFunction;
import java.util.function.LongBinaryOperator;
import java.util.function.ObjLongConsumer;
import java.util.function.ToLongBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Amounts by resource name, in name order: CPU in millicores, the rest in bytes or units. No amount
 * is negative, and none wraps round. Sorted arrays keep the many small instances cheap.
 */
public final class Resources {
  public static final String CPU = "cpu";
  public static final String MEMORY = "memory";
  public static final String PODS = "pods";
  public static final Resources NONE = new Resources(new String[0], new long[0]);

  private final String[] names;
  private final long[] amounts;

  private Resources(String[] names, long[] amounts) {
    this.names = names;
    this.amounts = amounts;
  }

  public static Resources of(String name, long amount) {
    return new Resources(new String[] {name}, new long[] {amount});
  }

  public static Resources of(Map<String, Long> amounts) {
    String[] names = amounts.keySet().toArray(String[]::new);
    Arrays.sort(names);
    long[] values = new long[names.length];
    Arrays.setAll(values, i -> requireNonNull(amounts.get(names[i])));
    return new Resources(names, values);
  }

  /** Reads a Kubernetes resource list. */
  public static Resources read(Value list) {
    Map<String, Long> amounts = new HashMap<>();
    for (Value entry : list.entries()) {
      amounts.put(entry.key(), Quantities.toAmount(entry.key(), entry.quantity()));
    }
    return of(amounts);
  }

  public int size() {
    return names.length;
  }

  public boolean isEmpty() {
    return names.length == 0;
  }

  public String nameAt(int index) {
    return names[index];
  }

  public long amountAt(int index) {
    return amounts[index];
  }

  public boolean has(String name) {
    return Arrays.binarySearch(names, name) >= 0;
  }

  /** The amount, or 0 when it is not stated. */
  public long get(String name) {
    int index = Arrays.binarySearch(names, name);
    return index < 0 ? 0 : amounts[index];
  }

  public Resources plus(Resources other) {
    return merge(other, Quantities::add);
  }

  public Resources max(Resources other) {
    return merge(other, Math::max);
  }

  /** These amounts, with {@code other}'s in place of those that it states. */
  public Resources overriddenBy(Resources other) {
    return merge(other, (mine, theirs) -> theirs);
  }

  /** What is left of each of these amounts, never less than 0. */
  public Resources minus(Resources other) {
    return other.isEmpty() ? this : with(i -> Math.max(0, amounts[i] - other.get(names[i])));
  }

  public Resources times(long count) {
    return with(i -> Quantities.multiply(amounts[i], count));
  }

  /** Each amount, converted by a function of its name and value. */
  public Resources map(ToLongBiFunction<String, Long> convert) {
    return with(i -> convert.applyAsLong(names[i], amounts[i]));
  }

  private Resources with(IntToLongFunction amountAt) {
    if (isEmpty()) {
      return this;
    }
    long[] changed = new long[names.length];
    for (int i = 0; i < changed.length; i++) {
      changed[i] = amountAt.applyAsLong(i);
    }
    return new Resources(names, changed);
  }

  /** Whether no amount of {@code other} is above the one here. */
  public boolean covers(Resources other) {
    for (int i = 0; i < other.size(); i++) {
      if (other.amounts[i] > get(other.names[i])) {
        return false;
      }
    }
    return true;
  }

  /** The same amounts, sharing their names with every other instance that is kept for long. */
  public Resources interned() {
    return new Resources(Arrays.stream(names).map(String::intern).toArray(String[]::new), amounts);
  }

  public void forEach(ObjLongConsumer<String> visitor) {
    for (int i = 0; i < names.length; i++) {
      visitor.accept(names[i], amounts[i]);
    }
  }

  public SortedMap<String, Long> asMap() {
    TreeMap<String, Long> map = new TreeMap<>();
    forEach(map::put);
    return map;
  }

  private Resources merge(Resources other, LongBinaryOperator whenBoth) {
    if (isEmpty() || other.isEmpty()) {
      return isEmpty() ? other : this;
    }
    if (Arrays.equals(names, other.names)) {
      return with(i -> whenBoth.applyAsLong(amounts[i], other.amounts[i]));
    }
    String[] allNames = new String[size() + other.size()];
    long[] all = new long[allNames.length];
    int count = 0;
    for (int mine = 0, theirs = 0; mine < size() || theirs < other.size(); count++) {
      int order =
          mine == size()
              ? 1
              : theirs == other.size() ? -1 : names[mine].compareTo(other.names[theirs]);
      if (order < 0) {
        allNames[count] = names[mine];
        all[count] = amounts[mine++];
      } else if (order > 0) {
        allNames[count] = other.names[theirs];
        all[count] = other.amounts[theirs++];
      } else {
        allNames[count] = names[mine];
        all[count] = whenBoth.applyAsLong(amounts[mine++], other.amounts[theirs++]);
      }
    }
    return new Resources(Arrays.copyOf(allNames, count), Arrays.copyOf(all, count));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Resources that
        && Arrays.equals(amounts, that.amounts)
        && Arrays.equals(names, that.names);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(names) + Arrays.hashCode(amounts);
  }

  @Override
  public String toString() {
    return asMap().toString();
  }
}
