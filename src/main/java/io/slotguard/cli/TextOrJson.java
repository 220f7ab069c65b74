package io.slotguard.cli;

import java.util.Locale;

/** The output formats of a command that has no others. */
enum TextOrJson {
  TEXT,
  JSON;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
