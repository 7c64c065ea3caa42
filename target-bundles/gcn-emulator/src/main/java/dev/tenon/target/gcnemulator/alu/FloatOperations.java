package dev.tenon.target.gcnemulator.alu;

import static dev.tenon.target.gcnemulator.alu.Precision.DOUBLE;
import static dev.tenon.target.gcnemulator.alu.Precision.HALF;
import static dev.tenon.target.gcnemulator.alu.Precision.SINGLE;
import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.ValueType;
import dev.tenon.target.gcnisa.op.Vop1;
import dev.tenon.target.gcnisa.op.Vop2;
import dev.tenon.target.gcnisa.op.Vop3;
import dev.tenon.target.gcnisa.op.Vop3p;
import java.util.function.DoubleUnaryOperator;

/** The vector ALU's operations on floats. */
final class FloatOperations {
  /** The bits of a double that the hardware's reciprocals and roots do not promise. */
  private static final long BEYOND_SINGLE = 0x0FFF_FFFE;

  /** An {@link Operation} whose values are all floats. */
  @FunctionalInterface
  interface OnDoubles {
    double apply(double a, double b, double c);
  }

  private final Table table;

  private FloatOperations(Table table) {
    this.table = table;
  }

  static void addTo(Table table) {
    FloatOperations operations = new FloatOperations(table);
    operations.arithmetic();
    operations.orders();
    operations.roundings();
    operations.conversions();
    operations.approximations();
    operations.division(SINGLE, Vop3.V_DIV_SCALE_F32, Vop3.V_DIV_FIXUP_F32);
    operations.division(DOUBLE, Vop3.V_DIV_SCALE_F64, Vop3.V_DIV_FIXUP_F64);
  }

  static Operation onDoubles(OnDoubles operation) {
    return (a, b, c) ->
        doubleToRawLongBits(
            operation.apply(longBitsToDouble(a), longBitsToDouble(b), longBitsToDouble(c)));
  }

  static double fma(Precision precision, double a, double b, double c) {
    return precision == SINGLE ? Math.fma((float) a, (float) b, (float) c) : Math.fma(a, b, c);
  }

  private void arithmetic() {
    add(
        (a, b, _) -> a + b,
        Vop2.V_ADD_F16,
        Vop2.V_ADD_F32,
        Vop3.V_ADD_F64,
        Vop3p.V_PK_ADD_F16,
        Vop3p.V_PK_ADD_F32);
    add((a, b, _) -> a - b, Vop2.V_SUB_F16, Vop2.V_SUB_F32);
    add((a, b, _) -> b - a, Vop2.V_SUBREV_F16, Vop2.V_SUBREV_F32);
    add(
        (a, b, _) -> a * b,
        Vop2.V_MUL_F16,
        Vop2.V_MUL_F32,
        Vop3.V_MUL_F64,
        Vop3p.V_PK_MUL_F16,
        Vop3p.V_PK_MUL_F32);
    add(
        Math::fma,
        Vop3.V_FMA_F64,
        Vop2.V_FMAC_F64,
        Vop3.V_DIV_FMAS_F64,
        Vop3.V_FMA_F16,
        Vop3.V_FMA_LEGACY_F16,
        Vop3p.V_PK_FMA_F16);
    OnDoubles fused = (a, b, c) -> fma(SINGLE, a, b, c);
    add(
        fused,
        Vop3.V_FMA_F32,
        Vop2.V_FMAC_F32,
        Vop2.V_FMAMK_F32,
        Vop2.V_FMAAK_F32,
        Vop3p.V_PK_FMA_F32,
        Vop3.V_DIV_FMAS_F32);
    add(fused, Vop3p.V_FMA_MIX_F32, Vop3p.V_FMA_MIXLO_F16, Vop3p.V_FMA_MIXHI_F16);
    add(unfused(SINGLE), Vop3.V_MAD_F32, Vop2.V_MAC_F32, Vop2.V_MADMK_F32, Vop2.V_MADAK_F32);
    add(unfused(SINGLE), Vop3p.V_MAD_MIX_F32, Vop3p.V_MAD_MIXLO_F16, Vop3p.V_MAD_MIXHI_F16);
    add(
        unfused(HALF),
        Vop3.V_MAD_F16,
        Vop3.V_MAD_LEGACY_F16,
        Vop2.V_MAC_F16,
        Vop2.V_MADMK_F16,
        Vop2.V_MADAK_F16);
    table.value((a, b, _) -> scaled(a, (int) b), Vop3.V_LDEXP_F32, Vop3.V_LDEXP_F64);
    table.value((a, b, _) -> scaled(a, (short) b), Vop2.V_LDEXP_F16);
    table.value(
        (a, _, _) -> exponent(longBitsToDouble(a)),
        Vop1.V_FREXP_EXP_I16_F16,
        Vop1.V_FREXP_EXP_I32_F32,
        Vop1.V_FREXP_EXP_I32_F64);
    unary(
        a -> Math.scalb(a, -exponent(a)),
        Vop1.V_FREXP_MANT_F16,
        Vop1.V_FREXP_MANT_F32,
        Vop1.V_FREXP_MANT_F64);
    add(new Division(HALF)::fixUp, Vop3.V_DIV_FIXUP_F16, Vop3.V_DIV_FIXUP_LEGACY_F16);
  }

  private void orders() {
    add((a, b, _) -> min(a, b), Vop2.V_MIN_F16, Vop2.V_MIN_F32, Vop3.V_MIN_F64, Vop3p.V_PK_MIN_F16);
    add((a, b, _) -> max(a, b), Vop2.V_MAX_F16, Vop2.V_MAX_F32, Vop3.V_MAX_F64, Vop3p.V_PK_MAX_F16);
    add((a, b, c) -> min(min(a, b), c), Vop3.V_MIN3_F16, Vop3.V_MIN3_F32);
    add((a, b, c) -> max(max(a, b), c), Vop3.V_MAX3_F16, Vop3.V_MAX3_F32);
    add(FloatOperations::median, Vop3.V_MED3_F16, Vop3.V_MED3_F32);
  }

  private void roundings() {
    unary(Math::floor, Vop1.V_FLOOR_F16, Vop1.V_FLOOR_F32, Vop1.V_FLOOR_F64);
    unary(Math::ceil, Vop1.V_CEIL_F16, Vop1.V_CEIL_F32, Vop1.V_CEIL_F64);
    unary(Math::rint, Vop1.V_RNDNE_F16, Vop1.V_RNDNE_F32, Vop1.V_RNDNE_F64);
    unary(
        a -> a < 0 ? Math.ceil(a) : Math.floor(a),
        Vop1.V_TRUNC_F16,
        Vop1.V_TRUNC_F32,
        Vop1.V_TRUNC_F64);
    unary(a -> Math.min(a - Math.floor(a), HALF.almostOne()), Vop1.V_FRACT_F16);
    unary(a -> Math.min(a - Math.floor(a), SINGLE.almostOne()), Vop1.V_FRACT_F32);
    unary(a -> Math.min(a - Math.floor(a), DOUBLE.almostOne()), Vop1.V_FRACT_F64);
  }

  private void conversions() {
    unary(a -> a, Vop1.V_CVT_F16_F32, Vop1.V_CVT_F32_F16, Vop1.V_CVT_F32_F64, Vop1.V_CVT_F64_F32);
    Operation fromInteger = (a, _, _) -> doubleToRawLongBits((double) a);
    table.value(
        fromInteger,
        Vop1.V_CVT_F16_I16,
        Vop1.V_CVT_F16_U16,
        Vop1.V_CVT_F32_I32,
        Vop1.V_CVT_F32_U32,
        Vop1.V_CVT_F64_I32,
        Vop1.V_CVT_F64_U32);
    Opcode[] fromBytes = {
      Vop1.V_CVT_F32_UBYTE0, Vop1.V_CVT_F32_UBYTE1, Vop1.V_CVT_F32_UBYTE2, Vop1.V_CVT_F32_UBYTE3
    };
    for (int i = 0; i < fromBytes.length; i++) {
      int shift = i * Byte.SIZE;
      table.value((a, b, c) -> fromInteger.apply(a >> shift & 0xFF, b, c), fromBytes[i]);
    }
    toInteger(
        a -> a,
        Vop1.V_CVT_I16_F16,
        Vop1.V_CVT_U16_F16,
        Vop1.V_CVT_I32_F32,
        Vop1.V_CVT_U32_F32,
        Vop1.V_CVT_I32_F64,
        Vop1.V_CVT_U32_F64);
    toInteger(Math::floor, Vop1.V_CVT_FLR_I32_F32);
    toInteger(a -> Math.floor(a + 0.5), Vop1.V_CVT_RPI_I32_F32);
    table.value((a, b, _) -> truncatedHalf(a) | truncatedHalf(b) << 16, Vop3.V_CVT_PKRTZ_F16_F32);
  }

  /**
   * The hardware's last bits are not published. Those that Java code could take for exact are
   * spoilt within the documented error, so that code which does not refine them gives wrong
   * answers.
   */
  private void approximations() {
    unary(a -> 1 / a, Vop1.V_RCP_F16);
    unary(a -> 1 / Math.sqrt(a), Vop1.V_RSQ_F16);
    unary(Math::sqrt, Vop1.V_SQRT_F16);
    unary(FloatOperations::log2, Vop1.V_LOG_F16);
    unary(a -> StrictMath.pow(2, a), Vop1.V_EXP_F16);
    unary(a -> StrictMath.sin(radians(a)), Vop1.V_SIN_F16, Vop1.V_SIN_F32);
    unary(a -> StrictMath.cos(radians(a)), Vop1.V_COS_F16, Vop1.V_COS_F32);
    unary(withoutDenormals(a -> 1 / a), Vop1.V_RCP_F32, Vop1.V_RCP_IFLAG_F32);
    unary(withoutDenormals(a -> 1 / Math.sqrt(a)), Vop1.V_RSQ_F32);
    unary(withoutDenormals(a -> SINGLE.roundTowardsZero(Math.sqrt(a))), Vop1.V_SQRT_F32);
    unary(withoutDenormals(FloatOperations::log2), Vop1.V_LOG_F32);
    unary(withoutDenormals(a -> StrictMath.pow(2, a)), Vop1.V_EXP_F32);
    unary(a -> coarse(1 / a), Vop1.V_RCP_F64);
    unary(a -> coarse(1 / Math.sqrt(a)), Vop1.V_RSQ_F64);
    unary(a -> coarse(Math.sqrt(a)), Vop1.V_SQRT_F64);
  }

  private void division(Precision precision, Opcode scale, Opcode fixUp) {
    Division division = new Division(precision);
    add(division::scale, scale);
    table.flag(
        (_, b, c) -> division.scalesQuotient(longBitsToDouble(b), longBitsToDouble(c)), scale);
    add(division::fixUp, fixUp);
  }

  private void add(OnDoubles operation, Opcode... opcodes) {
    table.value(onDoubles(operation), opcodes);
  }

  private void unary(DoubleUnaryOperator operation, Opcode... opcodes) {
    add((a, _, _) -> operation.applyAsDouble(a), opcodes);
  }

  /** These saturate, and give 0 for NaN. */
  private void toInteger(DoubleUnaryOperator rounding, Opcode... opcodes) {
    for (Opcode opcode : opcodes) {
      ValueType type = opcode.results().getFirst().type();
      table.value(
          (a, _, _) -> Bits.saturate((long) rounding.applyAsDouble(longBitsToDouble(a)), type),
          opcode);
    }
  }

  /** Rounds twice, and knows no denormals in any mode. */
  private static OnDoubles unfused(Precision precision) {
    return (a, b, c) -> {
      double product = precision.flush(precision.round(precision.flush(a) * precision.flush(b)));
      return precision.flush(precision.round(product + precision.flush(c)));
    };
  }

  private static DoubleUnaryOperator withoutDenormals(DoubleUnaryOperator operation) {
    return a -> SINGLE.flush(SINGLE.round(operation.applyAsDouble(SINGLE.flush(a))));
  }

  /** The last bit stays: without it, Newton's steps stall on a divisor whose bits are all ones. */
  private static double coarse(double exact) {
    return longBitsToDouble(doubleToRawLongBits(exact) & ~BEYOND_SINGLE);
  }

  /** A quiet NaN loses to a number. A signalling one wins, and becomes quiet. */
  private static double min(double a, double b) {
    return Double.isNaN(a) || Double.isNaN(b) ? besideNan(a, b) : Math.min(a, b);
  }

  private static double max(double a, double b) {
    return Double.isNaN(a) || Double.isNaN(b) ? besideNan(a, b) : Math.max(a, b);
  }

  private static double besideNan(double a, double b) {
    if (Precision.isSignalling(a) || Precision.isSignalling(b)) {
      return DOUBLE.round(Precision.isSignalling(a) ? a : b);
    }
    return Double.isNaN(a) ? b : a;
  }

  private static double median(double a, double b, double c) {
    if (Double.isNaN(a) || Double.isNaN(b) || Double.isNaN(c)) {
      return min(min(a, b), c);
    }
    double greatest = max(max(a, b), c);
    return greatest == a ? max(b, c) : greatest == b ? max(a, c) : max(a, b);
  }

  private static long scaled(long bits, int exponent) {
    return doubleToRawLongBits(Math.scalb(longBitsToDouble(bits), exponent));
  }

  /** The power of two that leaves a mantissa from 0.5 up to 1. */
  private static int exponent(double value) {
    if (value == 0 || !Double.isFinite(value)) {
      return 0;
    }
    int boost = Math.abs(value) < Double.MIN_NORMAL ? Double.PRECISION : 0;
    return Math.getExponent(Math.scalb(value, boost)) + 1 - boost;
  }

  private static long truncatedHalf(long bits) {
    return HALF.narrow(HALF.roundTowardsZero(longBitsToDouble(bits)));
  }

  private static double log2(double value) {
    return StrictMath.log(value) / StrictMath.log(2);
  }

  private static double radians(double turns) {
    return Math.TAU * (turns % 1);
  }
}
