package io.slotguard.manifest;

/** Input that cannot be used. The message is for people: it names the file, field and cause. */
public final class InputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public InputException(String message) {
    super(message, null, false, false);
  }
}
