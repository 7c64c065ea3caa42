package harness;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The arguments for a method: every combination of its parameters' boundary values, or a seeded
 * sample if there are too many. The tame combinations come first.
 */
final class Inputs {
  private static final int TAME = 3;
  private static final int MAX_ROWS = 700;

  private static final Object[] INTS = {
    1,
    2,
    5,
    0,
    -1,
    -2,
    7,
    31,
    32,
    33,
    63,
    64,
    127,
    128,
    -128,
    -129,
    255,
    0x8000,
    0xffff,
    0x10000,
    0x01000001,
    0x9e3779b9,
    Integer.MAX_VALUE - 1,
    Integer.MAX_VALUE,
    Integer.MIN_VALUE + 1,
    Integer.MIN_VALUE
  };
  private static final Object[] LONGS = {
    1L,
    2L,
    5L,
    0L,
    -1L,
    -2L,
    63L,
    64L,
    -129L,
    0x7fffffffL,
    0x80000000L,
    -0x80000000L,
    -0x80000001L,
    0xffffffffL,
    1L << 32,
    (1L << 53) + 1,
    0x4000004000000001L,
    0x9e3779b97f4a7c15L,
    Long.MAX_VALUE - 1,
    Long.MAX_VALUE,
    Long.MIN_VALUE + 1,
    Long.MIN_VALUE
  };
  private static final Object[] FLOATS = {
    1f,
    2.5f,
    7f,
    0f,
    -0f,
    -1f,
    0.5f,
    -0.5f,
    -1.5f,
    0.1f,
    0x1p24f,
    0x1p31f,
    -0x1p31f,
    0x1.fffffep30f,
    0x1p63f,
    -0x1p63f,
    Float.MIN_VALUE,
    Float.MIN_NORMAL,
    Float.MAX_VALUE,
    Float.POSITIVE_INFINITY,
    Float.NEGATIVE_INFINITY,
    Float.NaN,
    Float.intBitsToFloat(0xffc00001)
  };
  private static final Object[] DOUBLES = {
    1d,
    2.5,
    7d,
    0d,
    -0d,
    -1d,
    0.5,
    -0.5,
    -1.5,
    0.1,
    0.49999999999999994,
    0x1p52 + 1,
    0x1p31,
    0x1p31 - 0.5,
    -0x1p31 - 1,
    0x1p63,
    -0x1p63,
    1e39,
    Double.MIN_VALUE,
    Double.MAX_VALUE,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    Double.NaN,
    Double.longBitsToDouble(0xfff8000000000001L)
  };
  private static final Map<Class<?>, Object[]> VALUES =
      Map.of(
          boolean.class,
          new Object[] {false, true},
          byte.class,
          new Object[] {(byte) 1, (byte) 2, (byte) 0, (byte) -1, (byte) 127, (byte) -128},
          short.class,
          new Object[] {
            (short) 1, (short) 255, (short) 0, (short) -1, Short.MAX_VALUE, Short.MIN_VALUE
          },
          char.class,
          new Object[] {'a', 'z', '\0', (char) 0xff, (char) 0x8000, (char) 0xffff},
          int.class,
          INTS,
          long.class,
          LONGS,
          float.class,
          FLOATS,
          double.class,
          DOUBLES,
          String.class,
          new Object[] {"a", "tenon", "Aa", "BB", "", "mortise \u20ac and tenon", null},
          Object.class,
          Hierarchy.samples());

  private final List<Object[]> rows = new ArrayList<>();
  private final int tameCount;

  Inputs(Method method) {
    Object[][] columns =
        Stream.of(method.getParameters()).map(Inputs::valuesOf).toArray(Object[][]::new);
    Random random = new Random(method.getName().hashCode());
    combine(
        Stream.of(columns)
            .map(values -> Arrays.copyOf(values, Math.min(TAME, values.length)))
            .toArray(Object[][]::new),
        MAX_ROWS / 20,
        random);
    tameCount = rows.size();
    combine(columns, MAX_ROWS, random);
    Collections.shuffle(rows.subList(tameCount, rows.size()), random);
  }

  int count() {
    return rows.size();
  }

  int tameCount() {
    return tameCount;
  }

  /** One call's arguments. The arrays among them are fresh, but not their elements. */
  Object[] row(int index) {
    Object[] row = rows.get(index).clone();
    for (int i = 0; i < row.length; i++) {
      if (row[i] != null && row[i].getClass().isArray()) {
        int length = Array.getLength(row[i]);
        Object copy = Array.newInstance(row[i].getClass().getComponentType(), length);
        System.arraycopy(row[i], 0, copy, 0, length);
        row[i] = copy;
      }
    }
    return row;
  }

  private void combine(Object[][] columns, int limit, Random random) {
    double all = 1;
    for (Object[] column : columns) {
      all *= column.length;
    }
    for (int number = 0; number < Math.min(all, limit); number++) {
      Object[] row = new Object[columns.length];
      int digits = number;
      for (int i = 0; i < row.length; i++) {
        int length = columns[i].length;
        row[i] = columns[i][all > limit ? random.nextInt(length) : digits % length];
        digits /= length;
      }
      rows.add(row);
    }
  }

  private static Object[] valuesOf(Parameter parameter) {
    if (parameter.getAnnotation(Range.class) instanceof Range range) {
      return IntStream.rangeClosed(range.from(), range.to()).boxed().toList().reversed().toArray();
    }
    Class<?> type = parameter.getType();
    if (type == Object[].class) {
      return Hierarchy.arrays();
    }
    if (type.isArray()) {
      Class<?> element = type.getComponentType();
      return new Object[] {
        array(element, 9),
        array(element, 8),
        array(element, 19),
        array(element, 1),
        array(element, 0),
        null
      };
    }
    return Objects.requireNonNull(VALUES.get(type), type.getName());
  }

  private static Object array(Class<?> element, int length) {
    Object[] values = VALUES.get(element);
    Object array = Array.newInstance(element, length);
    for (int i = 0; i < length; i++) {
      Array.set(array, i, values[(i * 7 + length) % values.length]);
    }
    return array;
  }
}
