package dev.tenon.target.gcnemulator.alu;

import dev.tenon.target.gcnisa.op.ValueType;

/** Integer arithmetic that the scalar and the vector unit have in common. */
public final class Bits {
  private Bits() {}

  /** The low bytes of some bits, with a sign if the type has one. */
  public static long extend(long bits, ValueType type) {
    int width = Math.min(type.bytes() * Byte.SIZE, Long.SIZE);
    return isSigned(type) ? signed(bits, width) : unsigned(bits, width);
  }

  /** The nearest value that an integer type of at most 32 bits can hold. */
  public static long saturate(long value, ValueType type) {
    int width = type.bytes() * Byte.SIZE;
    return isSigned(type)
        ? Math.clamp(value, -(1L << (width - 1)), ones(width - 1))
        : Math.clamp(value, 0, ones(width));
  }

  public static boolean isSigned(ValueType type) {
    return switch (type) {
      case I8, I16, I32, I64 -> true;
      default -> false;
    };
  }

  public static long signed(long bits, int width) {
    return width == 0 ? 0 : bits << -width >> -width;
  }

  public static long unsigned(long bits, int width) {
    return bits & ones(width);
  }

  /** So many ones, from 0 to 64. */
  public static long ones(long count) {
    return count >= Long.SIZE ? -1 : (1L << count) - 1;
  }

  /** Puts a value in the place of some bits. */
  public static long insert(long into, int offset, int width, long value) {
    return (into & ~(ones(width) << offset)) | (unsigned(value, width) << offset);
  }

  static long flag(boolean condition) {
    return condition ? 1 : 0;
  }

  /** The position of the lowest one, or -1. */
  static long lowestOne(long bits) {
    return bits == 0 ? -1 : Long.numberOfTrailingZeros(bits);
  }

  /** How many zeros precede the highest one, or -1. */
  static long leadingZeros(long bits, int width) {
    return bits == 0 ? -1 : Long.numberOfLeadingZeros(bits) - (Long.SIZE - width);
  }

  /** How many bits equal the sign before one differs, or -1. */
  static long leadingSigns(long value, int width) {
    return leadingZeros(value < 0 ? ~value : value, width);
  }

  static long median(long a, long b, long c) {
    return Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
  }
}
