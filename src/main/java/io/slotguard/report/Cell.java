package io.slotguard.report;

import io.slotguard.manifest.Quantities;
import io.slotguard.manifest.Resources;
import io.slotguard.manifest.Text;
import io.slotguard.resize.Price;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a table.
 *
 * @param number what it sorts by; null for words, and for a figure that is not known
 * @param plot shares of a whole over time, for the page
 */
record Cell(
    String text, @Nullable BigDecimal number, @Nullable Bar bar, Tone tone, List<Double> plot) {
  private static final BigDecimal GIBIBYTE = BigDecimal.valueOf(1L << 30);

  Cell {
    text = Text.printable(text);
  }

  /** A share of a whole, then what others hold of it. */
  record Bar(long own, long others, long whole) {
    boolean overflows() {
      return Quantities.add(own, others) > whole;
    }

    /** How much of the bar's length an amount takes. */
    double part(long amount) {
      return amount / (double) Math.max(Math.max(1, whole), Quantities.add(own, others));
    }
  }

  static Cell words(Object text) {
    return new Cell(text.toString(), null, null, Tone.PLAIN, List.of());
  }

  static Cell count(long count) {
    return figure(BigDecimal.valueOf(count));
  }

  /** A count that should be zero. */
  static Cell alarm(long count) {
    return count(count).in(count > 0 ? Tone.BAD : Tone.PLAIN);
  }

  /** In cores or GiB, or else a count. */
  static Cell amount(String resource, Resources amounts) {
    long amount = amounts.get(resource);
    return switch (resource) {
      case Resources.CPU -> figure(BigDecimal.valueOf(amount, 3));
      case Resources.MEMORY ->
          figure(BigDecimal.valueOf(amount).divide(GIBIBYTE, 2, RoundingMode.HALF_UP));
      default -> count(amount);
    };
  }

  static Cell cost(BigDecimal cost) {
    return new Cell(Price.readable(cost), cost, null, Tone.PLAIN, List.of());
  }

  private static Cell figure(BigDecimal exact) {
    BigDecimal number = exact.stripTrailingZeros();
    String text = String.format(Locale.ROOT, "%,." + Math.max(0, number.scale()) + "f", number);
    return new Cell(text, number, null, Tone.PLAIN, List.of());
  }

  Cell saying(String other) {
    return new Cell(other, number, bar, tone, plot);
  }

  Cell with(Bar drawn) {
    return new Cell(text, number, drawn, drawn.overflows() ? Tone.BAD : tone, plot);
  }

  Cell in(Tone other) {
    return new Cell(text, number, bar, other, plot);
  }

  Cell plotting(List<Double> shares) {
    return new Cell(text, number, bar, tone, shares);
  }
}
