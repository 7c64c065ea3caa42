package dev.tenon.itests.gcn;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded arguments. */
final class Data {
  private static final long[] EDGES = {
    0,
    1,
    -1,
    2,
    127,
    128,
    255,
    0x7FFF,
    0x8000,
    0xFFFF,
    0xFF_FFFF,
    0x100_0001,
    Integer.MAX_VALUE,
    Integer.MIN_VALUE,
    0xFFFF_FFFFL,
    1L << 32,
    (1L << 53) + 1,
    Long.MAX_VALUE,
    Long.MIN_VALUE
  };
  private static final double[] FLOAT_EDGES = {
    0,
    0.5,
    1,
    1.5,
    2.5,
    0x1p31,
    0x1p32,
    0x1p63,
    0x1.fffffep0,
    0x1.fffffffffffffp0,
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Float.MIN_VALUE,
    Float.MIN_NORMAL,
    Float.MAX_VALUE,
    Double.MIN_VALUE,
    Double.MIN_NORMAL,
    Double.MAX_VALUE
  };

  private final Random random;

  Data(long seed) {
    random = new Random(seed);
  }

  /** Wild values for a kernel's parameters after the index. */
  List<Object> arguments(Method kernel, int length) {
    return Stream.of(kernel.getParameterTypes()).skip(1).map(type -> wild(type, length)).toList();
  }

  /** A value or an array, with boundary values, any bits and tame values mixed. */
  Object wild(Class<?> type, int length) {
    return type.isArray() ? array(type, length, () -> value(type.componentType())) : value(type);
  }

  /** Whole numbers from {@code least} and below {@code bound}, or any floats between them. */
  Object between(Class<?> type, int length, int least, int bound) {
    Class<?> element = type.componentType();
    return array(
        type,
        length,
        () -> cast(element, random.nextLong(least, bound), random.nextDouble(least, bound)));
  }

  private Object value(Class<?> type) {
    int sign = random.nextBoolean() ? 1 : -1;
    return switch (random.nextInt(5)) {
      case 0 ->
          cast(
              type,
              sign * EDGES[random.nextInt(EDGES.length)],
              sign * FLOAT_EDGES[random.nextInt(FLOAT_EDGES.length)]);
      case 1 -> anyBits(type, random.nextLong());
      case 2 ->
          cast(
              type,
              random.nextLong() >> random.nextInt(64),
              Math.scalb(random.nextGaussian(), random.nextInt(-70, 70)));
      default -> cast(type, random.nextInt(-100, 100), random.nextGaussian(0, 100));
    };
  }

  private static Object anyBits(Class<?> type, long bits) {
    return cast(
        type,
        bits,
        type == float.class ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits));
  }

  private static Object cast(Class<?> type, long whole, double real) {
    return switch (type.getName()) {
      case "boolean" -> (whole & 1) != 0;
      case "byte" -> (byte) whole;
      case "short" -> (short) whole;
      case "char" -> (char) whole;
      case "int" -> (int) whole;
      case "long" -> whole;
      case "float" -> (float) real;
      default -> real;
    };
  }

  private static Object array(Class<?> type, int length, Supplier<Object> element) {
    Object array = Array.newInstance(type.componentType(), length);
    for (int i = 0; i < length; i++) {
      Array.set(array, i, element.get());
    }
    return array;
  }
}
