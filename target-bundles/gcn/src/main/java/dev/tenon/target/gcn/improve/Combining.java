package dev.tenon.target.gcn.improve;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Form;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.ValueType;
import dev.tenon.target.gcnisa.op.Vop2;
import dev.tenon.target.gcnisa.op.Vop3;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes one instruction of two, where the first is in the same block and has no other use. */
final class Combining {
  /** outer(inner(a, b), c) = fused(a, b, c), where outer's sources may come either way round. */
  private record Rule(Opcode outer, Opcode inner, Opcode fused) {}

  private static final List<Rule> RULES =
      List.of(
          new Rule(Vop2.V_ADD_U32, Vop2.V_MUL_U32_U24, Vop3.V_MAD_U32_U24),
          new Rule(Vop2.V_ADD_U32, Vop2.V_MUL_I32_I24, Vop3.V_MAD_I32_I24),
          new Rule(Vop2.V_ADD_U32, Vop2.V_LSHLREV_B32, Vop3.V_LSHL_ADD_U32),
          new Rule(Vop2.V_ADD_U32, Vop2.V_ADD_U32, Vop3.V_ADD3_U32),
          new Rule(Vop2.V_ADD_U32, Vop2.V_XOR_B32, Vop3.V_XAD_U32),
          new Rule(Vop2.V_LSHLREV_B32, Vop2.V_ADD_U32, Vop3.V_ADD_LSHL_U32),
          new Rule(Vop2.V_OR_B32, Vop2.V_LSHLREV_B32, Vop3.V_LSHL_OR_B32),
          new Rule(Vop2.V_OR_B32, Vop2.V_AND_B32, Vop3.V_AND_OR_B32),
          new Rule(Vop2.V_OR_B32, Vop2.V_OR_B32, Vop3.V_OR3_B32),
          new Rule(Vop2.V_MIN_I32, Vop2.V_MIN_I32, Vop3.V_MIN3_I32),
          new Rule(Vop2.V_MAX_I32, Vop2.V_MAX_I32, Vop3.V_MAX3_I32),
          new Rule(Vop2.V_MIN_I32, Vop2.V_MAX_I32, Vop3.V_MED3_I32),
          new Rule(Vop2.V_MAX_I32, Vop2.V_MIN_I32, Vop3.V_MED3_I32));

  private final Chip chip;
  private final Definitions definitions;
  private final SubDwords subDwords;

  private Combining(Kernel kernel) {
    chip = kernel.chip();
    definitions = new Definitions(kernel);
    subDwords = new SubDwords(kernel, definitions);
  }

  static void run(Kernel kernel) {
    Combining combining = new Combining(kernel);
    for (Block block : kernel.blocks()) {
      block.instructions().replaceAll(at -> combining.visit(at, block));
    }
    combining.subDwords.finish();
  }

  private Instruction visit(Instruction at, Block block) {
    Instruction better = subDwords.improve(shifts(at, block), block);
    for (Rule rule : RULES) {
      if (better.opcode() == rule.outer()
          && better.form() == Form.NATIVE
          && rule.fused().existsOn(chip)) {
        better = fuse(rule, better, block);
      }
    }
    better = subDwords.loadHalves(better);
    definitions.define(better, block);
    return better;
  }

  /** x << j << k = x << j + k, and (x >> k) & (2^n - 1) is a field of x. */
  private Instruction shifts(Instruction at, Block block) {
    if (at.opcode() == Vop2.V_LSHLREV_B32 && at.operand(0).isConstant()) {
      Instruction inner = constantShift(at.operand(1), block);
      long places = inner == null ? 0 : inner.operand(0).bits() + at.operand(0).bits();
      if (inner != null && inner.opcode() == at.opcode() && places < Integer.SIZE) {
        return instead(at, at.opcode(), Operand.constant((int) places), inner.operand(1));
      }
    } else if (at.opcode() == Vop2.V_AND_B32 && at.operand(1).isConstant()) {
      Instruction inner = constantShift(at.operand(0), block);
      long mask = at.operand(1).bits();
      int bits = Long.bitCount(mask);
      if (inner != null
          && inner.opcode() != Vop2.V_LSHLREV_B32
          && (mask & (mask + 1)) == 0
          && inner.operand(0).bits() + bits <= Integer.SIZE) {
        return instead(
            at, Vop3.V_BFE_U32, inner.operand(1), inner.operand(0), Operand.constant(bits));
      }
    }
    return at;
  }

  private @Nullable Instruction constantShift(Operand operand, Block block) {
    Instruction shift = definitions.of(operand);
    return shift != null
            && definitions.block(operand) == block.index()
            && shift.form() == Form.NATIVE
            && (shift.opcode() == Vop2.V_LSHLREV_B32
                || shift.opcode() == Vop2.V_LSHRREV_B32
                || shift.opcode() == Vop2.V_ASHRREV_I32)
            && shift.operand(0).isConstant()
        ? shift
        : null;
  }

  private Instruction fuse(Rule rule, Instruction outer, Block block) {
    for (int side = rule.outer() == Vop2.V_LSHLREV_B32 ? 1 : 0; side < 2; side++) {
      Operand link = outer.operand(side);
      Instruction inner = definitions.of(link);
      if (inner == null
          || inner.opcode() != rule.inner()
          || definitions.uses(link) > 1
          || definitions.block(link) != block.index()) {
        continue;
      }
      int first = rule.inner() == Vop2.V_LSHLREV_B32 ? 1 : 0;
      Instruction fused =
          instead(
              outer,
              rule.fused(),
              inner.operand(first),
              inner.operand(1 - first),
              outer.operand(1 - side));
      if (inner.form() == Form.SDWA) {
        fused = subDwords.onHalves(fused, inner);
      }
      if (fused != null
          && fitsBus(fused)
          && (rule.fused() != Vop3.V_MED3_I32 || clamps(rule, fused))) {
        return fused;
      }
    }
    return outer;
  }

  /** A minimum of a maximum is the median only if the bounds are in order. */
  private static boolean clamps(Rule rule, Instruction median) {
    Operand inner = median.operand(1);
    Operand outer = median.operand(2);
    return inner.isConstant()
        && outer.isConstant()
        && (rule.outer() == Vop2.V_MIN_I32) == (inner.bits() < outer.bits());
  }

  /** At worst a literal then takes an SGPR, which is cheaper than the instruction that goes. */
  private static boolean fitsBus(Instruction at) {
    return at.operands().stream()
            .filter(each -> each.isSgpr() || each.isLiteral(ValueType.U32))
            .distinct()
            .count()
        <= 1;
  }

  static Instruction instead(Instruction old, Opcode opcode, Operand... operands) {
    return new Instruction(opcode, old.results(), List.of(operands)).source(old.source());
  }
}
