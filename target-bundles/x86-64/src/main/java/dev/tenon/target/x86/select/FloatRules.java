package dev.tenon.target.x86.select;

import static dev.tenon.target.x86.link.X86Linkage.VECTOR_SCRATCH;

import dev.tenon.codegen.emit.Label;
import dev.tenon.codegen.mir.MachineType;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.target.x86.asm.Address;
import dev.tenon.target.x86.asm.Alu;
import dev.tenon.target.x86.asm.Assembler;
import dev.tenon.target.x86.asm.Condition;
import dev.tenon.target.x86.asm.Register;
import dev.tenon.target.x86.asm.Size;
import dev.tenon.target.x86.asm.Sse;
import dev.tenon.target.x86.asm.Unary;
import dev.tenon.target.x86.emit.Emitter;

/**
 * Scalar floating point, and conversions to and from it.
 *
 * <p>A scalar instruction takes the upper lanes of its result from its first source, and so waits
 * for it. Each rule makes that source either a real input or a register that was just zeroed.
 */
final class FloatRules {
  // The immediates of roundsd; bit 3 suppresses the precision exception.
  static final int ROUND_TO_EVEN = 8;
  static final int ROUND_DOWN = 9;
  static final int ROUND_UP = 10;

  private FloatRules() {}

  /** The instruction for the value's precision. */
  static Sse choose(Value value, Sse single, Sse wide) {
    return value.kind() == Kind.F32 ? single : wide;
  }

  static void binary(Draft draft, Instruction binary, Sse single, Sse wide) {
    Sse op = choose(binary, single, wide);
    boolean swap = IntegerRules.prefersSwapped(draft, binary);
    Slot left = draft.use(binary.operand(swap ? 1 : 0));
    Source right = draft.any(binary.operand(swap ? 0 : 1));
    draft.mayCommute(left, right);
    Slot result = result(draft, left);
    draft.writes(out -> out.asm().sse(op, result.register(), left.register(), right.resolve(out)));
  }

  /**
   * {@code fmin} and {@code fmax}. The processor's own are Java's unless the operands are equal or
   * unordered, which one flag tells. Then the first NaN is the result, or the bits are merged,
   * which orders the two zeros.
   */
  static void extreme(Draft draft, Instruction extreme, Sse single, Sse wide, Sse merge) {
    Sse op = choose(extreme, single, wide);
    Sse compare = choose(extreme, Sse.UCOMISS, Sse.UCOMISD);
    Slot target = draft.use(extreme.operand(0));
    Slot other = draft.use(extreme.operand(1));
    draft.defReusing(target);
    draft.writes(
        out -> {
          Assembler asm = out.asm();
          Register first = target.register();
          Register second = other.register();
          Label done = new Label();
          Runnable tie = () -> breakTie(out, compare, merge, first, second, done);
          asm.sse(compare, first, second);
          asm.jumpIf(Condition.EQUAL, out.assembly().outOfLine(tie));
          asm.sse(op, first, first, second);
          out.bind(done);
        });
  }

  private static void breakTie(
      Emitter out, Sse compare, Sse merge, Register first, Register second, Label done) {
    Assembler asm = out.asm();
    Label unordered = new Label();
    asm.jumpIf(Condition.PARITY, unordered);
    asm.sse(merge, first, first, second);
    asm.jump(done);
    out.bind(unordered);
    asm.sse(compare, first, first);
    asm.jumpIf(Condition.PARITY, done);
    asm.sse(Sse.MOVAPS, first, second);
    asm.jump(done);
  }

  /** {@code sqrt} and {@code fconvert}; the instruction is chosen by the operand's precision. */
  static void unary(Draft draft, Value value, Sse single, Sse wide) {
    Sse op = choose(value, single, wide);
    Slot input = draft.use(value);
    Slot result = result(draft, input);
    draft.writes(out -> out.asm().sse(op, result.register(), input.register(), input.register()));
  }

  static void round(Draft draft, Value value, int mode) {
    Sse op = choose(value, Sse.ROUNDSS, Sse.ROUNDSD);
    Slot input = draft.use(value);
    Slot result = result(draft, input);
    draft.writes(
        out -> out.asm().sse(op, result.register(), input.register(), input.register(), mode));
  }

  /** {@code fneg} flips the sign bit, and {@code fabs} keeps all the others. */
  static void sign(Draft draft, Instruction change) {
    long signBit = 1L << (change.kind().bits() - 1);
    boolean negate = change.op() == Op.FNEG;
    Slot input = draft.use(change.operand(0));
    Slot result = result(draft, input);
    draft.writes(
        out -> {
          Address mask = out.literal(negate ? signBit : signBit - 1, MachineType.VECTOR128.bytes());
          out.asm().sse(negate ? Sse.XORPS : Sse.ANDPS, result.register(), input.register(), mask);
        });
  }

  static void fusedMultiplyAdd(Draft draft, Instruction fma) {
    Sse op = choose(fma, Sse.FMADD231SS, Sse.FMADD231SD);
    Slot sum = draft.use(fma.operand(2));
    Slot left = draft.use(fma.operand(0));
    Source right = draft.any(fma.operand(1));
    draft.defReusing(sum);
    draft.writes(out -> out.asm().sse(op, sum.register(), left.register(), right.resolve(out)));
  }

  static void toFloat(Draft draft, Instruction convert) {
    Sse op =
        convert.operand(0).kind() == Kind.I32
            ? choose(convert, Sse.CVTSI2SS_DWORD, Sse.CVTSI2SD_DWORD)
            : choose(convert, Sse.CVTSI2SS_QWORD, Sse.CVTSI2SD_QWORD);
    Source input = draft.any(convert.operand(0));
    Slot result = draft.def();
    draft.writes(
        out -> {
          Register register = result.register();
          out.asm().sse(Sse.XORPS, register, register, register);
          out.asm().sse(op, register, register, input.resolve(out));
        });
  }

  /** The processor answers MIN_VALUE for NaN and on overflow; that answer gets a second look. */
  static void toInteger(Draft draft, Instruction convert) {
    Value value = convert.operand(0);
    Size size = Draft.sizeOf(convert);
    Sse op =
        size == Size.DWORD
            ? choose(value, Sse.CVTTSS2SI_DWORD, Sse.CVTTSD2SI_DWORD)
            : choose(value, Sse.CVTTSS2SI_QWORD, Sse.CVTTSD2SI_QWORD);
    Sse compare = choose(value, Sse.UCOMISS, Sse.UCOMISD);
    Slot input = draft.use(value);
    Slot result = draft.def();
    draft.writes(
        out -> {
          Assembler asm = out.asm();
          Label done = new Label();
          Runnable saturate =
              () -> saturate(out, compare, input.register(), size, result.register(), done);
          asm.sse(op, result.register(), input.register());
          asm.alu(Alu.CMP, size, result.register(), 1); // Overflows for MIN_VALUE alone.
          asm.jumpIf(Condition.OVERFLOW, out.assembly().outOfLine(saturate));
          out.bind(done);
        });
  }

  private static void saturate(
      Emitter out, Sse compare, Register input, Size size, Register result, Label done) {
    Assembler asm = out.asm();
    Label notANumber = new Label();
    asm.sse(Sse.XORPS, VECTOR_SCRATCH, VECTOR_SCRATCH, VECTOR_SCRATCH);
    asm.sse(compare, input, VECTOR_SCRATCH);
    asm.jumpIf(Condition.PARITY, notANumber);
    asm.jumpIf(Condition.BELOW, done);
    asm.unary(Unary.NOT, size, result);
    asm.jump(done);
    out.bind(notANumber);
    asm.alu(Alu.XOR, Size.DWORD, result, result);
    asm.jump(done);
  }

  static void bitcast(Draft draft, Instruction cast) {
    boolean narrow = Draft.sizeOf(cast) == Size.DWORD;
    if (cast.kind().isFloat()) {
      Sse op = narrow ? Sse.MOVD_TO_VECTOR : Sse.MOVQ_TO_VECTOR;
      Source input = draft.any(cast.operand(0));
      Slot result = draft.def();
      draft.writes(out -> out.asm().sse(op, result.register(), input.resolve(out)));
    } else {
      Sse op = narrow ? Sse.MOVD_FROM_VECTOR : Sse.MOVQ_FROM_VECTOR;
      Slot input = draft.use(cast.operand(0));
      Slot result = draft.def();
      draft.writes(out -> out.asm().sseStore(op, result.register(), input.register()));
    }
  }

  /** The result of an instruction that, without AVX, overwrites its first source. */
  private static Slot result(Draft draft, Slot first) {
    if (draft.features().avx()) {
      return draft.def();
    }
    draft.defReusing(first);
    return first;
  }
}
