package io.slotguard.rules;

import java.util.ArrayList;
import java.util.List;

/** The lines of a message's arithmetic, with the amounts aligned. */
final class Columns {
  private static final int LABEL_WIDTH = 7;

  private record Row(String label, String amount, String derivation) {}

  private final List<Row> rows = new ArrayList<>(2);

  Columns row(String label, String amount, String derivation) {
    rows.add(new Row(label, amount, derivation));
    return this;
  }

  /** Each row on a new line, to follow a headline. */
  @Override
  public String toString() {
    int width = 0;
    for (Row row : rows) {
      width = Math.max(width, row.amount().length());
    }
    StringBuilder text = new StringBuilder();
    for (Row row : rows) {
      text.append('\n')
          .append(row.label())
          .append(" ".repeat(LABEL_WIDTH + width - row.label().length() - row.amount().length()))
          .append(row.amount())
          .append(" = ")
          .append(row.derivation());
    }
    return text.toString();
  }
}
