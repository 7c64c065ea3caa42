package org.example.rv64;

import static java.util.Map.entry;
import static org.example.rv64.Opcode.*;

import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.plugin.Machine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The ops that are one instruction, in tables, and the conversions. */
final class Arithmetic {
  /** The instruction for operands of up to 32 bits, and that for 64. */
  private record Pair(Opcode narrow, Opcode wide) {
    Opcode of(Kind kind) {
      return kind.bits() == Long.SIZE ? wide : narrow;
    }
  }

  private static final Map<Op, Pair> ON_REGISTERS =
      Map.ofEntries(
          row(Op.ADD, ADDW, ADD),
          row(Op.SUB, SUBW, SUB),
          row(Op.MUL, MULW, MUL),
          row(Op.MUL_HIGH, null, MULH),
          row(Op.UMUL_HIGH, null, MULHU),
          row(Op.DIV, DIVW, DIV),
          row(Op.REM, REMW, REM),
          row(Op.UDIV, DIVUW, DIVU),
          row(Op.UREM, REMUW, REMU),
          row(Op.AND, AND, AND),
          row(Op.OR, OR, OR),
          row(Op.XOR, XOR, XOR),
          row(Op.SHL, SLLW, SLL),
          row(Op.SHR, SRAW, SRA),
          row(Op.USHR, SRLW, SRL),
          row(Op.FADD, FADD_S, FADD_D),
          row(Op.FSUB, FSUB_S, FSUB_D),
          row(Op.FMUL, FMUL_S, FMUL_D),
          row(Op.FDIV, FDIV_S, FDIV_D),
          row(Op.FMA, FMADD_S, FMADD_D),
          row(Op.SQRT, FSQRT_S, FSQRT_D),
          row(Op.FCONVERT, FCVT_D_S, FCVT_S_D));

  private static final Map<Op, Pair> WITH_ZBB =
      Map.ofEntries(
          row(Op.MIN, MIN, MIN),
          row(Op.MAX, MAX, MAX),
          row(Op.LEADING_ZEROS, CLZW, CLZ),
          row(Op.TRAILING_ZEROS, CTZW, CTZ),
          row(Op.BIT_COUNT, CPOPW, CPOP));

  private static final Map<Op, Pair> WITH_IMMEDIATE =
      Map.ofEntries(
          row(Op.ADD, ADDIW, ADDI),
          row(Op.AND, ANDI, ANDI),
          row(Op.OR, ORI, ORI),
          row(Op.XOR, XORI, XORI),
          row(Op.SHL, SLLIW, SLLI),
          row(Op.SHR, SRAIW, SRAI),
          row(Op.USHR, SRLIW, SRLI));

  private Arithmetic() {}

  /** Whether a table has the op. */
  static boolean has(Op op, Kind kind, Machine machine) {
    return ON_REGISTERS.containsKey(op)
        ? ON_REGISTERS.get(op).of(kind) != null
        : WITH_ZBB.containsKey(op) && machine.features().contains(Rv64Target.ZBB);
  }

  static void fromTable(Draft draft, Instruction root) {
    Op op = root.op();
    Kind kind = root.operand(0).kind();
    if (WITH_IMMEDIATE.containsKey(op) && root.operand(1) instanceof Constant constant) {
      boolean shift = op == Op.SHL || op == Op.SHR || op == Op.USHR;
      long value = shift ? constant.bits() & (kind.bits() - 1) : constant.bits();
      if (Assembler.isSmall(value)) {
        withImmediate(draft, WITH_IMMEDIATE.get(op).of(kind), (int) value);
        return;
      }
    }
    Pair pair = ON_REGISTERS.getOrDefault(op, WITH_ZBB.get(op));
    if (pair == null) {
      throw new IllegalArgumentException("rv64 cannot select " + op.mnemonic() + " (" + root + ")");
    }
    onRegisters(draft, pair.of(kind));
  }

  /** An instruction on the first operand and a number. */
  static void withImmediate(Draft draft, Opcode op, int value) {
    Supplier<Register> from = draft.input(draft.root().operand(0));
    Supplier<Register> to = draft.def();
    draft.writes(out -> out.asm.immediate(op, to.get(), from.get(), value));
  }

  /** The same bits as another kind, in the same register if the operand is not needed again. */
  static void retype(Draft draft, Instruction root) {
    draft.defReusing(draft.use(root.operand(0)));
  }

  static void zeroExtend(Draft draft, Instruction root) {
    Supplier<Register> from = draft.input(root.operand(0));
    Supplier<Register> to = draft.def();
    draft.writes(
        out -> {
          out.asm.immediate(SLLI, to.get(), from.get(), Integer.SIZE);
          out.asm.immediate(SRLI, to.get(), to.get(), Integer.SIZE);
        });
  }

  static void toFloat(Draft draft, Instruction root) {
    Pair from =
        root.kind() == Kind.F32 ? new Pair(FCVT_S_W, FCVT_S_L) : new Pair(FCVT_D_W, FCVT_D_L);
    onRegisters(draft, from.of(root.operand(0).kind()));
  }

  static void bitcast(Draft draft, Instruction root) {
    Pair move = root.kind().isFloat() ? new Pair(FMV_W_X, FMV_D_X) : new Pair(FMV_X_W, FMV_X_D);
    onRegisters(draft, move.of(root.kind()));
  }

  /** The machine saturates as Java does, but gives the greatest integer for NaN. */
  static void toInteger(Draft draft, Instruction root) {
    Kind kind = root.operand(0).kind();
    Pair convert =
        root.kind() == Kind.I32 ? new Pair(FCVT_W_S, FCVT_W_D) : new Pair(FCVT_L_S, FCVT_L_D);
    Supplier<Register> from = draft.use(root.operand(0));
    Supplier<Register> to = draft.def();
    draft.writes(
        out -> {
          out.asm.op(convert.of(kind), to.get(), from.get());
          out.asm.op(new Pair(FEQ_S, FEQ_D).of(kind), Register.SCRATCH, from.get(), from.get());
          out.asm.op(SUB, Register.SCRATCH, Register.ZERO, Register.SCRATCH);
          out.asm.op(AND, to.get(), to.get(), Register.SCRATCH);
        });
  }

  private static void onRegisters(Draft draft, Opcode op) {
    List<Supplier<Register>> operands = new ArrayList<>();
    for (Value operand : draft.root().operands()) {
      operands.add(draft.input(operand));
    }
    operands.addFirst(draft.def());
    draft.writes(
        out -> out.asm.op(op, operands.stream().map(Supplier::get).toArray(Register[]::new)));
  }

  private static Map.Entry<Op, Pair> row(Op op, Opcode narrow, Opcode wide) {
    return entry(op, new Pair(narrow, wide));
  }
}
