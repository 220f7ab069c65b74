package io.slotguard.policy;

import java.util.Locale;

/** What a finding does, mildest first. */
public enum Action {
  IGNORE,
  AUDIT,
  WARN,
  DENY;

  public Action atMost(Action limit) {
    return compareTo(limit) <= 0 ? this : limit;
  }

  public Action atLeast(Action floor) {
    return compareTo(floor) >= 0 ? this : floor;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
