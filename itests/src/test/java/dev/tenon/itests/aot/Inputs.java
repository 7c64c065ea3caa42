package dev.tenon.itests.aot;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Seeded arguments for one call. Most arrays have one length, so that most calls succeed; some are
 * null, of another length, or an earlier argument again. An int called {@code n} is small.
 */
final class Inputs {
  private static final long[] INTEGERS = {
    0, 1, -1, 127, 128, 65535, Integer.MIN_VALUE, Integer.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE
  };
  private static final double[] REALS = {
    0.0,
    -0.0,
    1,
    -1,
    0.5,
    2.5,
    1e22,
    1e-310,
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY
  };

  private final Random random;
  private final int length;
  private final int side;

  private Inputs(Random random) {
    this.random = random;
    length = random.nextInt(random.nextInt(4) == 0 ? 10 : 150);
    side = random.nextInt(20);
  }

  static Object[] of(Method method, Random random) {
    Inputs inputs = new Inputs(random);
    Parameter[] parameters = method.getParameters();
    Object[] arguments = new Object[parameters.length];
    for (int i = 0; i < arguments.length; i++) {
      Class<?> type = parameters[i].getType();
      if (i > 0 && type.isArray() && type.isInstance(arguments[i - 1]) && random.nextInt(8) == 0) {
        arguments[i] = arguments[i - 1];
      } else if (parameters[i].getName().equals("n")) {
        arguments[i] = random.nextInt(-2, 70);
      } else {
        boolean isMatrix = type.isArray() && type.componentType().isArray();
        arguments[i] = inputs.any(type, isMatrix ? inputs.side : inputs.length, 12, 3);
      }
    }
    return arguments;
  }

  /** The last two say how seldom an array and a number are odd. */
  private @Nullable Object any(Class<?> type, int usual, int oddArray, int oddNumber) {
    if (!type.isArray()) {
      return number(type, random.nextInt(oddNumber) == 0);
    }
    boolean isOdd = random.nextInt(oddArray) == 0;
    if (isOdd && random.nextInt(3) == 0) {
      return null;
    }
    Object array =
        Array.newInstance(type.componentType(), isOdd ? random.nextInt(usual + 9) : usual);
    for (int i = 0; i < Array.getLength(array); i++) {
      Array.set(array, i, any(type.componentType(), usual, 100, 30));
    }
    return array;
  }

  private Object number(Class<?> type, boolean isOdd) {
    long whole = isOdd ? INTEGERS[random.nextInt(INTEGERS.length)] : random.nextInt(-20, 200);
    double real = isOdd ? REALS[random.nextInt(REALS.length)] : random.nextGaussian() * 9;
    return switch (type.getName()) {
      case "boolean" -> random.nextBoolean();
      case "byte" -> (byte) whole;
      case "char" -> (char) whole;
      case "short" -> (short) whole;
      case "int" -> (int) whole;
      case "long" -> whole;
      case "float" -> (float) real;
      default -> real;
    };
  }
}
