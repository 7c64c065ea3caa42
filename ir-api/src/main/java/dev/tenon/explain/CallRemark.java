package dev.tenon.explain;

import dev.tenon.ir.Position;
import dev.tenon.model.JavaMethod;
import java.util.Locale;

/**
 * What became of one target of one call. These remarks make up the inline tree.
 *
 * @param reason such as {@code not inlined: too deep}
 * @param frequency how often the call runs for each call of the compiled method
 */
public record CallRemark(
    Position position, JavaMethod callee, Fate fate, String reason, double frequency) {

  /** What is left of a call. More may be added. */
  public enum Fate {
    /** The callee's body stands in its place. */
    INLINED,
    /** Code of the compiler's own stands in its place. */
    INTRINSIC,
    /** It is a call of a known method. */
    CALLED,
    /** It is a call whose target is looked up each time. */
    DISPATCHED,
    /** It cannot be reached. */
    REMOVED;

    /** As in JSON. */
    public String text() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** All of it but the position, as one line. */
  public String message() {
    return String.format(
        Locale.ROOT,
        "%s: %s (%d bytes, frequency %.3g)",
        callee.fullName(),
        reason,
        callee.codeSize(),
        frequency);
  }
}
