import dev.tenon.embed.Tenon;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Random;

/** Calls each kernel and its handle with the same arguments, and compares all that they leave. */
final class Results {
  private static final int TRIALS = 150;

  /** Arguments from a seed. Some arrays are null, empty, or the same as an earlier one. */
  private static final class Inputs {
    final Random random;
    final List<Object> arrays = new ArrayList<>();
    final Object[] arguments;

    Inputs(Method method, int seed) {
      random = new Random(seed * 0x9E3779B97F4A7C15L);
      arguments = Arrays.stream(method.getParameterTypes()).map(this::value).toArray();
    }

    Object value(Class<?> type) {
      long bits = random.nextLong();
      return switch (type.descriptorString().charAt(0)) {
        case 'Z' -> bits < 0;
        case 'B' -> (byte) bits;
        case 'C' -> (char) bits;
        case 'S' -> (short) bits;
        case 'I' -> (int) bits;
        case 'J' -> bits;
        case 'F' -> (float) (short) bits / 8;
        case 'D' -> (double) (int) bits / 8;
        default -> array(type);
      };
    }

    Object array(Class<?> type) {
      int choice = random.nextInt(40);
      List<Object> earlier = arrays.stream().filter(type::isInstance).toList();
      if (choice == 0) {
        return null;
      }
      if (choice < 10 && !earlier.isEmpty()) {
        return earlier.get(random.nextInt(earlier.size()));
      }
      Object array =
          Array.newInstance(
              type.componentType(), random.nextInt(type.componentType().isArray() ? 4 : 70));
      arrays.add(array);
      for (int i = 0; i < Array.getLength(array); i++) {
        Array.set(array, i, value(type.componentType()));
      }
      return array;
    }

    /** The result or the exception's class, then every element, with rows by their numbers. */
    List<Object> outcome(MethodHandle handle) {
      List<Object> outcome = new ArrayList<>();
      Throwable thrown =
          Checks.thrown(() -> outcome.add(handle.asFixedArity().invokeWithArguments(arguments)));
      outcome.add(thrown == null ? null : thrown.getClass());
      IdentityHashMap<Object, Object> numbers = new IdentityHashMap<>();
      arrays.forEach(array -> numbers.put(array, numbers.size()));
      for (Object array : arrays) {
        for (int i = 0; i < Array.getLength(array); i++) {
          Object element = Array.get(array, i);
          outcome.add(numbers.getOrDefault(element, element));
        }
      }
      return outcome;
    }
  }

  public static void main(String[] names) throws Throwable {
    try (Tenon tenon = Tenon.start()) {
      for (String name : names) {
        compare(tenon, Checks.method(Kernels.class, name));
      }
    }
  }

  static void compare(Tenon tenon, Method method) throws Exception {
    MethodHandle java = MethodHandles.lookup().unreflect(method);
    MethodHandle compiled = tenon.compile(method);
    Checks.equal(java.type(), compiled.type());
    Checks.equal(java.isVarargsCollector(), compiled.isVarargsCollector());
    int returns = 0;
    for (int seed = 0; seed < TRIALS; seed++) {
      List<Object> expected = new Inputs(method, seed).outcome(java);
      List<Object> actual = new Inputs(method, seed).outcome(compiled);
      if (!expected.equals(actual)) {
        throw new AssertionError(method + ", seed " + seed + ":\n" + expected + "\n" + actual);
      }
      returns += expected.getFirst() instanceof Class ? 0 : 1;
    }
    if (returns == 0) {
      throw new AssertionError(method + " throws for every input");
    }
  }
}
