package io.slotguard.manifest;

/** How much input slotguard reads. Each is well above what Kubernetes itself stores. */
public final class InputLimits {
  /** One admission request, or one object of a file. */
  public static final int OBJECT_BYTES = 7 << 20;

  public static final int NESTING_DEPTH = 100;

  /** Values in one object, after YAML aliases are expanded. */
  public static final int VALUES = 500_000;

  /** YAML without a blank or line break; the scanner is quadratic in such a run. */
  public static final int UNBROKEN_TEXT = 1 << 20;

  private InputLimits() {}
}
