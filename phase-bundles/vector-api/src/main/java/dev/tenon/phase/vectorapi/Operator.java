package dev.tenon.phase.vectorapi;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanewise;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The constants of {@code VectorOperators} that are recognised, by their own names. Most that call
 * the math library are not, and conversions are read from their fields.
 */
enum Operator {
  NOT(Slot.UNARY),
  ZOMO(Slot.UNARY),
  ABS(Slot.UNARY, Lanewise.ABS),
  NEG(Slot.UNARY, Lanewise.NEG),
  SQRT(Slot.UNARY, Lanewise.SQRT),
  EXP(Slot.UNARY),
  LOG(Slot.UNARY),
  BIT_COUNT(Slot.UNARY, Lanewise.BIT_COUNT),
  TRAILING_ZEROS_COUNT(Slot.UNARY, Lanewise.TRAILING_ZEROS),
  LEADING_ZEROS_COUNT(Slot.UNARY, Lanewise.LEADING_ZEROS),
  REVERSE(Slot.UNARY, Lanewise.REVERSE_BITS),
  REVERSE_BYTES(Slot.UNARY, Lanewise.REVERSE_BYTES),

  ADD(Slot.ASSOCIATIVE, Lanewise.ADD),
  MUL(Slot.ASSOCIATIVE, Lanewise.MUL),
  MIN(Slot.ASSOCIATIVE, Lanewise.MIN),
  MAX(Slot.ASSOCIATIVE, Lanewise.MAX),
  UMIN(Slot.ASSOCIATIVE, Lanewise.UMIN),
  UMAX(Slot.ASSOCIATIVE, Lanewise.UMAX),
  AND(Slot.ASSOCIATIVE, Lanewise.AND),
  OR(Slot.ASSOCIATIVE, Lanewise.OR),
  XOR(Slot.ASSOCIATIVE, Lanewise.XOR),
  FIRST_NONZERO(Slot.ASSOCIATIVE),

  SUB(Slot.BINARY, Lanewise.SUB),
  DIV(Slot.BINARY, Lanewise.DIV),
  AND_NOT(Slot.BINARY, Lanewise.AND_NOT),
  SADD(Slot.BINARY, Lanewise.SATURATING_ADD),
  SSUB(Slot.BINARY, Lanewise.SATURATING_SUB),
  SUADD(Slot.BINARY, Lanewise.SATURATING_UADD),
  SUSUB(Slot.BINARY, Lanewise.SATURATING_USUB),
  LSHL(Slot.BINARY, Lanewise.SHL),
  ASHR(Slot.BINARY, Lanewise.SHR),
  LSHR(Slot.BINARY, Lanewise.USHR),
  ROL(Slot.BINARY, Lanewise.ROTATE_LEFT),
  /** By the negated count. */
  ROR(Slot.BINARY, Lanewise.ROTATE_LEFT),
  COMPRESS_BITS(Slot.BINARY, Lanewise.COMPRESS_BITS),
  EXPAND_BITS(Slot.BINARY, Lanewise.EXPAND_BITS),

  BITWISE_BLEND(Slot.TERNARY),
  FMA(Slot.TERNARY, Lanewise.FMA),

  IS_DEFAULT(Slot.TEST, Condition.EQ),
  IS_NEGATIVE(Slot.TEST, Condition.LT),
  /** This and the next two compare the bits of the magnitude with those of infinity. */
  IS_FINITE(Slot.TEST, Condition.LT),
  IS_NAN(Slot.TEST, Condition.GT),
  IS_INFINITE(Slot.TEST, Condition.EQ),

  EQ(Slot.COMPARISON, Condition.EQ),
  NE(Slot.COMPARISON, Condition.NE),
  LT(Slot.COMPARISON, Condition.LT),
  LE(Slot.COMPARISON, Condition.LE),
  GT(Slot.COMPARISON, Condition.GT),
  GE(Slot.COMPARISON, Condition.GE),
  ULT(Slot.COMPARISON, Condition.ULT),
  ULE(Slot.COMPARISON, Condition.ULE),
  UGT(Slot.COMPARISON, Condition.UGT),
  UGE(Slot.COMPARISON, Condition.UGE);

  private static final Map<String, Operator> BY_NAME = new HashMap<>();

  static {
    for (Operator operator : values()) {
      BY_NAME.put(operator.name(), operator);
    }
  }

  private final Slot sort;
  private final @Nullable Lanewise lanewise;
  private final @Nullable Condition condition;

  /** One that is built from others. */
  Operator(Slot sort) {
    this(sort, null, null);
  }

  Operator(Slot sort, Lanewise lanewise) {
    this(sort, lanewise, null);
  }

  Operator(Slot sort, Condition condition) {
    this(sort, null, condition);
  }

  Operator(Slot sort, @Nullable Lanewise lanewise, @Nullable Condition condition) {
    this.sort = sort;
    this.lanewise = lanewise;
    this.condition = condition;
  }

  static @Nullable Operator named(String name) {
    return BY_NAME.get(name);
  }

  Lanewise lanewise() {
    return Objects.requireNonNull(lanewise);
  }

  Condition condition() {
    return Objects.requireNonNull(condition);
  }

  boolean shifts() {
    return lanewise != null && lanewise.shifts();
  }

  /** Whether it may be passed as such a parameter. Verification does not enforce interfaces. */
  boolean fits(Slot slot) {
    return slot == sort || (slot == Slot.BINARY && sort == Slot.ASSOCIATIVE);
  }

  /** Whether the API defines it on the lanes of this vector. */
  boolean appliesTo(Kind vector) {
    return switch (this) {
      case NOT, BITWISE_BLEND, ULT, ULE, UGT, UGE -> vector.hasIntegerLanes();
      case IS_FINITE, IS_NAN, IS_INFINITE, EXP, LOG -> vector.hasFloatLanes();
      case COMPRESS_BITS, EXPAND_BITS ->
          vector.hasIntegerLanes() && vector.laneBits() >= Integer.SIZE;
      default -> lanewise == null || lanewise.appliesTo(vector);
    };
  }
}
