package dev.tenon.target.x86.select;

import dev.tenon.ir.Kind;
import dev.tenon.target.x86.asm.Packed;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A row of a table: the instructions that do one job on the several types of lanes. */
final class ByLane {
  private static final int WIDTHS = 4;

  /** Integers by rising width, then floats and doubles. */
  private final @Nullable Packed[] instructions;

  private ByLane(@Nullable Packed[] instructions) {
    this.instructions = Arrays.copyOf(instructions, WIDTHS + 2);
  }

  /** For bytes, shorts, ints, longs, floats and doubles, as far as the list goes. */
  static ByLane of(@Nullable Packed... instructions) {
    return new ByLane(instructions);
  }

  static ByLane ofFloats(Packed single, Packed wide) {
    return of(null, null, null, null, single, wide);
  }

  boolean has(Kind vector) {
    return instructions[column(vector)] != null;
  }

  /** The instruction for a vector's lanes, which must exist. */
  Packed get(Kind vector) {
    Packed instruction = instructions[column(vector)];
    if (instruction == null) {
      throw new IllegalArgumentException("x86-64 has no such instruction for " + vector);
    }
    return instruction;
  }

  /** The instruction for integers of 1, 2, 4 or 8 bytes. */
  Packed ofWidth(int bytes) {
    return get(
        switch (bytes) {
          case 1 -> Kind.I8X1;
          case 2 -> Kind.I16X1;
          case 4 -> Kind.I32X1;
          default -> Kind.I64X1;
        });
  }

  private static int column(Kind vector) {
    return Integer.numberOfTrailingZeros(vector.lane().bytes()) + (vector.hasFloatLanes() ? 2 : 0);
  }
}
