package dev.tenon.target.aarch64.select;

import static dev.tenon.target.aarch64.link.A64Linkage.VECTOR_SCRATCH;

import dev.tenon.ir.Block;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import dev.tenon.target.aarch64.asm.Arrangement;
import dev.tenon.target.aarch64.asm.Neon;
import dev.tenon.target.aarch64.asm.NeonAssembler;
import dev.tenon.target.aarch64.asm.Register;
import dev.tenon.target.aarch64.asm.Size;
import org.jspecify.annotations.Nullable;

/** Comparisons of lanes, blends, and masks as bits. */
final class MaskRules {
  private MaskRules() {}

  static boolean compares(Condition condition, Kind kind) {
    return comparison(condition, kind) != null || comparison(condition.swapped(), kind) != null;
  }

  private static @Nullable Neon comparison(Condition condition, Kind kind) {
    boolean floats = kind.hasFloatLanes();
    return switch (condition) {
      case EQ -> floats ? Neon.FCMEQ : Neon.CMEQ;
      case GT -> floats ? Neon.FCMGT : Neon.CMGT;
      case GE -> floats ? Neon.FCMGE : Neon.CMGE;
      case UGT -> floats ? null : Neon.CMHI;
      case UGE -> floats ? null : Neon.CMHS;
      default -> null;
    };
  }

  static void compare(Draft draft, Instruction root) {
    Condition condition = root.attribute(Condition.class);
    Value left = root.operand(0);
    Value right = root.operand(1);
    Neon direct = comparison(condition, left.kind());
    Neon swapped = comparison(condition.swapped(), left.kind());
    if (direct != null) {
      Vectors.binary(draft, direct, Vectors.shapeOf(left), left, right);
    } else if (swapped != null) {
      Vectors.binary(draft, swapped, Vectors.shapeOf(left), right, left);
    } else {
      throw Selector.unsupported(root);
    }
  }

  /** The result may overwrite any of the three inputs, and takes one that nothing else needs. */
  static void blend(Draft draft, Instruction root) {
    if (Zips.select(draft, root)) {
      return;
    }
    Value inverted = Lanes.complemented(root.operand(0));
    Value mask = inverted == null ? root.operand(0) : inverted;
    Value ifSet = root.operand(inverted == null ? 1 : 2);
    Value ifClear = root.operand(inverted == null ? 2 : 1);
    Arrangement bytes = Arrangement.of(Size.BYTE, Vectors.bytesOf(root));
    if (Lanes.areAll(ifClear, 0)) {
      Vectors.binary(draft, Neon.AND, bytes, ifSet, mask);
    } else if (Lanes.areAll(ifSet, 0)) {
      Vectors.binary(draft, Neon.BIC, bytes, ifClear, mask);
    } else if (diesHere(draft, ifClear)) {
      Vectors.update(draft, Neon.BIT, bytes, ifClear, ifSet, mask);
    } else if (diesHere(draft, ifSet)) {
      Vectors.update(draft, Neon.BIF, bytes, ifSet, ifClear, mask);
    } else {
      Vectors.update(draft, Neon.BSL, bytes, mask, ifSet, ifClear);
    }
  }

  /** Selection goes backwards, so a value of this block that nothing needs yet has its last use. */
  private static boolean diesHere(Draft draft, Value value) {
    Block home =
        switch (value) {
          case Instruction made -> made.op() == Op.VECTOR_CONSTANT ? null : made.block();
          case Parameter parameter -> parameter.block();
          case Constant _ -> null;
        };
    return home == draft.root().block() && !draft.selection().isNeeded(value);
  }

  /** Each lane keeps its own bit, in its first byte, and the bytes are summed. */
  static void toBits(Draft draft, Value mask) {
    Kind kind = mask.kind();
    long[] weights = new long[Register.VECTOR_BYTES];
    for (int lane = 0; lane < kind.lanes(); lane++) {
      weights[lane * kind.lane().bytes()] = (byte) (1 << (lane % Byte.SIZE));
    }
    Slot input = draft.read(mask);
    Slot bits = draft.use(draft.selection().constant(Lanes.of(Kind.I8X16, weights)));
    Slot result = draft.def();
    draft.writes(
        out -> {
          NeonAssembler asm = out.neon();
          Register sums = VECTOR_SCRATCH;
          asm.binary(Neon.AND, Arrangement.BYTES, sums, input.register(), bits.register());
          if (kind.lanes() <= Byte.SIZE) {
            asm.unary(Neon.ADDV, Arrangement.BYTES, sums, sums);
            out.floats().moveBits(Size.WORD, result.register(), sums);
            return;
          }
          for (int left = Byte.SIZE; left > 1; left /= 2) {
            asm.binary(Neon.ADDP, Arrangement.BYTES, sums, sums, sums);
          }
          out.floats().moveBits(Size.WORD, result.register(), sums);
          BitRules.extend(out.asm(), Storage.CHAR, result.register(), result.register());
        });
  }
}
