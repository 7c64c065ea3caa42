package dev.tenon.itests.kernels;

import dev.tenon.itests.kernels.Call.Layout;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Seeded arguments for any kernel. Half of the calls are tame. The others have boundary values, and
 * arrays that are null or the same, and the parameter {@code late} is true in them.
 *
 * <p>The JVM has no array that refuses null. So elements are null, and the parameter {@code
 * nullable} is true, only if all arrays of records can hold null.
 */
final class Calls {
  private static final long[] WHOLE = {
    0,
    -1,
    1,
    7,
    8,
    127,
    -128,
    255,
    65535,
    Integer.MAX_VALUE,
    Integer.MIN_VALUE,
    1L << 32,
    Long.MAX_VALUE,
    Long.MIN_VALUE
  };
  private static final double[] REAL = {
    0, -0.0, 0.5, -2.5, 0x1p31, -0x1p63, 1e-40, 1e300, Double.NaN, Double.POSITIVE_INFINITY
  };

  private final SplittableRandom random;
  private boolean late;
  private boolean nullable;

  private Calls(long seed) {
    random = new SplittableRandom(seed);
  }

  /** The same calls each time, with new arrays. */
  static List<Call> of(List<Method> methods, int each) throws ReflectiveOperationException {
    List<Call> all = new ArrayList<>();
    for (Method method : methods) {
      Calls calls = new Calls(method.toString().hashCode());
      for (int i = 0; i < each; i++) {
        all.add(calls.call(method, i));
      }
    }
    return all;
  }

  /** The arrays of records are all flat, all of pointers, or mixed, by turns. */
  private Call call(Method method, int number) throws ReflectiveOperationException {
    late = number % 2 == 1;
    int mix = number / 2 % 3;
    nullable = mix == 1;
    Parameter[] parameters = method.getParameters();
    Object[] arguments = new Object[parameters.length];
    Layout[] layouts = new Layout[parameters.length];
    for (int i = 0; i < parameters.length; i++) {
      layouts[i] =
          nullable ? Layout.POINTERS : Layout.values()[random.nextInt(mix == 0 ? 2 : 0, 4)];
      String name = parameters[i].getName();
      Class<?> type = parameters[i].getType();
      arguments[i] =
          switch (name) {
            case "late" -> late;
            case "nullable" -> nullable;
            default -> type.isArray() ? array(type, lengthFor(name), arguments) : value(type);
          };
    }
    return new Call(method, arguments, layouts);
  }

  private int lengthFor(String name) {
    if (name.endsWith("Row") || name.endsWith("Other")) {
      return 100;
    }
    return name.endsWith("First") || name.endsWith("Second")
        ? random.nextInt(8, 25)
        : random.nextInt(late ? 0 : 60, 70);
  }

  private Object array(Class<?> type, int length, Object[] earlier)
      throws ReflectiveOperationException {
    if (late && random.nextInt(16 * earlier.length) == 0) {
      return null;
    }
    for (Object other : earlier) {
      if (type.isInstance(other)
          && (Array.getLength(other) == 100) == (length == 100)
          && random.nextInt(4) == 0) {
        return other;
      }
    }
    Object array = Array.newInstance(type.componentType(), length);
    boolean hasGaps = late && nullable && array instanceof Object[] && random.nextInt(3) == 0;
    for (int i = 0; i < length; i++) {
      Array.set(array, i, hasGaps && random.nextInt(20) == 0 ? null : value(type.componentType()));
    }
    return array;
  }

  private Object value(Class<?> type) throws ReflectiveOperationException {
    if (type.isRecord()) {
      Class<?>[] types =
          Stream.of(type.getRecordComponents()).map(RecordComponent::getType).toArray(Class[]::new);
      Object[] components = new Object[types.length];
      for (int i = 0; i < types.length; i++) {
        components[i] = value(types[i]);
      }
      Constructor<?> constructor = type.getDeclaredConstructor(types);
      constructor.setAccessible(true);
      return constructor.newInstance(components);
    }
    int wildness = late ? random.nextInt(4) : 0;
    long whole =
        wildness < 2
            ? random.nextInt(1, 21)
            : wildness == 2 ? WHOLE[random.nextInt(WHOLE.length)] : random.nextLong();
    double real = wildness == 2 ? REAL[random.nextInt(REAL.length)] : (int) whole / 4.0;
    return switch (type.getName()) {
      case "boolean" -> Boolean.valueOf(random.nextBoolean());
      case "byte" -> Byte.valueOf((byte) whole);
      case "short" -> Short.valueOf((short) whole);
      case "char" -> Character.valueOf((char) whole);
      case "int" -> Integer.valueOf((int) whole);
      case "long" -> Long.valueOf(whole);
      case "float" -> Float.valueOf((float) real);
      default -> Double.valueOf(real);
    };
  }
}
