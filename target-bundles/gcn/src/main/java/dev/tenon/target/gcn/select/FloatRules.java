package dev.tenon.target.gcn.select;

import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.ValueType;
import dev.tenon.target.gcnisa.op.Vop1;
import dev.tenon.target.gcnisa.op.Vop2;
import dev.tenon.target.gcnisa.op.Vop3;
import dev.tenon.target.gcnisa.op.Vopc;
import java.util.function.UnaryOperator;

/** Arithmetic on floats and doubles. Negations and magnitudes become modifiers of their users. */
final class FloatRules {
  private final Emitter code;
  private final Values values;
  private final Words words;
  private final Tests tests;
  private final Floats floats;

  FloatRules(Emitter code, Values values, Words words, Tests tests) {
    this.code = code;
    this.values = values;
    this.words = words;
    this.tests = tests;
    this.floats = new Floats(code, words, tests);
  }

  Operand select(Instruction at) {
    boolean single = at.kind() == Kind.F32;
    Operand first = values.of(at.operand(0));
    return switch (at.op()) {
      case FADD -> modified(single ? Vop2.V_ADD_F32 : Vop3.V_ADD_F64, at, 0);
      case FSUB -> single ? modified(Vop2.V_SUB_F32, at, 0) : modified(Vop3.V_ADD_F64, at, 2);
      case FMUL -> modified(single ? Vop2.V_MUL_F32 : Vop3.V_MUL_F64, at, 0);
      case FMA -> modified(single ? Vop3.V_FMA_F32 : Vop3.V_FMA_F64, at, 0);
      case FLOOR -> modified(single ? Vop1.V_FLOOR_F32 : Vop1.V_FLOOR_F64, at, 0);
      case CEIL -> modified(single ? Vop1.V_CEIL_F32 : Vop1.V_CEIL_F64, at, 0);
      case RINT -> modified(single ? Vop1.V_RNDNE_F32 : Vop1.V_RNDNE_F64, at, 0);
      case FMIN -> extreme(single ? Vop2.V_MIN_F32 : Vop3.V_MIN_F64, at);
      case FMAX -> extreme(single ? Vop2.V_MAX_F32 : Vop3.V_MAX_F64, at);
      case FDIV -> floats.quotient(first, values.of(at.operand(1)));
      case SQRT -> root(at.operand(0));
      case FNEG -> onSign(first, word -> words.xor(word, Operand.constant(Integer.MIN_VALUE)));
      case FABS -> onSign(first, word -> words.and(word, Operand.constant(Integer.MAX_VALUE)));
      default -> throw Selector.noRule(at);
    };
  }

  Operand root(Value square) {
    return floats.root(values.of(square));
  }

  Operand exponent(Instruction at) {
    Operand value = values.of(at.operand(0));
    return code.op(
        value.dwords() == 1 ? Vop1.V_FREXP_EXP_I32_F32 : Vop1.V_FREXP_EXP_I32_F64, value);
  }

  Operand scale(Instruction at) {
    return modified(at.kind() == Kind.F32 ? Vop3.V_LDEXP_F32 : Vop3.V_LDEXP_F64, at, 0);
  }

  private Operand onSign(Operand value, UnaryOperator<Operand> change) {
    return value.dwords() == 1
        ? change.apply(value)
        : code.pair(code.low(value), change.apply(code.high(value)));
  }

  /** The hardware orders the zeros as Java does, but passes over a NaN. */
  private Operand extreme(Opcode opcode, Instruction at) {
    boolean single = at.kind() == Kind.F32;
    Operand ordered = modified(Vopc.of(Vopc.Test.O, single ? ValueType.F32 : ValueType.F64), at, 0);
    Operand notANumber = single ? Floats.constant(Float.NaN) : Floats.constant(Double.NaN);
    return tests.blend(ordered, modified(opcode, at, 0), notANumber);
  }

  /**
   * The opcode on the instruction's operands.
   *
   * @param flipped a bit for each that is to be negated besides
   */
  private Operand modified(Opcode opcode, Instruction at, int flipped) {
    int negated = flipped;
    int absolute = 0;
    Operand[] sources = new Operand[at.operandCount()];
    for (int i = 0; i < sources.length; i++) {
      negated ^= at.operand(i).is(Op.FNEG) ? 1 << i : 0;
      Value signed = Values.without(Op.FNEG, at.operand(i));
      absolute |= signed.is(Op.FABS) ? 1 << i : 0;
      sources[i] = values.of(Values.without(Op.FABS, signed));
    }
    return code.op(opcode, negated, absolute, sources);
  }
}
