package dev.tenon.target.gcnisa.op;

/**
 * The constants that a source field can name by itself, and those that need a literal after the
 * instruction. Which bits a code stands for depends on the type of the slot.
 */
public final class Constants {
  /** The code that says: the next dword is the value. */
  public static final int LITERAL = 255;

  private static final int ZERO = 128;
  private static final int MAX = 64;
  private static final int MIN = -16;
  private static final int FIRST_FLOAT = 240;

  /** The last is 1/(2 pi), as the hardware has it. */
  private static final double[] FLOATS = {0.5, -0.5, 1, -1, 2, -2, 4, -4, 0x1.45f306dc9c882p-3};

  private Constants() {}

  /** How many bytes a constant has in a slot of this type. */
  public static int bytes(ValueType type) {
    return type == ValueType.PF32 ? 4 : type.bytes();
  }

  /** The code of an inline constant with these bits, or else {@link #LITERAL}. */
  public static int code(long bits, ValueType type) {
    long value = signExtend(bits, bytes(type));
    if (value >= MIN && value <= MAX) {
      return (int) (value >= 0 ? ZERO + value : ZERO + MAX - value);
    }
    if (type != ValueType.I16 && type != ValueType.U16) {
      for (int code = FIRST_FLOAT; code < FIRST_FLOAT + FLOATS.length; code++) {
        if (inlineBits(code, type) == value) {
          return code;
        }
      }
    }
    return LITERAL;
  }

  public static boolean isInline(long bits, ValueType type) {
    return code(bits, type) != LITERAL;
  }

  /** Whether a source field with this code names an inline constant. */
  public static boolean isInlineCode(int code) {
    return (code >= ZERO && code <= ZERO + MAX - MIN) || isFloatCode(code);
  }

  public static boolean isFloatCode(int code) {
    return code >= FIRST_FLOAT && code < FIRST_FLOAT + FLOATS.length;
  }

  /** The number that a float's code stands for. */
  public static double floatOf(int code) {
    return FLOATS[code - FIRST_FLOAT];
  }

  /** The bits of an inline constant, sign-extended from the type's size. */
  public static long inlineBits(int code, ValueType type) {
    if (!isFloatCode(code)) {
      return code <= ZERO + MAX ? code - ZERO : ZERO + MAX - code;
    }
    float single = (float) floatOf(code);
    return switch (type) {
      case F16 -> Float.floatToFloat16(single);
      case PF16 -> Short.toUnsignedInt(Float.floatToFloat16(single));
      case I64, U64, F64 -> Double.doubleToRawLongBits(floatOf(code));
      default -> signExtend(Float.floatToRawIntBits(single), bytes(type));
    };
  }

  /** The bits that a literal gives a slot: an f64 gets it as its high half. */
  public static long literalBits(int literal, ValueType type) {
    return switch (type) {
      case F64 -> (long) literal << 32;
      case U64 -> Integer.toUnsignedLong(literal);
      default -> signExtend(literal, bytes(type));
    };
  }

  /** The literal for these bits, which gives all of them only if they {@link #fitLiteral}. */
  public static int literal(long bits, ValueType type) {
    return (int) (type == ValueType.F64 ? bits >> 32 : type.bytes() == 2 ? bits & 0xFFFF : bits);
  }

  public static boolean fitLiteral(long bits, ValueType type) {
    return literalBits(literal(bits, type), type) == signExtend(bits, bytes(type));
  }

  /** The low bytes of some bits, as a signed number. */
  public static long signExtend(long bits, int bytes) {
    int shift = Math.max(0, Long.SIZE - bytes * Byte.SIZE);
    return bits << shift >> shift;
  }
}
