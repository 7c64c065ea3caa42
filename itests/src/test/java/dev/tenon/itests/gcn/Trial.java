package dev.tenon.itests.gcn;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.gpu.Gpu;
import dev.tenon.platform.Emulator;
import dev.tenon.target.gcnemulator.GcnEmulator;
import dev.tenon.target.gcnemulator.wave.Fault;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/** One launch of a kernel, and what the JVM makes of it. */
final class Trial {
  private static final long LIMIT = 1_000_000;
  private static final Map<Class<?>, Integer> CODES =
      Map.of(
          ArrayIndexOutOfBoundsException.class, 2,
          ArithmeticException.class, 3,
          IllegalArgumentException.class, 8,
          IllegalStateException.class, 9);

  private final Method method;
  private final int items;
  private final List<Object> arguments;
  private final List<Object> expected;
  private final Set<Integer> errors = ConcurrentHashMap.newKeySet();

  /** Runs the kernel on this JVM. The arguments stay as they are. */
  Trial(Method method, int items, List<Object> arguments) {
    this.method = method;
    this.items = items;
    this.arguments = arguments;
    expected =
        each(
            argument ->
                isArray(argument) ? Raw.copy(argument, Array.getLength(argument)) : argument);
    if (needsGroups()) {
      Gpu.launch(items, Gpu.USUAL_GROUP_SIZE, this::runItem);
    } else {
      IntStream.range(0, items).forEach(this::runItem);
    }
  }

  String symbol() {
    return Classes.symbol(method);
  }

  boolean fails() {
    return !errors.isEmpty();
  }

  /** The same launch with each array in turn cut short, unless the items depend on each other. */
  List<Trial> withShortArrays() {
    return arguments.stream()
        .filter(argument -> isArray(argument) && !needsGroups())
        .map(
            cut ->
                each(
                    argument ->
                        argument == cut ? Raw.copy(cut, Array.getLength(cut) * 2 / 3) : argument))
        .map(changed -> new Trial(method, items, changed))
        .toList();
  }

  /** Fails unless the code object gives the JVM's answers. Gives the instructions it executed. */
  long check(Path object) {
    String name = "%s with %d items in %s".formatted(symbol(), items, object);
    List<byte[]> bytes = each(Raw::of);
    Emulator.Outcome outcome;
    try {
      outcome = new GcnEmulator().load(Tools.read(object), symbol()).run(items, bytes, LIMIT);
    } catch (Fault fault) {
      throw new AssertionError(name + ": " + fault.getMessage(), fault);
    }
    assertTrue(
        fails() ? errors.contains(outcome.error()) : outcome.error() == 0,
        () -> "%s: the error is %d, and the JVM's are %s".formatted(name, outcome.error(), errors));
    for (int index = 0; index < bytes.size(); index++) {
      if (isArray(expected.get(index))) {
        compare(expected.get(index), bytes.get(index), name + ": argument " + (index + 1));
      }
    }
    return outcome.instructions();
  }

  @Override
  public String toString() {
    return symbol();
  }

  /** Boxes tell the zeros apart, and take all NaNs for one, as Java does. */
  private static void compare(Object array, byte[] actual, String name) {
    ByteBuffer bytes = ByteBuffer.wrap(actual).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < Array.getLength(array); i++) {
      int element = i;
      assertEquals(
          Array.get(array, i),
          Raw.next(bytes, array.getClass().componentType()),
          () -> name + ", element " + element);
    }
  }

  /** Converts the arguments. An array that is given twice stays one. */
  private <T> List<T> each(Function<Object, T> conversion) {
    IdentityHashMap<Object, T> done = new IdentityHashMap<>();
    return arguments.stream().map(argument -> done.computeIfAbsent(argument, conversion)).toList();
  }

  private void runItem(int index) {
    List<Object> all = new ArrayList<>(expected);
    all.addFirst(index);
    try {
      method.invoke(null, all.toArray());
    } catch (InvocationTargetException thrown) {
      Integer code = CODES.get(thrown.getCause().getClass());
      if (code == null) {
        throw new AssertionError(symbol(), thrown.getCause());
      }
      errors.add(code);
    } catch (IllegalAccessException cause) {
      throw new IllegalStateException(cause);
    }
  }

  private boolean needsGroups() {
    return Set.of("Groups", "Meetings").contains(method.getDeclaringClass().getName());
  }

  private static boolean isArray(Object argument) {
    return argument.getClass().isArray();
  }
}
