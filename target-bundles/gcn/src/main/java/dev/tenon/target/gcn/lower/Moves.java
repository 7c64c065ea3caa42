package dev.tenon.target.gcn.lower;

import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.mir.Form;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.RegClass;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.mir.Selection;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Sop1;
import dev.tenon.target.gcnisa.op.Sop2;
import dev.tenon.target.gcnisa.op.Sopc;
import dev.tenon.target.gcnisa.op.ValueType;
import dev.tenon.target.gcnisa.op.Vop1;
import dev.tenon.target.gcnisa.op.Vop2;
import dev.tenon.target.gcnisa.op.Vop3p;
import java.util.List;

/**
 * Each chip's instructions to move and to swap 1, 2, 4 or 8 bytes that are aligned to their size.
 */
final class Moves {
  private static final Operand ZERO = Operand.constant(0);

  private final Kernel kernel;
  private final List<Instruction> code;

  /** Appends to that list. */
  Moves(Kernel kernel, List<Instruction> code) {
    this.kernel = kernel;
    this.code = code;
  }

  static Operand registers(Register first, int bytes) {
    return Operand.of(first, new RegClass(first.isVector(), bytes, !first.isVector()));
  }

  /** Says whether it could. It always can move a dword, and a part of one between VGPRs. */
  boolean move(Register to, Operand from, int bytes) {
    Operand result = registers(to, bytes);
    if (bytes == Long.BYTES) {
      return !from.isLiteral(ValueType.U64) && movePair(result, from);
    }
    if (to.isVector() && bytes == Integer.BYTES) {
      add(Vop1.V_MOV_B32, result, from);
    } else if (to.isVector() && (!from.isSgpr() || kernel.chip().has(Feature.SDWA_SCALARS))) {
      movePart(to, from, bytes);
    } else if (bytes < Integer.BYTES) {
      return false;
    } else if (to.equals(Register.SCC)) {
      add(Sopc.S_CMP_LG_U32, from, ZERO);
    } else if (from.isAt(Register.SCC)) {
      add(Sop2.S_CSELECT_B32, result, Operand.constant(1), ZERO);
    } else {
      add(Sop1.S_MOV_B32, result, from);
    }
    return true;
  }

  private boolean movePair(Operand result, Operand from) {
    if (result.isSgpr()) {
      add(Sop1.S_MOV_B64, result, from);
    } else if (has(Vop1.V_MOV_B64)) {
      add(Vop1.V_MOV_B64, result, from);
    } else if (has(Vop3p.V_PK_MOV_B32) && !from.isConstant()) {
      add(Vop3p.V_PK_MOV_B32, result, from, from).set(Modifier.OPSEL, 0b10);
    } else {
      return false;
    }
    return true;
  }

  private void movePart(Register to, Operand from, int bytes) {
    Operand dword = dwordOf(to);
    if (from.isConstant()) {
      int shift = to.byteOffset() * Byte.SIZE;
      int field = ((1 << (bytes * Byte.SIZE)) - 1) << shift;
      add(Vop2.V_AND_B32, dword, Operand.constant(~field), dword);
      if (from.bits() != 0) {
        add(Vop2.V_OR_B32, dword, Operand.constant((int) from.bits() << shift & field), dword);
      }
    } else {
      inPart(add(Vop1.V_MOV_B32, dword, dwordOf(from.register())), to, from.register(), bytes);
    }
  }

  /** Exchanges at most a dword of VGPRs. */
  void swap(Register one, Register other, int bytes) {
    if (bytes == Integer.BYTES && has(Vop1.V_SWAP_B32)) {
      add(Vop1.V_SWAP_B32, dwordOf(one), dwordOf(other), dwordOf(other), dwordOf(one));
    } else {
      xor(one, other, bytes);
      xor(other, one, bytes);
      xor(one, other, bytes);
    }
  }

  /** Where m0 is the limit of shared memory, it must be the greatest again after any other use. */
  void restoreM0() {
    if (kernel.chip().has(Feature.LDS_LIMIT_IN_M0) && kernel.resources().ldsBytes() > 0) {
      add(Sop1.S_MOV_B32, Operand.M0, Operand.constant(-1));
    }
  }

  private void xor(Register to, Register from, int bytes) {
    Instruction xor = add(Vop2.V_XOR_B32, dwordOf(to), dwordOf(from), dwordOf(to));
    if (bytes < Integer.BYTES) {
      inPart(xor, to, from, bytes).set(Modifier.SRC1_SEL, selection(to, bytes));
    }
  }

  private static Instruction inPart(Instruction at, Register to, Register from, int bytes) {
    return at.form(Form.SDWA)
        .set(Modifier.SRC0_SEL, selection(from, bytes))
        .set(Modifier.DST_SEL, selection(to, bytes))
        .set(Modifier.DST_UNUSED, Selection.PRESERVE);
  }

  private static Selection selection(Register first, int bytes) {
    return Selection.of(first.byteOffset(), bytes).orElseThrow();
  }

  private static Operand dwordOf(Register part) {
    return registers(Register.numbered(part.number()), Integer.BYTES);
  }

  private boolean has(Opcode opcode) {
    return opcode.existsOn(kernel.chip());
  }

  private Instruction add(Opcode opcode, Operand... operands) {
    code.add(Instruction.of(opcode, operands));
    return code.getLast();
  }
}
