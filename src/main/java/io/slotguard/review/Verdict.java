package io.slotguard.review;

import java.util.Locale;

/** What the rules found, whatever the mode made of it. */
public enum Verdict {
  FITS,
  AT_RISK,
  UNSATISFIABLE;

  private final String label = name().toLowerCase(Locale.ROOT).replace('_', '-');

  @Override
  public String toString() {
    return label;
  }
}
