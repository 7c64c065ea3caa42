package cases;

import harness.Subject;
import java.util.Arrays;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;

/** Java's own checks fail often, and the method that fails catches the exception. */
public final class FailureScenarios {
  private static final Object[] THINGS = {"text", 1, null, "more"};

  private static final class Cases {
    static int ignores(Object[] things, int rounds) {
      int sum = 0;
      for (int i = 0; i < rounds; i++) {
        try {
          sum += ((String) things[i % 5]).length() / (i % 3);
        } catch (ArrayIndexOutOfBoundsException | NullPointerException _) {
          sum += 100;
        } catch (ClassCastException _) {
          sum += 10_000;
        } catch (RuntimeException _) {
          sum += 1_000_000;
        }
      }
      return sum;
    }

    static long saturates(long factor, int rounds) {
      long sum = 0;
      for (int i = 0; i < rounds; i++) {
        try {
          sum += Math.multiplyExact(factor, (long) (i % 4)) >> 32;
        } catch (ArithmeticException _) {
          sum++;
        }
      }
      return sum;
    }

    static String overflows(int small, long large, int which) {
      try {
        return which == 0
            ? "sum " + Math.addExact(small, Integer.MAX_VALUE)
            : which == 1
                ? "negated " + Math.negateExact(large)
                : "product " + Math.multiplyExact(large, 3L);
      } catch (ArithmeticException caught) {
        return caught + " at " + Arrays.asList(caught.getStackTrace()).subList(0, 2);
      }
    }

    static Object looks(int[] array, int index) {
      try {
        return array[index];
      } catch (ArrayIndexOutOfBoundsException caught) {
        return caught;
      }
    }
  }

  /** An exception that nobody looks at is not made. */
  public static Object ignoredExceptions() throws Exception {
    return Subject.of(Cases.class, "ignores")
        .allocatesAtMost(100, () -> Cases.ignores(THINGS, 30), () -> Cases.ignores(THINGS, 1000));
  }

  public static Object ignoredOverflows() throws Exception {
    return Subject.of(Cases.class, "saturates")
        .allocatesAtMost(
            100, () -> Cases.saturates(1L << 62, 8), () -> Cases.saturates(1L << 62, 1000));
  }

  public static Object overflowsKeepTheirMessagesAndLines() throws Exception {
    Callable<Object> all =
        () ->
            IntStream.range(0, 6)
                .mapToObj(i -> Cases.overflows(i / 3, i < 3 ? 5 : Long.MIN_VALUE, i % 3))
                .toList();
    return Subject.of(Cases.class, "overflows").stays(all, all);
  }

  /** With no stack left to make the exception, its handler must not get the error in its place. */
  public static Object noRoomForTheException() throws Exception {
    int[] array = {1};
    Callable<Object> failing = () -> Cases.looks(array, 0) == Cases.looks(array, 1);
    Subject subject = Subject.of(Cases.class, "looks");
    subject.stays(failing, failing);
    return subject.enters(
        () ->
            Threads.onSmallStack(
                () -> {
                  Object[] caught = new Object[1 << 16];
                  descend(array, caught, 0);
                  TreeSet<String> classes = new TreeSet<>();
                  for (Object each : caught) {
                    if (each != null) {
                      classes.add(each.toString());
                    }
                  }
                  return classes.toString();
                }));
  }

  /** Fails at every depth on the way back from an overflow. */
  private static void descend(int[] array, Object[] caught, int depth) {
    try {
      descend(array, caught, depth + 1);
    } catch (StackOverflowError _) {
      // The frames above have had their turn.
    }
    caught[depth] = Cases.looks(array, 1).getClass();
  }
}
