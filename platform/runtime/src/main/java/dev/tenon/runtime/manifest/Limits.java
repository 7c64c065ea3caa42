package dev.tenon.runtime.manifest;

/** The most that a manifest may ask for. */
public final class Limits {
  /** The size of a file, and of what its aliases stand for. */
  public static final int BYTES = 1 << 20;

  /** Lists and mappings within each other, and manifests that extend each other. */
  public static final int DEPTH = 32;

  /** How often {@code repeat} may run a phase. */
  public static final int ROUNDS = 100;

  /** The items of any one list, and the phases and passes of a pipeline. */
  public static final int ITEMS = 1000;

  private Limits() {}
}
