package dev.tenon.target.aarch64.select;

import dev.tenon.ir.Instruction;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.target.aarch64.asm.Arrangement;
import org.jspecify.annotations.Nullable;

/**
 * Integer lanes that are extended to twice their width, which many instructions do on their way.
 *
 * @param narrow the vector of the narrow lanes
 */
record Widening(Value narrow, boolean signed) {
  /** The value as such an extension, or null. */
  static @Nullable Widening of(Value value) {
    if (value instanceof Instruction conversion
        && conversion.op() == Op.CONVERT_LANES
        && value.kind().hasIntegerLanes()
        && conversion.operand(0).kind().hasIntegerLanes()
        && value.kind().bits() == 2 * conversion.operand(0).kind().bits()) {
      return new Widening(conversion.operand(0), conversion.attribute() == LaneConversion.CAST);
    }
    return null;
  }

  /** Whether a vector is the upper half of a whole register, which can be read in place. */
  static boolean isUpperHalf(Value vector) {
    return vector instanceof Instruction part
        && part.op() == Op.PART
        && part.attribute(Integer.class) == 1
        && Vectors.bytesOf(part) == Long.BYTES;
  }

  /** What an instruction reads that takes its narrow lanes from the upper half, or the lower. */
  Value source(boolean upper) {
    return upper ? Draft.operand(narrow, 0) : narrow;
  }

  Arrangement shape(boolean upper) {
    return new Arrangement(Vectors.laneOf(narrow.kind()), upper);
  }
}
