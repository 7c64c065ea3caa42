package dev.tenon.target.x86.select;

import static dev.tenon.target.x86.asm.Register.RAX;
import static dev.tenon.target.x86.asm.Register.RDX;

import dev.tenon.codegen.emit.Label;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.target.x86.asm.Alu;
import dev.tenon.target.x86.asm.Assembler;
import dev.tenon.target.x86.asm.Condition;
import dev.tenon.target.x86.asm.Plain;
import dev.tenon.target.x86.asm.Register;
import dev.tenon.target.x86.asm.Size;
import dev.tenon.target.x86.asm.Unary;
import dev.tenon.target.x86.emit.Emitter;

/** Multiplications and divisions that work on the double-width pair rdx:rax. */
final class WideRules {
  private WideRules() {}

  static void multiplyHigh(Draft draft, Instruction multiply, Unary op) {
    Size size = Draft.sizeOf(multiply);
    boolean swap = multiply.operand(1) instanceof Constant; // A constant is cheap to make in rax.
    draft.useFixed(multiply.operand(swap ? 1 : 0), RAX);
    Slot factor = draft.useAny(multiply.operand(swap ? 0 : 1));
    draft.clobber(RAX);
    draft.defFixed(RDX);
    draft.writes(out -> out.asm().unary(op, size, factor.resolve(out)));
  }

  /** {@code div}, {@code rem}, {@code udiv} and {@code urem}. */
  static void divide(Draft draft, Instruction divide) {
    Size size = Draft.sizeOf(divide);
    boolean quotient = divide.op() == Op.DIV || divide.op() == Op.UDIV;
    draft.useFixed(divide.operand(0), RAX);
    Slot divisor = draft.useLate(divide.operand(1));
    draft.clobber(quotient ? RDX : RAX);
    draft.defFixed(quotient ? RAX : RDX);
    if (divide.op() == Op.DIV || divide.op() == Op.REM) {
      boolean overflows = mayOverflow(divide);
      draft.writes(out -> signed(out, size, divisor.register(), overflows));
    } else {
      draft.writes(
          out -> {
            out.asm().alu(Alu.XOR, Size.DWORD, RDX, RDX);
            out.asm().unary(Unary.DIV, size, divisor.register());
          });
    }
  }

  /** Whether the operands can be MIN_VALUE and -1, on which {@code idiv} faults. */
  private static boolean mayOverflow(Instruction divide) {
    Type divisor = divide.operand(1).type();
    return divide.operand(0).type().min() == Type.of(divide.kind()).min()
        && divisor.min() <= -1
        && divisor.max() >= -1;
  }

  private static void signed(Emitter out, Size size, Register divisor, boolean mayOverflow) {
    Assembler asm = out.asm();
    Label done = new Label();
    if (mayOverflow) {
      Runnable byMinusOne =
          () -> {
            asm.unary(Unary.NEG, size, RAX);
            asm.alu(Alu.XOR, Size.DWORD, RDX, RDX);
            asm.jump(done);
          };
      asm.alu(Alu.CMP, size, divisor, -1);
      asm.jumpIf(Condition.EQUAL, out.assembly().outOfLine(byMinusOne));
    }
    asm.plain(size == Size.DWORD ? Plain.CDQ : Plain.CQO);
    asm.unary(Unary.IDIV, size, divisor);
    out.bind(done);
  }
}
