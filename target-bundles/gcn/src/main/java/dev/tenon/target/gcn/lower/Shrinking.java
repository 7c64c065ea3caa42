package dev.tenon.target.gcn.lower;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Form;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Role;
import dev.tenon.target.gcnisa.op.Sop1;
import dev.tenon.target.gcnisa.op.Sop2;
import dev.tenon.target.gcnisa.op.Sopc;
import dev.tenon.target.gcnisa.op.Sopk;
import dev.tenon.target.gcnisa.op.ValueType;
import dev.tenon.target.gcnisa.op.Vop2;
import dev.tenon.target.gcnisa.op.Vop3;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds encodings of 32 bits for instructions whose registers have turned out to allow them. */
final class Shrinking {
  /** For a sum that lands on its addend. */
  private static final Map<Opcode, Opcode> ACCUMULATING =
      Map.of(Vop3.V_FMA_F32, Vop2.V_FMAC_F32, Vop3.V_FMA_F64, Vop2.V_FMAC_F64);

  /** For a second source that fits in 16 bits with a sign. */
  private static final Map<Opcode, Opcode> WITH_IMMEDIATE =
      Map.of(
          Sop2.S_ADD_I32, Sopk.S_ADDK_I32,
          Sop2.S_MUL_I32, Sopk.S_MULK_I32,
          Sopc.S_CMP_EQ_U32, Sopk.S_CMPK_EQ_I32,
          Sopc.S_CMP_LG_U32, Sopk.S_CMPK_LG_I32,
          Sopc.S_CMP_GT_I32, Sopk.S_CMPK_GT_I32,
          Sopc.S_CMP_GE_I32, Sopk.S_CMPK_GE_I32,
          Sopc.S_CMP_LT_I32, Sopk.S_CMPK_LT_I32,
          Sopc.S_CMP_LE_I32, Sopk.S_CMPK_LE_I32);

  private Shrinking() {}

  /** Gives the instruction, which may have changed, or a shorter one that does the same. */
  static Instruction shortest(Instruction at, Chip chip) {
    if (Stream.of(Modifier.values()).anyMatch(at::has)) {
      return at;
    }
    Opcode accumulating = ACCUMULATING.get(at.opcode());
    if (accumulating != null && accumulating.existsOn(chip) && at.operand(2).equals(at.result(0))) {
      if (!at.operand(1).isVgpr()) {
        Collections.swap(at.operands(), 0, 1);
      }
      return at.operand(1).isVgpr() ? at.withOpcode(accumulating) : at;
    }
    if (at.form() == Form.VOP3 && fitsShortForm(at)) {
      return at.form(Form.NATIVE);
    }
    return at.format().isSalu() ? withImmediate(at) : at;
  }

  private static boolean fitsShortForm(Instruction at) {
    Operand mask = at.operand(Role.MASK);
    return (at.opcode().sources() < 2 || at.operand(1).isVgpr())
        && (mask.isAbsent() || mask.isAt(Register.VCC))
        && at.results().stream()
            .filter(Operand::isSgpr)
            .limit(1)
            .allMatch(result -> result.isAt(Register.VCC));
  }

  private static Instruction withImmediate(Instruction at) {
    Opcode opcode =
        at.opcode() == Sop1.S_MOV_B32 ? Sopk.S_MOVK_I32 : WITH_IMMEDIATE.get(at.opcode());
    if (opcode == null) {
      return at;
    }
    Operand constant = at.operands().getLast();
    List<Operand> rest = at.operands().subList(0, at.operands().size() - 1);
    boolean fits =
        constant.isLiteral(ValueType.I32)
            && constant.bits() == (short) constant.bits()
            && rest.stream().allMatch(Operand::isSgpr)
            && (opcode.indexOf(Role.TIED) < 0 || rest.getFirst().equals(at.result(0)));
    return fits
        ? new Instruction(opcode, at.results(), rest)
            .set(Modifier.IMM, (int) constant.bits())
            .source(at.source())
        : at;
  }
}
