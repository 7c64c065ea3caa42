package dev.tenon.target.gcn.select;

import static dev.tenon.target.gcn.select.Emitter.ZERO;

import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.op.Vop2;

/** Arithmetic on ints and longs. */
final class IntegerRules {
  /** The width of the factors that the vector unit multiplies at full speed. */
  private static final int QUICK_BITS = 24;

  private final Emitter code;
  private final Values values;
  private final Words words;
  private final Longs longs;
  private final Quotients quotients;

  IntegerRules(Emitter code, Values values, Words words, Longs longs, Quotients quotients) {
    this.code = code;
    this.values = values;
    this.words = words;
    this.longs = longs;
    this.quotients = quotients;
  }

  /** For an op whose first operand is an int. */
  Operand ofInts(Instruction at) {
    Operand a = values.of(at.operand(0));
    Operand b = values.of(at.operand(at.operandCount() - 1));
    return switch (at.op()) {
      case ADD -> words.add(a, b);
      case SUB -> words.subtract(a, b);
      case MUL -> product(at.operand(0), at.operand(1));
      case MUL_HIGH, UMUL_HIGH -> words.multiplyHigh(at.op() == Op.MUL_HIGH, a, b);
      case UDIV -> quotients.ofInts(a, b, false);
      case UREM -> quotients.ofInts(a, b, true);
      case NEG -> words.subtract(ZERO, a);
      case ABS -> words.absolute(a);
      case MIN -> words.min(a, b);
      case MAX -> words.max(a, b);
      case AND -> words.and(a, b);
      case OR -> words.or(a, b);
      case XOR -> words.xor(a, b);
      case SHL, SHR, USHR -> words.shift(at.op(), a, b);
      case ROTATE_LEFT -> words.rotateLeft(a, b);
      case BIT_COUNT -> words.bitCount(a, ZERO);
      case LEADING_ZEROS, TRAILING_ZEROS ->
          orWidth(words.zeros(at.op() == Op.LEADING_ZEROS, a), at);
      case REVERSE_BYTES -> words.reverseBytes(a);
      case SEXT8 -> words.field(true, a, 0, Byte.SIZE);
      case SEXT16 -> words.field(true, a, 0, Short.SIZE);
      case SEXT, ZEXT -> longs.extend(at.op() == Op.SEXT, a);
      default -> throw Selector.noRule(at);
    };
  }

  /** For an op whose first operand is a long. */
  Operand ofLongs(Instruction at) {
    Value left = at.operand(0);
    Value right = at.operand(at.operandCount() - 1);
    Operand a = values.of(left);
    Operand b = values.of(right);
    return switch (at.op()) {
      case ADD ->
          isLoneProduct(left)
              ? longProduct((Instruction) left, b)
              : isLoneProduct(right) ? longProduct((Instruction) right, a) : longs.add(a, b);
      case SUB -> longs.subtract(a, b);
      case MUL -> longProduct(at, Longs.NOTHING);
      case UDIV -> quotients.ofLongs(a, b, false);
      case UREM -> quotients.ofLongs(a, b, true);
      case NEG -> longs.subtract(Longs.NOTHING, a);
      case AND -> longs.byHalves(words::and, a, b);
      case OR -> longs.byHalves(words::or, a, b);
      case XOR -> longs.byHalves(words::xor, a, b);
      case SHL, SHR, USHR -> longs.shift(at.op(), a, b);
      case ROTATE_LEFT -> longs.rotateLeft(a, b);
      case BIT_COUNT -> longs.bitCount(a);
      case LEADING_ZEROS, TRAILING_ZEROS ->
          orWidth(longs.zeros(at.op() == Op.LEADING_ZEROS, a), at);
      case REVERSE_BYTES -> longs.reverseBytes(a);
      case TRUNC -> code.low(a);
      default -> throw Selector.noRule(at);
    };
  }

  private Operand orWidth(Operand zeros, Instruction at) {
    return words.minUnsigned(zeros, Operand.constant(at.operand(0).kind().bits()));
  }

  private Operand product(Value left, Value right) {
    Operand a = values.of(left);
    Operand b = values.of(right);
    if (Emitter.anyVector(a, b)
        && Values.fits(left, QUICK_BITS + 1)
        && Values.fits(right, QUICK_BITS + 1)) {
      if (left.type().min() >= 0 && right.type().min() >= 0) {
        return code.op(Vop2.V_MUL_U32_U24, a, b);
      }
      if (Values.fits(left, QUICK_BITS) && Values.fits(right, QUICK_BITS)) {
        return code.op(Vop2.V_MUL_I32_I24, a, b);
      }
    }
    return words.multiply(a, b);
  }

  /** Whether a sum can take the product in, which then becomes dead code. */
  private boolean isLoneProduct(Value value) {
    return value.is(Op.MUL) && values.uses(value) == 1 && values.of(value).isVgpr();
  }

  private Operand longProduct(Instruction product, Operand addend) {
    Value left = product.operand(0);
    Value right = product.operand(1);
    Operand a = values.narrowed(left);
    Operand b = values.narrowed(right);
    if (isInt(left) && isInt(right)) {
      return longs.widening(true, code.low(a), code.low(b), addend);
    }
    if (isInt(left)
        && !Emitter.is(code.high(a), 0)
        && b.isConstant()
        && Values.isUnsignedInt(right)) {
      // Read with a sign, the constant is 2^32 too small. Division by a constant has this form.
      return longs.addHigh(longs.widening(true, code.low(a), code.low(b), addend), code.low(a));
    }
    return longs.multiply(a, b, addend);
  }

  private static boolean isInt(Value value) {
    return value.is(Op.SEXT) || Values.fits(value, Integer.SIZE);
  }
}
