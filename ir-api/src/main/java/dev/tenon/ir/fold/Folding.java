package dev.tenon.ir.fold;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import org.jspecify.annotations.Nullable;

/** The way in to the rules. */
public final class Folding {
  private Folding() {}

  /** See {@link Builder#simplify}. */
  public static @Nullable Value simplify(Instruction instruction, Builder builder) {
    if (instruction.op() == Op.GUARD && instruction.operand(0).is(1)) {
      Value refined = instruction.refined();
      return refined == null ? builder.bool(true) : builder.refine(refined, instruction.type());
    }
    return null;
  }
}
