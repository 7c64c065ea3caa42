package dev.tenon.ir;

/**
 * What {@link Op#LANEWISE}, {@link Op#SHIFT_LANES} and {@link Op#REDUCE} do to lanes. Each works at
 * the lane's own width: a byte has eight bits to shift, rotate and count. A leading U means
 * unsigned.
 *
 * <p>More may be added.
 */
public enum Lanewise {
  NEG(1, Domain.ALL),
  /** The least integer stays as it is. */
  ABS(1, Domain.ALL),
  SQRT(1, Domain.FLOATS),
  FLOOR(1, Domain.FLOATS),
  CEIL(1, Domain.FLOATS),
  RINT(1, Domain.FLOATS),
  BIT_COUNT(1, Domain.INTEGERS),
  /** The lane's width, for zero. */
  LEADING_ZEROS(1, Domain.INTEGERS),
  TRAILING_ZEROS(1, Domain.INTEGERS),
  REVERSE_BITS(1, Domain.INTEGERS),
  REVERSE_BYTES(1, Domain.INTEGERS),

  ADD(2, Domain.ALL),
  SUB(2, Domain.ALL),
  MUL(2, Domain.ALL),
  /** The upper half of the whole product, with signs. */
  MUL_HIGH(2, Domain.INTEGERS),
  /** No lane of an integer divisor is zero. The least integer divided by -1 stays as it is. */
  DIV(2, Domain.ALL),
  /** On floats as {@code Math.min}: NaN wins, and -0.0 is below 0.0. */
  MIN(2, Domain.ALL),
  MAX(2, Domain.ALL),
  UMIN(2, Domain.INTEGERS),
  UMAX(2, Domain.INTEGERS),
  /** Half the exact sum, rounded up. */
  UAVERAGE(2, Domain.INTEGERS),
  /** The exact result, or the nearest one that fits. */
  SATURATING_ADD(2, Domain.INTEGERS),
  SATURATING_SUB(2, Domain.INTEGERS),
  SATURATING_UADD(2, Domain.INTEGERS),
  SATURATING_USUB(2, Domain.INTEGERS),
  AND(2, Domain.INTEGERS),
  OR(2, Domain.INTEGERS),
  XOR(2, Domain.INTEGERS),
  /** {@code a & ~b}. */
  AND_NOT(2, Domain.INTEGERS),
  /** Counts are taken modulo the lane's width. */
  SHL(2, Domain.INTEGERS),
  SHR(2, Domain.INTEGERS),
  USHR(2, Domain.INTEGERS),
  ROTATE_LEFT(2, Domain.INTEGERS),
  /** As {@code Long.compress}, on the lanes without their signs. */
  COMPRESS_BITS(2, Domain.INTEGERS),
  EXPAND_BITS(2, Domain.INTEGERS),
  /** The product of the lanes' lower halves, without signs. Only {@code reshaping} makes it. */
  UMUL_HALVES(2, Domain.INTEGERS),
  /** {@code a < b ? a : b}. Only {@code reshaping} makes it. */
  LESSER(2, Domain.FLOATS),
  /** {@code a > b ? a : b}. Only {@code reshaping} makes it. */
  GREATER(2, Domain.FLOATS),

  /** {@code a * b + c}, rounded once. */
  FMA(3, Domain.FLOATS);

  private enum Domain {
    ALL,
    INTEGERS,
    FLOATS
  }

  private final int operandCount;
  private final Domain domain;

  Lanewise(int operandCount, Domain domain) {
    this.operandCount = operandCount;
    this.domain = domain;
  }

  /** How many operands it takes. */
  public int operandCount() {
    return operandCount;
  }

  /** Whether it is defined on the lanes of this vector. */
  public boolean appliesTo(Kind vector) {
    return domain != (vector.hasFloatLanes() ? Domain.INTEGERS : Domain.FLOATS);
  }

  /** Whether it is a shift or a rotation, which {@link Op#SHIFT_LANES} takes. */
  public boolean shifts() {
    return this == SHL || this == SHR || this == USHR || this == ROTATE_LEFT;
  }

  /** Whether {@link Op#REDUCE} takes it. */
  public boolean reduces() {
    return switch (this) {
      case ADD, MUL, MIN, MAX, UMIN, UMAX, SATURATING_UADD, AND, OR, XOR -> true;
      default -> false;
    };
  }

  /** Whether its two operands can be exchanged. */
  public boolean isCommutative() {
    return reduces()
        || this == SATURATING_ADD
        || this == UMUL_HALVES
        || this == MUL_HIGH
        || this == UAVERAGE;
  }
}
