package vectors;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.nio.ByteOrder;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import jdk.incubator.vector.VectorShuffle;

/**
 * Draws the operands of one method. A tame value is one that a program may well use, boundary
 * values included. A wild one lies just or far outside of what the method allows, or is null.
 */
final class Samples {
  /** How many more elements than a vector an array has, and how many more bytes a segment. */
  private static final int SLACK = 5;

  private static final long[] SMALL = {0, 0, 1, -1, 2, -2, 3, 7, 8, 15, 16, 31, 32, 33, 63, 64};
  private static final double[] REALS = {
    0.0,
    -0.0,
    1,
    -1,
    0.5,
    -1.5,
    2.5,
    0.1,
    127,
    128,
    -129,
    255.5,
    32768,
    -32769,
    65536,
    0x1p24 + 1,
    0x1p31,
    0x1p31 - 0.5,
    -0x1p31,
    -0x1p31 - 1,
    0x1p32,
    0x1p63,
    -0x1p63,
    1e30,
    Float.MAX_VALUE,
    Float.MIN_VALUE,
    -Float.MIN_NORMAL,
    Double.MAX_VALUE,
    Double.MIN_VALUE,
    Double.NaN,
    Double.longBitsToDouble(0xfff8L << 48),
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY
  };

  /** Sums and products of these are the same in any order, which the API leaves open. */
  private static final double[] EXACT = {1, -1, 2, -2, 0.5, 4, -0.25, 1, 2, -0.5};

  private static final double[] ABSORBING = {
    0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
  };

  private final Species species;
  private final Species target;
  private final Method method;
  private final SplittableRandom random;
  private final int lanes;
  private final Memory.Kind usualMemory;

  Samples(Species species, Species target, Method method, SplittableRandom random) {
    this.species = species;
    this.target = target;
    this.method = method;
    this.random = random;
    lanes = species.length();
    usualMemory = Memory.Kind.values()[random.nextInt(Memory.Kind.READ_ONLY.ordinal())];
  }

  /** A primitive's box or a static field. Few are wild. */
  Object constant(Class<?> type, Role role) {
    Object value = draw(type, role, random.nextInt(20) == 0);
    if (role == Role.ORDER) {
      return Species.field(type, value == ByteOrder.BIG_ENDIAN ? "BIG_ENDIAN" : "LITTLE_ENDIAN");
    }
    return Array.get(value, 0);
  }

  /** What goes into the operand's slot. A primitive, or the lanes of something, are in an array. */
  Object draw(Class<?> type, Role role, boolean wild) {
    return switch (role) {
      case TOKEN -> throw new IllegalArgumentException("a token is a constant");
      case VECTOR -> vector();
      case MASK -> mask(lanes);
      case SHUFFLE -> sources(lanes);
      case ARRAY -> wild && random.nextBoolean() ? null : array(type.componentType(), wild);
      case MAP -> wild && random.nextInt(8) == 0 ? null : map(wild);
      case SEGMENT -> wild && random.nextInt(8) == 0 ? null : memory(wild);
      case FUNCTION -> multiplier(random.nextInt(-2, 4));
      case ORDER -> wild ? null : order();
      case OFFSET -> one(type, offset(type, wild));
      case LANE -> one(type, within(0, lanes - 1, wild));
      case ORIGIN -> one(type, within(0, lanes, wild));
      case PART -> one(type, part(wild));
      case COUNT -> one(type, wild ? integer(type) : random.nextInt(-2, lanes + 4));
      case SCALAR -> one(type, wild ? number(type) : number(species.lane()));
      case BITS -> one(type, random.nextBoolean() ? integer(long.class) : random.nextLong());
    };
  }

  /** Whether an argument gets the receiver's lanes, which two draws would hardly ever share. */
  boolean repeatsReceiver() {
    return method.getName().equals("equals") && random.nextBoolean();
  }

  private ByteOrder order() {
    return random.nextBoolean() ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
  }

  private Object vector() {
    Class<?> lane = species.lane();
    if (species.isFloating() && method.getName().startsWith("reduce")) {
      return random.nextInt(8) == 0
          ? uniform(any(ABSORBING))
          : fill(lane, lanes, _ -> any(random.nextInt(3 * lanes) == 0 ? ABSORBING : EXACT));
    }
    // Most rows have no zero or just one, so that a division gets beyond its check.
    int zero = random.nextInt(4 * lanes);
    return switch (random.nextInt(10)) {
      case 0 -> uniform(number(lane));
      case 1 -> fill(lane, lanes, _ -> random.nextInt(-lanes, 2 * lanes));
      case 2, 3 -> fill(lane, lanes, _ -> number(lane));
      case 4, 5 -> fill(lane, lanes, _ -> arbitrary(lane));
      default -> fill(lane, lanes, index -> index == zero ? (Number) 0 : nonZero(lane));
    };
  }

  private Object uniform(Number value) {
    return fill(species.lane(), lanes, _ -> value);
  }

  private Object mask(int length) {
    int edge = random.nextInt(length + 1);
    int style = random.nextInt(10);
    return fill(
        boolean.class,
        length,
        index ->
            switch (style) {
              case 0 -> 0;
              case 1 -> 1;
              case 2, 3 -> index < edge ? 1 : 0;
              case 4 -> index < edge ? 0 : 1;
              case 5 -> index == edge ? 1 : 0;
              default -> random.nextInt(2);
            });
  }

  private Object sources(int length) {
    int style = random.nextInt(6);
    return fill(
        int.class,
        length,
        _ ->
            switch (style) {
              case 0 -> integer(int.class);
              case 1, 2 -> random.nextInt(-lanes - 1, 2 * lanes + 1);
              default -> random.nextInt(lanes);
            });
  }

  private Object array(Class<?> element, boolean wild) {
    int length = (method.isVarArgs() ? lanes : lanes + SLACK) - (wild ? 1 : 0);
    if (element == boolean.class) {
      return mask(length);
    }
    boolean isOfShuffle = method.getReturnType() == VectorShuffle.class;
    return isOfShuffle ? sources(length) : fill(element, length, _ -> number(element));
  }

  private Object map(boolean wild) {
    int stray = wild ? random.nextInt(lanes + SLACK) : -1;
    return fill(
        int.class,
        lanes + SLACK,
        index -> index == stray ? within(0, lanes + SLACK - 1, true) : random.nextInt(lanes));
  }

  private Memory memory(boolean wild) {
    byte[] contents = new byte[accessedBytes() + SLACK];
    random.nextBytes(contents);
    Memory.Kind[] kinds = Memory.Kind.values();
    return new Memory(wild ? kinds[random.nextInt(kinds.length)] : usualMemory, contents);
  }

  private int accessedBytes() {
    boolean isOfShuffle = method.getDeclaringClass() == VectorShuffle.class;
    return isOfShuffle ? Integer.BYTES * lanes : species.value().vectorByteSize();
  }

  /** Some tame offsets put lanes outside, which is right if a mask leaves those out. */
  private long offset(Class<?> type, boolean wild) {
    if (wild) {
      boolean wraps = type == long.class && random.nextInt(3) == 0;
      return wraps ? any(1L << 32, Long.MAX_VALUE, Long.MIN_VALUE) : within(0, SLACK, true);
    }
    int reach = type == long.class ? accessedBytes() : lanes;
    return random.nextInt(4) == 0 ? random.nextInt(-3, reach + SLACK) : within(0, SLACK, false);
  }

  private long part(boolean wild) {
    int limit =
        switch (method.getName()) {
          case "unslice", "makeZip", "makeUnzip" -> 2;
          case "reinterpretShape" -> species.value().partLimit(target.value(), false);
          default -> species.value().partLimit(target.value(), true);
        };
    return within(Math.min(0, limit + 1), Math.max(0, limit - 1), wild);
  }

  /** Near or at the ends of a range, from inside or from outside. */
  private long within(int low, int high, boolean wild) {
    return wild
        ? any(low - 1, high + 1, low - 1, high + 1, Integer.MIN_VALUE, Integer.MAX_VALUE)
        : any(low, high, random.nextInt(low, high + 1), random.nextInt(low, high + 1));
  }

  private Number nonZero(Class<?> type) {
    Number value = number(type);
    return value.doubleValue() == 0 ? (Number) 5 : value;
  }

  private Number number(Class<?> type) {
    return type == float.class || type == double.class
        ? (Number) any(REALS)
        : (Number) integer(type);
  }

  private Number arbitrary(Class<?> type) {
    return type == float.class || type == double.class
        ? (Number) Math.scalb(random.nextDouble(-1, 1), random.nextInt(-4, 66))
        : (Number) (random.nextLong() >> random.nextInt(2) * random.nextInt(Long.SIZE));
  }

  /** A small number, or one beside a limit of this type or of a narrower one. */
  private long integer(Class<?> type) {
    int bits = type == long.class ? 64 : type == int.class ? 32 : type == byte.class ? 8 : 16;
    int width = random.nextInt(3) == 0 ? Math.max(8, bits >> random.nextInt(1, 4)) : bits;
    long sign = 1L << (width - 1);
    long value =
        random.nextBoolean()
            ? any(SMALL)
            : any(sign, sign - 1, -sign, -sign + 1, -sign - 1, 2 * sign - 1, 2 * sign, sign / 3);
    return value << (Long.SIZE - bits) >> (Long.SIZE - bits);
  }

  private long any(long... values) {
    return values[random.nextInt(values.length)];
  }

  private double any(double[] values) {
    return values[random.nextInt(values.length)];
  }

  private static IntUnaryOperator multiplier(int factor) {
    return index -> index * factor;
  }

  private static Object one(Class<?> type, Number value) {
    return fill(type, 1, _ -> value);
  }

  private static Object fill(Class<?> element, int length, IntFunction<Number> values) {
    Object array = Array.newInstance(element, length);
    for (int index = 0; index < length; index++) {
      Number value = values.apply(index);
      switch (array) {
        case byte[] bytes -> bytes[index] = value.byteValue();
        case short[] shorts -> shorts[index] = value.shortValue();
        case int[] ints -> ints[index] = value.intValue();
        case long[] longs -> longs[index] = value.longValue();
        case float[] floats -> floats[index] = value.floatValue();
        case double[] doubles -> doubles[index] = value.doubleValue();
        case char[] chars -> chars[index] = (char) value.intValue();
        default -> ((boolean[]) array)[index] = (value.intValue() & 1) != 0;
      }
    }
    return array;
  }
}
