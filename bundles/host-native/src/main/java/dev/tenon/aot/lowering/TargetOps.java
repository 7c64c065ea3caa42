package dev.tenon.aot.lowering;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Extension;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The {@linkplain Extension#belongsTo target's own ops} that take or give arrays. */
final class TargetOps {
  private TargetOps() {}

  static boolean isOne(Instruction at) {
    return at.attribute() instanceof Extension extension
        && extension.belongsTo(at.block().function().compilation().machine());
  }

  /** Builds the same op on addresses, and gives its result if that is no reference. */
  static @Nullable Value lower(Instruction java, Builder builder, References references) {
    Value[] operands = java.operands();
    for (int i = 0; i < operands.length; i++) {
      if (operands[i].kind() == Kind.REF) {
        operands[i] = references.of(operands[i]).address();
      }
    }
    if (java.kind() != Kind.REF) {
      return builder.append(Op.EXTENSION, java.type(), java.attribute(), null, operands);
    }
    Type present = Type.range(Kind.I64, 1, Long.MAX_VALUE);
    Value address = builder.append(Op.EXTENSION, present, java.attribute(), null, operands);
    Value klass = references.klass(Objects.requireNonNull(java.type().bound()));
    references.define(java, new Reference(address, operands[0], klass));
    return null;
  }
}
