package dev.tenon.target.gcnisa.timing;

import dev.tenon.target.gcnisa.op.Opcode;
import org.jspecify.annotations.Nullable;

/**
 * The ways to memory. An access in an ordered queue is over once its counter is at most the number
 * of accesses issued to that queue since. Otherwise the counter must be zero. Until then nothing
 * may read or write its result, except that a later load of the same ordered queue may write it.
 *
 * <p>A flat access is taken to go to global memory, as all of Tenon's do. One that reaches shared
 * memory needs both counters at zero.
 */
public enum Queue {
  VECTOR(Counter.VM, true),
  SHARED(Counter.LGKM, true),
  SCALAR(Counter.LGKM, false);

  private final Counter counter;
  private final boolean ordered;

  Queue(Counter counter, boolean ordered) {
    this.counter = counter;
    this.ordered = ordered;
  }

  /** Where an instruction goes, if it accesses memory. A cache's controls are not counted. */
  public static @Nullable Queue of(Opcode opcode) {
    return switch (opcode.format()) {
      case SMEM -> SCALAR;
      case DS -> SHARED;
      case FLAT, GLOBAL, SCRATCH, BUFFER -> opcode.operands().isEmpty() ? null : VECTOR;
      default -> null;
    };
  }

  public Counter counter() {
    return counter;
  }

  public boolean isOrdered() {
    return ordered;
  }
}
