package io.slotguard.manifest;

import java.util.Collection;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes users' text safe to repeat, and counts things in English. */
public final class Text {
  private static final int LONGEST_ECHO = 64;
  private static final int MOST_SLIPS = 3;

  /** Controls, formats, lone surrogates, unassigned code points, and line and paragraph breaks. */
  static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Cn}\\p{Zl}\\p{Zp}]");

  private Text() {}

  /**
   * Replaces whatever could move a cursor, break a line, hide or reorder text. Keeps the length.
   */
  public static String printable(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < ' ' || text.charAt(i) >= 0x7f) {
        return UNSAFE.matcher(text).replaceAll(unsafe -> "?".repeat(unsafe.group().length()));
      }
    }
    return text;
  }

  /** A user's name or value as a message may repeat it: short and on one line. */
  public static String echo(String text) {
    return printable(shortened(text, LONGEST_ECHO));
  }

  public static String quoted(String text) {
    return '"' + echo(text) + '"';
  }

  /** Names the cause when a value is a placeholder that some tool was meant to fill in. */
  public static String placeholderHint(String text) {
    if (text.contains("{{")) {
      return " (an unrendered template)";
    }
    return text.contains("${") || text.startsWith("$")
        ? " (a variable that was never expanded)"
        : "";
  }

  /** Cuts to at most {@code length} characters, the last three being dots. */
  public static String shortened(String text, int length) {
    if (text.length() <= length) {
      return text;
    }
    int end = length - 3;
    return text.substring(0, Character.isHighSurrogate(text.charAt(end - 1)) ? end - 1 : end)
        + "...";
  }

  /** "1 slot", "2 slots". */
  public static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /**
   * The known word that {@code word} most likely misspells, or null when none is close. Letter case
   * is free, and one slip is allowed for every four letters, up to three. A known word is its own
   * nearest.
   */
  public static @Nullable String nearest(String word, Collection<String> known) {
    if (known.contains(word)) {
      return word;
    }
    String lower = word.toLowerCase(Locale.ROOT);
    for (int slips = 0; slips <= Math.min(MOST_SLIPS, word.length() / 4); slips++) {
      for (String candidate : known) {
        if (isWithin(slips, lower, 0, candidate.toLowerCase(Locale.ROOT), 0)) {
          return candidate;
        }
      }
    }
    return null;
  }

  /** "; did you mean "flink"?", or nothing where no other known word is close. */
  public static String didYouMean(String word, Collection<String> known) {
    String nearest = nearest(word, known);
    return nearest == null || nearest.equals(word) ? "" : "; did you mean " + quoted(nearest) + "?";
  }

  /** Of two words from two offsets on. A slip adds, drops or changes a letter, or swaps two. */
  private static boolean isWithin(int slips, String one, int i, String other, int j) {
    if (Math.abs((one.length() - i) - (other.length() - j)) > slips) {
      return false;
    }
    if (i == one.length() || j == other.length()) {
      return true;
    }
    if (one.charAt(i) == other.charAt(j)) {
      return isWithin(slips, one, i + 1, other, j + 1);
    }
    boolean swapped =
        one.regionMatches(i, other, j + 1, 1) && one.regionMatches(i + 1, other, j, 1);
    return isWithin(slips - 1, one, i + 1, other, j + 1)
        || isWithin(slips - 1, one, i + 1, other, j)
        || isWithin(slips - 1, one, i, other, j + 1)
        || (swapped && isWithin(slips - 1, one, i + 2, other, j + 2));
  }
}
