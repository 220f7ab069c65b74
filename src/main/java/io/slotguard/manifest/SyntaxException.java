package io.slotguard.manifest;

/** Text that is no YAML or JSON, or that is past one of the {@link InputLimits}. */
public final class SyntaxException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int line;

  SyntaxException(int line, String problem) {
    super(Text.printable(Text.shortened(problem, 200)), null, false, false);
    this.line = line;
  }

  public int line() {
    return line;
  }
}
