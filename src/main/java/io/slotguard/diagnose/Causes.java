package io.slotguard.diagnose;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The first report of each cause: Flink repeats one in every stack trace and at every retry. */
final class Causes {
  static final int MOST = 1000;

  private final Map<String, Cause> byKey = new LinkedHashMap<>();
  private boolean overflowed;

  /** {@code subject} tells apart causes of one kind: a job's id, a quota's name. */
  void add(CauseKind kind, String subject, Supplier<Cause> cause) {
    put(key(kind, subject), cause);
  }

  void addAll(Causes others) {
    others.byKey.forEach((key, cause) -> put(key, () -> cause));
    overflowed |= others.overflowed;
  }

  private void put(String key, Supplier<Cause> cause) {
    if (byKey.size() < MOST) {
      byKey.computeIfAbsent(key, unused -> cause.get());
    } else if (!byKey.containsKey(key)) {
      overflowed = true;
    }
  }

  void withdraw(CauseKind kind, String subject) {
    byKey.remove(key(kind, subject));
  }

  boolean overflowed() {
    return overflowed;
  }

  List<Cause> inLogOrder() {
    return byKey.values().stream().sorted(Comparator.comparingLong(Cause::line)).toList();
  }

  private static String key(CauseKind kind, String subject) {
    return kind.name() + ' ' + subject;
  }
}
