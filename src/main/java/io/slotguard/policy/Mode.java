package io.slotguard.policy;

import java.util.Locale;

/** The most that a finding may do. */
public enum Mode {
  ENFORCE(Action.DENY),
  WARN(Action.WARN),
  AUDIT(Action.AUDIT);

  private final Action strongest;

  Mode(Action strongest) {
    this.strongest = strongest;
  }

  public static Mode named(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT));
  }

  public Action strongest() {
    return strongest;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
