package io.slotguard.manifest;

/** Makes users' text safe to repeat, and counts things in English. */
public final class Text {
  private static final int LONGEST_ECHO = 64;

  private Text() {}

  /** Replaces whatever could move a cursor, break a line or reorder text. */
  public static String printable(String text) {
    char[] cleaned = null;
    for (int i = 0; i < text.length(); i++) {
      if (isUnsafe(text.charAt(i))) {
        if (cleaned == null) {
          cleaned = text.toCharArray();
        }
        cleaned[i] = '?';
      }
    }
    return cleaned == null ? text : new String(cleaned);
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

  private static boolean isUnsafe(char character) {
    if (character < 0x7f) {
      return character < ' ';
    }
    int type = Character.getType(character);
    return type == Character.CONTROL
        || type == Character.FORMAT
        || type == Character.UNASSIGNED
        || type == Character.LINE_SEPARATOR
        || type == Character.PARAGRAPH_SEPARATOR;
  }
}
