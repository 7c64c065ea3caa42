package dev.tenon.phase.intrinsics;

import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Condition;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.Bytecode;
import dev.tenon.plugin.Compilation;
import java.lang.classfile.Opcode;
import java.util.List;

/**
 * Arithmetic that throws on overflow, as the plain op and a guard. Where it has overflowed before,
 * the library's own code is as good, unless a handler is at hand that may ignore the exception.
 */
final class ExactIntrinsics {
  private static final String MATH = "java.lang.Math";
  private static final double FITS = 0.99;

  private ExactIntrinsics() {}

  static void addTo(Table table) {
    for (Elements type : List.of(Elements.INTS, Elements.LONGS)) {
      Kind kind = Kind.of(type.held);
      String binary = type.in("(TT)T");
      String unary = type.in("(T)T");
      table.add(MATH, "addExact", binary, ofArguments(Op.ADD));
      table.add(MATH, "subtractExact", binary, ofArguments(Op.SUB));
      table.add(MATH, "multiplyExact", binary, ofArguments(Op.MUL));
      table.add(
          MATH,
          "incrementExact",
          unary,
          (site, _) -> exact(site, Op.ADD, site.argument(0), site.builder().constant(kind, 1)));
      table.add(
          MATH,
          "decrementExact",
          unary,
          (site, _) -> exact(site, Op.SUB, site.argument(0), site.builder().constant(kind, 1)));
      table.add(
          MATH,
          "negateExact",
          unary,
          (site, _) -> exact(site, Op.SUB, site.builder().constant(kind, 0), site.argument(0)));
    }
  }

  private static Intrinsic ofArguments(Op op) {
    return (site, _) -> exact(site, op, site.argument(0), site.argument(1));
  }

  private static boolean exact(CallSite site, Op op, Value left, Value right) {
    Trap trap = Sites.speculation(site);
    if (trap == null) {
      return throwing(site, op, left, right);
    }
    Builder builder = site.builder();
    Value result = builder.op(op, left, right);
    builder.guard(fits(builder, op, left, right, result), trap, site.state());
    return Sites.give(site, result);
  }

  /**
   * The exception comes from the method's own {@code throw}, so that its stack trace is the same.
   */
  private static boolean throwing(CallSite site, Op op, Value left, Value right) {
    Compilation compilation = Sites.compilation(site);
    Bytecode code = site.method().bytecode();
    int bci = code == null ? -1 : throwIn(code.bytes());
    if (code == null
        || bci < 0
        || site.handler() == null
        || !compilation.hasRuntime()
        || compilation.reportsExceptions()
        || compilation.showsLocals()) {
      return false;
    }
    compilation.include(site.method());
    Builder builder = site.builder();
    Value result = builder.op(op, left, right);
    site.returnsIf(fits(builder, op, left, right, result), FITS, result);
    int locals = code.maxLocals();
    FrameState state =
        new FrameState(
            site.method(),
            bci,
            FrameState.Mode.BEFORE,
            new Value[locals],
            locals,
            0,
            site.callerState());
    Type type = Type.exactly(compilation.wellKnown("java.lang.ArithmeticException"));
    site.raises(builder.append(Op.NEW_FAILURE, type, Trap.Reason.INTRINSIC, state, result));
    return true;
  }

  /** Where the statement {@code throw new} starts, or -1. */
  private static int throwIn(byte[] code) {
    int next = Opcode.NEW.sizeIfFixed();
    for (int bci = 0; bci + next < code.length; bci++) {
      if (code[bci] == (byte) Opcode.NEW.bytecode()
          && code[bci + next] == (byte) Opcode.DUP.bytecode()) {
        return bci;
      }
    }
    return -1;
  }

  private static Value fits(Builder builder, Op op, Value left, Value right, Value result) {
    if (result.kind() == Kind.I32) {
      // The true result fits a long.
      Value wide = builder.op(op, builder.op(Op.SEXT, left), builder.op(Op.SEXT, right));
      return builder.compare(Condition.EQ, wide, builder.op(Op.SEXT, result));
    }
    if (op == Op.MUL) {
      // The upper half of the product only repeats the sign.
      Value sign = builder.op(Op.SHR, result, Long.SIZE - 1);
      return builder.compare(Condition.EQ, builder.op(Op.MUL_HIGH, left, right), sign);
    }
    // A sum overflows if its sign is that of neither term. In a - b = r, the sum is a.
    Value sum = op == Op.ADD ? result : left;
    Value term = op == Op.ADD ? left : result;
    Value unlike =
        builder.op(Op.AND, builder.op(Op.XOR, sum, term), builder.op(Op.XOR, sum, right));
    return builder.compare(Condition.GE, unlike, 0);
  }
}
