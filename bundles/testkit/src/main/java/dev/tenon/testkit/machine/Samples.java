package dev.tenon.testkit.machine;

import dev.tenon.ir.Kind;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** Boundary values as raw bits, and the pieces of text that move them in and out of a function. */
public final class Samples {
  private Samples() {}

  /** An int or a float has its bits sign-extended. */
  public static long[] of(Kind kind) {
    LongStream integers =
        LongStream.of(
            0,
            1,
            -1,
            2,
            3,
            9,
            32,
            63,
            -128,
            255,
            65_535,
            0x7FFF_FFFF,
            -0x8000_0000L,
            0xFFFF_FFFFL,
            0x1234_5678_9ABC_DEF0L,
            Long.MAX_VALUE,
            Long.MIN_VALUE);
    DoubleStream floats =
        DoubleStream.of(
            0.0,
            -0.0,
            1,
            2.5,
            -1.5,
            0.1,
            0x1p31,
            -0x1p31,
            -0x1.1p31,
            0x1p63,
            -0x1p63,
            Double.MIN_VALUE,
            Double.POSITIVE_INFINITY,
            Double.NEGATIVE_INFINITY,
            Double.NaN);
    return switch (kind) {
      case I32 -> integers.map(value -> (int) value).distinct().toArray();
      case F32 -> floats.mapToLong(value -> bits((float) value)).toArray();
      case F64 -> floats.mapToLong(Samples::bits).toArray();
      default -> integers.toArray();
    };
  }

  public static long bits(float value) {
    return Float.floatToIntBits(value);
  }

  public static long bits(double value) {
    return Double.doubleToLongBits(value);
  }

  /** The number that a float or a double with these bits stands for. */
  public static double number(Kind kind, long bits) {
    return kind == Kind.F32 ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
  }

  public static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  public static String literal(Kind kind, long bits) {
    return (kind.isFloat() ? Double.toString(number(kind, bits)) : bits + "") + ":" + word(kind);
  }

  /** The instruction that loads a word of the function's data. */
  public static String load(Kind kind, int index) {
    String storage =
        switch (kind) {
          case I32 -> "int";
          case F32 -> "float";
          case F64 -> "double";
          default -> "long";
        };
    return "load.%s[offset %d] %%p, 0".formatted(storage, index * Long.BYTES);
  }

  /** Returns {@code %r}. An int comes back with whatever is in the upper half of its register. */
  public static String giveBack(Kind kind) {
    return switch (kind) {
      case I32 -> "%wide = zext %r\nreturn %wide\n";
      case F32 -> "%bits: i32 = bitcast %r\n%wide = zext %bits\nreturn %wide\n";
      case F64 -> "%wide: i64 = bitcast %r\nreturn %wide\n";
      default -> "return %r\n";
    };
  }

  /** What {@link #giveBack} makes of these bits, with all NaNs made one. */
  public static long givenBack(Kind kind, long bits) {
    return switch (kind) {
      case I32 -> bits & 0xFFFF_FFFFL;
      case F32 -> bits((float) number(kind, bits)) & 0xFFFF_FFFFL;
      case F64 -> bits(number(kind, bits));
      default -> bits;
    };
  }
}
