package dev.tenon.explain;

import dev.tenon.ir.Position;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a step did, or did not do and why.
 *
 * @param position null if it is about the whole method
 * @param message in the words of the source program, unless it is a {@link Kind#DETAIL}
 * @param frequency how often its subject runs for each call of the compiled method, or {@link
 *     #UNKNOWN}
 */
public record Remark(Kind kind, @Nullable Position position, String message, double frequency) {
  /** The frequency of a subject that nobody has estimated. */
  public static final double UNKNOWN = -1;

  /** One with no frequency. */
  public Remark(Kind kind, @Nullable Position position, String message) {
    this(kind, position, message, UNKNOWN);
  }

  /** What a remark is about. More may be added. */
  public enum Kind {
    /** A loop was peeled, unrolled or otherwise reshaped. */
    LOOP_TRANSFORMED(false),
    LOOP_NOT_TRANSFORMED(false),
    LOOP_VECTORIZED(false),
    LOOP_NOT_VECTORIZED(true),
    CHECK_REMOVED(false),
    CHECK_LEFT(true),
    ALLOCATION_REMOVED(false),
    ALLOCATION_LEFT(true),
    /** An object of the Vector API is allocated. */
    VECTOR_BOX(true),
    /** An operation is done the long way, as by a call, or lane by lane. */
    SLOW_OPERATION(true),
    /** Anything else that a user may want to know. */
    NOTE(false),
    /** For compiler engineers. It is in the log and the report, and not in explanations. */
    DETAIL(false);

    private final boolean cost;

    Kind(boolean cost) {
      this.cost = cost;
    }

    /** Whether it tells of something that makes the code slower than it might be. */
    public boolean isCost() {
      return cost;
    }

    /** As in JSON: {@code check-left}. */
    public String text() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }
}
