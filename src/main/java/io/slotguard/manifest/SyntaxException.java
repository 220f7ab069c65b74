package io.slotguard.manifest;

/** Text that is no YAML or JSON, or that is past one of the {@link InputLimits}. */
public final class SyntaxException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int line;

  private final boolean pastLimit;

  SyntaxException(int line, String problem) {
    this(line, problem, false);
  }

  private SyntaxException(int line, String problem, boolean pastLimit) {
    super(Text.printable(Text.shortened(problem, 200)), null, false, false);
    this.line = line;
    this.pastLimit = pastLimit;
  }

  static SyntaxException pastLimit(int line, String problem) {
    return new SyntaxException(line, problem, true);
  }

  public boolean isPastLimit() {
    return pastLimit;
  }

  public int line() {
    return line;
  }
}
