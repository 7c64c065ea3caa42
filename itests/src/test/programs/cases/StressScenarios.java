package cases;

import harness.Subject;
import java.util.concurrent.Callable;

/**
 * Many runs of methods that have every kind of guard and safepoint. The launch must keep {@code
 * checksum} from being compiled, and {@code opaque} from being inlined.
 */
public final class StressScenarios {
  private static final Object LOCK = new Object();
  private static final IllegalStateException REFUSAL = new IllegalStateException();
  private static Object kept;

  private StressScenarios() {}

  public static Object everyKindOfPlace() throws Exception {
    Throwers throwers = Throwers.assemble();
    Callable<?> warming = () -> checksum(throwers, 40);
    Subject.of(StressScenarios.class, "accepted").warm(warming);
    Subject.of(StressScenarios.class, "copy").warm(warming);
    Subject.of(Throwers.class, "plain").warm(warming);
    Subject.of(throwers.getClass(), "locked").warm(warming);
    Subject.of(throwers.getClass(), "looped").warm(warming);
    return Subject.of(StressScenarios.class, "work")
        .stays(warming, () -> checksum(throwers, 2_000));
  }

  private static long checksum(Throwers throwers, int rounds) {
    int[] data = {3, 1, 4, 1, 5, 9, 2, 6};
    long sum = 0;
    for (int round = 0; round < rounds; round++) {
      sum = sum * 31 + work(data, round, round * 0.5) + copy(data)[round & 7];
      sum += accepted(round & 63, round & 7) + (isOdd(96 + round % 8, 98 + round % 5) ? 1 : 0);
      for (int way = 0; way < 3; way++) {
        try {
          Throwable thrown = round % 4 == 0 ? null : REFUSAL;
          switch (way) {
            case 0 -> Throwers.plain(thrown);
            case 1 -> throwers.locked(thrown);
            default -> throwers.looped(thrown, 3);
          }
        } catch (Throwable caught) {
          sum = sum * 3 + (caught == REFUSAL ? 1 : caught instanceof NullPointerException ? 2 : 0);
        }
      }
    }
    return sum;
  }

  static long work(int[] data, int round, double scale) {
    long total = round;
    // A stride that is no constant keeps the poll in the loop.
    for (int i = 0; i < data.length; i += 1 + (round & 1)) {
      total = total * 3 + data[(i * round) & 7]++;
    }
    int[] pair = new int[2];
    kept = pair;
    synchronized (LOCK) {
      pair[round & 1] = data[0];
    }
    try {
      total += (long) (opaque(round) * scale);
    } catch (IllegalStateException refused) {
      total ^= pair[0];
    }
    return total + pair[1];
  }

  /** Must not be inlined. */
  static double opaque(int round) {
    if (round % 3 == 0) {
      throw REFUSAL;
    }
    return round * 1.5;
  }

  /** Only other callers get true, so the guard on the result is split into committed ones. */
  static int accepted(int first, int second) {
    if (isOdd(first, second)) {
      return -1;
    }
    return first + second;
  }

  private static boolean isOdd(int first, int second) {
    return first == 100 || (first > 9 && second == 100) || first + second < 0;
  }

  /** An intrinsic with a slow path, which a second inliner expands again. */
  static int[] copy(int[] data) {
    return data.clone();
  }
}
