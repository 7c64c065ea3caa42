package dev.tenon.target.gcnvalidator;

import org.jspecify.annotations.Nullable;

/**
 * A broken rule.
 *
 * @param site null if it is about the kernel as a whole
 * @param other the other instruction involved, if there is one
 */
public record Finding(
    Rule rule, String kernel, String message, @Nullable Site site, @Nullable Site other) {
  /**
   * A block, or an instruction in it.
   *
   * @param index of the instruction in its block, or -1 for the block itself
   * @param offset in bytes from the kernel's start, or -1 unless it was decoded
   * @param source its Java line
   */
  public record Site(
      int block, int index, int offset, @Nullable String instruction, @Nullable String source) {
    @Override
    public String toString() {
      String place =
          "b"
              + block
              + (offset >= 0
                  ? " +0x" + Integer.toHexString(offset)
                  : index >= 0 ? " #" + index : "");
      return place
          + (instruction == null ? "" : ": " + instruction)
          + (source == null ? "" : "  (" + source + ")");
    }
  }

  /** {@code error} or {@code warning}. */
  public String severity() {
    return rule.isError() ? "error" : "warning";
  }

  /** For a person: a line for the fault, and one for each instruction. */
  @Override
  public String toString() {
    return kernel
        + ": "
        + severity()
        + " ["
        + rule.id()
        + "] "
        + message
        + (site == null ? "" : "\n  at   " + site)
        + (other == null ? "" : "\n  with " + other);
  }
}
