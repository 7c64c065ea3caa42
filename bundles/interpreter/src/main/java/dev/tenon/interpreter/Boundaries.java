package dev.tenon.interpreter;

import dev.tenon.ir.Kind;
import dev.tenon.ir.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The numbers at which arithmetic tends to go wrong. */
final class Boundaries {
  /** How many of the first values are small ones, which get loops and array accesses going. */
  static final int PLAIN = 7;

  private static final int VECTORS = 64;

  private static final long[] SMALL = {0, 1, 2, 3, 4, -1, 5, -2};
  private static final int[] POWERS = {3, 5, 6, 7, 8, 15, 16, 24, 30, 31, 32, 53, 62};

  /** Patterns with no symmetry, and numbers that round differently in one step and in two. */
  private static final long[] ODD = {
    0x1234_5678, 0x0123_4567_89ab_cdefL, -0x7654_3211, (1L << 60) + (1L << 36) + 1
  };

  private static final double[] FLOATS = {
    0,
    1,
    0.5,
    Double.NaN,
    Double.POSITIVE_INFINITY,
    0.1,
    0.49999999999999994,
    0.7,
    1.5,
    2.5,
    3,
    0x1p23 - 0.5,
    0x1p23 + 1,
    0x1p31 - 1,
    0x1p31,
    0x1p52 - 0.5,
    0x1p52 + 1,
    0x1p63,
    Float.MIN_VALUE,
    Float.MIN_NORMAL,
    Float.MAX_VALUE,
    Double.MIN_VALUE,
    Double.MIN_NORMAL,
    Double.MAX_VALUE
  };

  private Boundaries() {}

  /** Numbers of the type's kind, some of them twice or outside its range. */
  static Stream<Datum> of(Type type, Set<Datum> constants) {
    Kind kind = type.kind();
    if (kind.isVector()) {
      return vectors(kind, constants);
    }
    if (kind.isFloat()) {
      DoubleStream mentioned =
          constants.stream().filter(each -> each.kind().isFloat()).mapToDouble(Datum::asDouble);
      return DoubleStream.concat(Arrays.stream(FLOATS), mentioned)
          .flatMap(value -> DoubleStream.of(value, -value))
          .mapToObj(value -> kind == Kind.F32 ? Datum.of((float) value) : Datum.of(value));
    }
    LongStream mentioned =
        constants.stream().filter(each -> each.kind().isInteger()).mapToLong(Datum::bits);
    LongStream centres =
        Stream.of(
                LongStream.of(type.min(), type.max(), type.min() / 2 + type.max() / 2),
                Arrays.stream(POWERS).mapToLong(power -> 1L << power),
                LongStream.of(Byte.MIN_VALUE, Short.MIN_VALUE, Integer.MIN_VALUE),
                mentioned.flatMap(constant -> around(type, constant)))
            .flatMapToLong(part -> part);
    return Stream.of(
            Arrays.stream(SMALL),
            centres.flatMap(centre -> LongStream.of(centre - 1, centre, centre + 1)),
            Arrays.stream(ODD))
        .flatMapToLong(part -> part)
        .mapToObj(bits -> Datum.of(kind, bits));
  }

  /** Masks, small indexes and mixtures of boundary values, in turn. */
  private static Stream<Datum> vectors(Kind kind, Set<Datum> constants) {
    List<Datum> lanes = of(Type.of(kind.lane()), constants).distinct().toList();
    SplittableRandom dice = new SplittableRandom(kind.lanes());
    Stream.Builder<Datum> vectors = Stream.builder();
    for (int i = 0; i < VECTORS; i++) {
      if (kind.hasIntegerLanes() && i % 8 == 1) {
        vectors.add(Datum.vector(kind, _ -> Datum.of(dice.nextInt(-1, 1))));
      } else if (kind.hasIntegerLanes() && i % 8 == 3) {
        vectors.add(Datum.vector(kind, _ -> Datum.of(dice.nextInt(1, 1 + kind.lanes()))));
      } else {
        vectors.add(Datum.vector(kind, _ -> lanes.get(dice.nextInt(lanes.size()))));
      }
    }
    return vectors.add(Datum.of(kind, 0)).add(Datum.of(kind, -1)).build();
  }

  /** Where a comparison with a constant turns, a sum wraps, and a quotient is at its largest. */
  private static LongStream around(Type type, long constant) {
    if (constant == 0) {
      return LongStream.empty();
    }
    long unsignedMax = type.kind() == Kind.I64 ? -1 : 0xffff_ffffL;
    return LongStream.of(
        constant,
        -constant,
        Type.of(type.kind()).max() - constant,
        type.max() / constant * constant,
        type.min() / constant * constant,
        Long.divideUnsigned(unsignedMax, constant) * constant);
  }
}
