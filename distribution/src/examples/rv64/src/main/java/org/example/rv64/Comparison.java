package org.example.rv64;

import static org.example.rv64.Register.SCRATCH;
import static org.example.rv64.Register.ZERO;

import dev.tenon.codegen.emit.Label;
import dev.tenon.codegen.select.BranchTest;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import java.util.function.Supplier;

/**
 * A comparison, as a jump or as a number. The machine has a few conditions of each; the others are
 * those with the operands exchanged, or their opposites.
 */
record Comparison(Condition condition, Kind kind, Supplier<Register> left, Supplier<Register> right)
    implements BranchTest<Emitter> {

  static Comparison of(Draft draft, Instruction compare) {
    return new Comparison(
        compare.attribute(Condition.class),
        compare.operand(0).kind(),
        draft.input(compare.operand(0)),
        draft.input(compare.operand(1)));
  }

  /** The test of a truth value. It takes in a comparison that nothing else uses. */
  static Comparison testing(Draft draft, Value truth) {
    Instruction compare = draft.single(truth, Op.CMP);
    return compare != null
        ? of(draft, compare)
        : new Comparison(Condition.NE, Kind.I1, draft.input(truth), () -> ZERO);
  }

  @Override
  public Comparison negated() {
    return new Comparison(condition.negated(kind), kind, left, right);
  }

  @Override
  public void jumpIfTrue(Emitter out, Label target) {
    if (kind.isFloat()) {
      out.asm.branch(compute(out.asm, SCRATCH) ? Opcode.BNE : Opcode.BEQ, SCRATCH, ZERO, target);
      return;
    }
    switch (condition) {
      case EQ -> out.asm.branch(Opcode.BEQ, left.get(), right.get(), target);
      case NE -> out.asm.branch(Opcode.BNE, left.get(), right.get(), target);
      case LT -> out.asm.branch(Opcode.BLT, left.get(), right.get(), target);
      case GE -> out.asm.branch(Opcode.BGE, left.get(), right.get(), target);
      case ULT -> out.asm.branch(Opcode.BLTU, left.get(), right.get(), target);
      case UGE -> out.asm.branch(Opcode.BGEU, left.get(), right.get(), target);
      case GT, LE, UGT, ULE -> swapped().jumpIfTrue(out, target);
    }
  }

  /** Leaves one or zero in a register. */
  void set(Assembler asm, Register to) {
    if (!compute(asm, to)) {
      asm.immediate(Opcode.XORI, to, to, 1);
    }
  }

  /** Computes the truth value, or else its opposite, and says which. */
  private boolean compute(Assembler asm, Register to) {
    boolean floats = kind.isFloat();
    boolean single = kind == Kind.F32;
    if (condition == Condition.EQ && floats) {
      asm.op(single ? Opcode.FEQ_S : Opcode.FEQ_D, to, left.get(), right.get());
    } else if (condition == Condition.EQ) {
      asm.op(Opcode.XOR, to, left.get(), right.get());
      asm.immediate(Opcode.SLTIU, to, to, 1);
    } else if (condition == Condition.LT) {
      asm.op(
          !floats ? Opcode.SLT : single ? Opcode.FLT_S : Opcode.FLT_D, to, left.get(), right.get());
    } else if (condition == (floats ? Condition.LE : Condition.ULT)) {
      asm.op(
          !floats ? Opcode.SLTU : single ? Opcode.FLE_S : Opcode.FLE_D,
          to,
          left.get(),
          right.get());
    } else if (condition == Condition.GT || condition == (floats ? Condition.GE : Condition.UGT)) {
      return swapped().compute(asm, to);
    } else {
      return !negated().compute(asm, to);
    }
    return true;
  }

  private Comparison swapped() {
    return new Comparison(condition.swapped(), kind, right, left);
  }
}
