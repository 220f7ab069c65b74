package io.slotguard.manifest;

/** A field that holds something unusable. */
public final class FieldException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Field field;

  /** The message is the field's name followed by {@code problem}. */
  public FieldException(Field field, String problem) {
    super(field.parent() == null ? problem : field + " " + problem, null, false, false);
    this.field = field;
  }

  public Field field() {
    return field;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
