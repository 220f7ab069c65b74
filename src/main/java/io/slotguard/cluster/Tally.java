package io.slotguard.cluster;

import static java.util.Objects.requireNonNull;

import io.slotguard.manifest.Resources;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A running sum from which amounts can be taken out again exactly, however large they were. */
final class Tally {
  private static final BigInteger LARGEST = BigInteger.valueOf(Long.MAX_VALUE);

  private final Map<String, BigInteger> sums = new HashMap<>(4);
  private volatile @Nullable Resources total;

  void add(Resources amounts) {
    for (int i = 0; i < amounts.size(); i++) {
      change(amounts.nameAt(i), amounts.amountAt(i));
    }
  }

  void subtract(Resources amounts) {
    for (int i = 0; i < amounts.size(); i++) {
      change(amounts.nameAt(i), -amounts.amountAt(i));
    }
  }

  Resources total() {
    Resources known = total;
    if (known == null) {
      Map<String, Long> amounts = new HashMap<>();
      sums.forEach((name, sum) -> amounts.put(name, sum.min(LARGEST).longValue()));
      known = Resources.of(amounts);
      total = known;
    }
    return known;
  }

  /** The total without one of the amounts that were added to it. */
  Resources without(Resources part) {
    return part.isEmpty()
        ? total()
        : total()
            .map(
                (name, sum) ->
                    sum < Long.MAX_VALUE
                        ? sum - part.get(name)
                        : requireNonNull(sums.get(name))
                            .subtract(BigInteger.valueOf(part.get(name)))
                            .min(LARGEST)
                            .longValue());
  }

  private void change(String name, long amount) {
    if (amount != 0) {
      sums.merge(name, BigInteger.valueOf(amount), BigInteger::add);
      total = null;
    }
  }
}
