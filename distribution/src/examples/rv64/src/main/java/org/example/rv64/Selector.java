package org.example.rv64;

import static org.example.rv64.Register.FAR;
import static org.example.rv64.Register.SCRATCH;

import dev.tenon.codegen.link.FunctionConventions;
import dev.tenon.codegen.select.CpuSelector;
import dev.tenon.codegen.select.Selection;
import dev.tenon.ir.Access;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import java.util.function.Supplier;

/** Sends each op to its rule. Parameters, calls, returns and branches are the superclass's. */
final class Selector extends CpuSelector<Emitter, Draft> {
  Selector(Selection selection, FunctionConventions conventions) {
    super(selection, conventions);
  }

  @Override
  protected Draft draft(Instruction root) {
    return new Draft(selection, root);
  }

  @Override
  protected Comparison test(Draft draft, Value truth) {
    return Comparison.testing(draft, truth);
  }

  @Override
  protected Register resultRegister(Kind kind) {
    return kind.isFloat() ? Register.FA0 : Register.A0;
  }

  @Override
  protected void extend(Emitter out, Storage storage, int number) {
    Register register = Register.of(number);
    if (storage == Storage.INT) {
      out.asm.immediate(Opcode.ADDIW, register, register, 0);
      return;
    }
    int unused = Long.SIZE - Byte.SIZE * storage.bytes();
    boolean signed = storage == Storage.BYTE || storage == Storage.SHORT;
    out.asm.immediate(Opcode.SLLI, register, register, unused);
    out.asm.immediate(signed ? Opcode.SRAI : Opcode.SRLI, register, register, unused);
  }

  @Override
  protected void selectOther(Instruction root) {
    Draft draft = draft(root);
    switch (root.op()) {
      case SEXT, FROM_BOOL, ADDRESS_OF, OBJECT_AT -> Arithmetic.retype(draft, root);
      case ZEXT -> Arithmetic.zeroExtend(draft, root);
      case TRUNC -> Arithmetic.withImmediate(draft, Opcode.ADDIW, 0);
      case TO_FLOAT -> Arithmetic.toFloat(draft, root);
      case TO_INT -> Arithmetic.toInteger(draft, root);
      case BITCAST -> Arithmetic.bitcast(draft, root);
      case CMP -> compare(draft, root);
      case LOAD, STORE -> access(draft, root);
      case FRAME_ADDRESS -> frameAddress(draft, root);
      case FENCE -> draft.writes(out -> out.asm.fence());
      case SPIN_WAIT -> {}
      case TABLE -> table(draft, root);
      default -> Arithmetic.fromTable(draft, root);
    }
  }

  private static void compare(Draft draft, Instruction root) {
    Comparison comparison = Comparison.of(draft, root);
    Supplier<Register> to = draft.def();
    draft.writes(out -> comparison.set(out.asm, to.get()));
  }

  /** The target takes no index, so {@code reshaping} has added that to the base. */
  private static void access(Draft draft, Instruction root) {
    Access access = root.attribute(Access.class);
    boolean load = root.op() == Op.LOAD;
    Opcode op =
        switch (access.storage()) {
          case BOOLEAN -> load ? Opcode.LBU : Opcode.SB;
          case BYTE -> load ? Opcode.LB : Opcode.SB;
          case CHAR -> load ? Opcode.LHU : Opcode.SH;
          case SHORT -> load ? Opcode.LH : Opcode.SH;
          case INT -> load ? Opcode.LW : Opcode.SW;
          case FLOAT -> load ? Opcode.FLW : Opcode.FSW;
          case DOUBLE -> load ? Opcode.FLD : Opcode.FSD;
          default -> load ? Opcode.LD : Opcode.SD;
        };
    Supplier<Register> base = draft.input(root.operand(0));
    Supplier<Register> value = load ? draft.def() : draft.input(root.operand(2));
    boolean ordered = access.ordering() != Ordering.PLAIN;
    draft.writes(
        out -> {
          if (ordered) {
            out.asm.fence();
          }
          out.asm.access(op, value.get(), base.get(), access.offset());
          if (ordered) {
            out.asm.fence();
          }
        });
  }

  private void frameAddress(Draft draft, Instruction root) {
    int area = selection.area(root.attribute(FrameArea.class));
    Supplier<Register> to = draft.def();
    draft.writes(out -> out.asm.add(to.get(), Register.SP, out.areaOffset(area)));
  }

  /** Each entry of a table is the distance from the table to its block. */
  private static void table(Draft draft, Instruction root) {
    Supplier<Register> index = draft.input(root.operand(0));
    draft.writes(
        out -> {
          out.asm.address(FAR, out.jumpTable(root.edgeCount()));
          out.asm.immediate(Opcode.SLLI, SCRATCH, index.get(), 2);
          out.asm.op(Opcode.ADD, SCRATCH, SCRATCH, FAR);
          out.asm.access(Opcode.LW, SCRATCH, SCRATCH, 0);
          out.asm.op(Opcode.ADD, SCRATCH, SCRATCH, FAR);
          out.asm.access(Opcode.JALR, Register.ZERO, SCRATCH, 0);
        });
  }
}
