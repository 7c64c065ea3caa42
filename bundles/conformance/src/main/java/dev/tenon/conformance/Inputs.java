package dev.tenon.conformance;

import dev.tenon.interpreter.Datum;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Type;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** Seeded values, most of them at the edges of arithmetic and of immediates. */
final class Inputs {
  private static final long[] INTEGERS = {
    0,
    1,
    -1,
    2,
    -3,
    31,
    32,
    63,
    127,
    -129,
    255,
    2047,
    2048,
    -2048,
    -2049,
    4095,
    4096,
    0xFFFF,
    0x7FFF_F800,
    Integer.MAX_VALUE,
    Integer.MIN_VALUE,
    0xFFFF_FFFFL,
    1L << 32,
    Long.MAX_VALUE,
    Long.MIN_VALUE
  };

  private static final double[] FLOATS = {
    0,
    0.5,
    1,
    1.5,
    2.5,
    0.1,
    0x1p23,
    0x1p31,
    0x1p52,
    0x1p63,
    Float.MIN_VALUE,
    Float.MAX_VALUE,
    Double.MIN_VALUE,
    Double.MAX_VALUE,
    Double.POSITIVE_INFINITY,
    Double.NaN
  };

  private final SplittableRandom random;

  Inputs(long seed) {
    random = new SplittableRandom(seed);
  }

  /** The values that every op must meet in all combinations. */
  static long[] corners(Kind kind) {
    return switch (kind) {
      case I32 -> new long[] {0, 1, -1, Integer.MIN_VALUE, Integer.MAX_VALUE};
      case I64 -> new long[] {0, 1, -1, Long.MIN_VALUE, Long.MAX_VALUE};
      default ->
          Arrays.stream(new double[] {0.0, -0.0, -1.5, Double.NaN, Double.POSITIVE_INFINITY})
              .mapToLong(value -> bitsOf(kind, value))
              .toArray();
    };
  }

  /** A number or a vector of the type. */
  Datum of(Type type) {
    Kind kind = type.kind();
    if (kind.isVector()) {
      long[] lanes = new long[kind.lanes()];
      Arrays.setAll(lanes, _ -> bits(kind.scalar()));
      return Datum.of(Lanes.of(kind, lanes));
    }
    long bits = Datum.of(kind, bits(kind)).bits();
    if (kind.isInteger() && (bits < type.min() || bits > type.max())) {
      bits = random.nextBoolean() || type.min() == type.max() ? type.max() : within(type);
    }
    return Datum.of(kind, bits);
  }

  long bits(Kind kind) {
    boolean edge = random.nextInt(4) != 0;
    if (kind.isInteger()) {
      return edge
          ? INTEGERS[random.nextInt(INTEGERS.length)]
          : random.nextLong() >> random.nextInt(Long.SIZE);
    }
    double size = edge ? FLOATS[random.nextInt(FLOATS.length)] : random.nextDouble(1000);
    return bitsOf(kind, random.nextBoolean() ? size : -size);
  }

  /** Each edge, and so many other integers of all sizes. */
  LongStream integers(int others) {
    return LongStream.concat(
        LongStream.of(INTEGERS), random.longs(others).map(bits -> bits << (bits >> 8) >> bits));
  }

  long[] words(int count) {
    return random.longs(count).toArray();
  }

  private long within(Type type) {
    return random.nextLong(type.min(), type.max());
  }

  private static long bitsOf(Kind kind, double value) {
    return kind == Kind.F32 ? Float.floatToIntBits((float) value) : Double.doubleToLongBits(value);
  }
}
