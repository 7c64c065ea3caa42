package dev.tenon.target.aarch64.asm;

/** Checks that operands fit their fields. */
final class Fields {
  private Fields() {}

  static void require(boolean fits, String what, Object operand) {
    if (!fits) {
      throw refusal(what, operand);
    }
  }

  static IllegalArgumentException refusal(String what, Object operand) {
    return new IllegalArgumentException("the instruction cannot take the " + what + " " + operand);
  }

  static boolean fitsSigned(long value, int bits) {
    return value >> (bits - 1) == value >> (Long.SIZE - 1);
  }

  static int signed(long value, int bits) {
    if (!fitsSigned(value, bits)) {
      throw refusal("number", value);
    }
    return (int) value & ((1 << bits) - 1);
  }

  /** The value, which must be at least zero and below the limit. */
  static int below(int value, int limit) {
    if (value < 0 || value >= limit) {
      throw refusal("number", value);
    }
    return value;
  }
}
