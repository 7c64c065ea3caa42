package cases;

import harness.Hierarchy;
import harness.Inlines;
import harness.Range;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Loops, switches, handlers and monitors, as javac writes them. */
public final class ControlCases {
  private enum Colour {
    RED,
    GREEN,
    BLUE
  }

  private static final class Helper {
    static int fail(int how) throws IOException {
      return switch (how) {
        case 0 -> throw new IOException("checked");
        case 1 -> throw new IllegalStateException("unchecked");
        case 2 -> throw new StackOverflowError("error");
        default -> how;
      };
    }

    static int divide(int a, int b) {
      return inner(a + 1, b);
    }

    static int inner(int a, int b) {
      return a / b;
    }

    synchronized int locked(int a, int b) {
      return Thread.holdsLock(this) ? a / b : -1;
    }

    static synchronized int lockedClass(int a, int b) {
      return Thread.holdsLock(Helper.class) ? a % b : -1;
    }
  }

  public static int denseSwitch(@Range(from = -4, to = 12) int key) {
    int result = 0;
    switch (key) {
      case -2:
        result += 3;
      case -1:
        result += 5;
        break;
      case 0, 1, 2:
        return 77;
      case 3:
        result = 11;
        break;
      case 4:
        result = 13;
      case 6:
        result += 17;
        break;
      case 7:
        return -1;
      case 8:
        return -2;
      case 9:
        return -3;
      case 10:
        return -4;
      default:
        result = key;
    }
    return result * 2;
  }

  public static int sparseSwitch(int key) {
    return switch (key) {
      case Integer.MIN_VALUE -> 1;
      case -129, -128 -> 2;
      case 0 -> 3;
      case 31, 32, 33 -> key;
      case 0xffff -> 5;
      case 0x10000 -> 6;
      case Integer.MAX_VALUE -> 7;
      default -> 8;
    };
  }

  public static int switchesAtTheEnds(int key, @Range(to = 7) int offset) {
    int high =
        switch (key - offset) {
          case Integer.MAX_VALUE - 5 -> 1;
          case Integer.MAX_VALUE - 4 -> 2;
          case Integer.MAX_VALUE - 3 -> 3;
          case Integer.MAX_VALUE - 2 -> 4;
          case Integer.MAX_VALUE - 1 -> 5;
          case Integer.MAX_VALUE -> 6;
          default -> 7;
        };
    return switch (key + offset) {
      case Integer.MIN_VALUE -> high + 10;
      case Integer.MIN_VALUE + 1 -> high + 20;
      case Integer.MIN_VALUE + 2 -> high + 30;
      case Integer.MIN_VALUE + 3 -> high + 40;
      case Integer.MIN_VALUE + 4 -> high + 50;
      case Integer.MIN_VALUE + 5 -> high + 60;
      default -> high;
    };
  }

  public static int switchOnTruncatedLong(long key) {
    return switch ((int) key) {
      case 0 -> 9;
      case 1 -> 8;
      case 2 -> 7;
      case 3 -> 6;
      case 4 -> 5;
      case 5 -> 4;
      default -> 3;
    };
  }

  public static int stringSwitch(String key) {
    return switch (key) {
      case "Aa" -> 1;
      case "BB" -> 2;
      case "" -> 3;
      default -> 4;
    };
  }

  public static int enumSwitch(@Range(to = 3) int index) {
    return switch (index == 0 ? null : Colour.values()[index - 1]) {
      case RED -> 1;
      case GREEN -> 2;
      case BLUE -> 3;
    };
  }

  public static int patternSwitch(Object value) {
    return switch (value) {
      case null -> 0;
      case String text when text.isEmpty() -> 1;
      case Integer number -> number;
      case int[] array -> array.length;
      case Hierarchy.Right _ -> 4;
      default -> 5;
    };
  }

  public static long loopThatWraps(int start, @Range(from = -2, to = 2) int step) {
    long sum = 0;
    int trips = 0;
    for (int i = start; (long) i <= Integer.MAX_VALUE && i != start + 8 && trips < 9; i += step) {
      sum += i;
      trips++;
    }
    return sum * 16 + trips;
  }

  public static int nestedLoops(@Range(to = 6) int rows, @Range(to = 6) int columns) {
    int sum = 0;
    outer:
    for (int row = 0; row < rows; row++) {
      int column = 0;
      do {
        if (column == 4) {
          continue outer;
        }
        if (row * column > 11) {
          break outer;
        }
        sum = sum * 3 + row - column;
      } while (++column < columns);
    }
    return sum;
  }

  /** After JDK-8286451. */
  public static int loopsShareAHeader(@Range(to = 30) int n) {
    int steps = 0;
    while (true) {
      while (n % 3 == 1) {
        n += 2;
        steps++;
      }
      if (n < 4) {
        return steps;
      }
      n /= 3;
    }
  }

  @Inlines("Helper::fail")
  public static String handlersInOrder(@Range(to = 5) int how) {
    StringBuilder path = new StringBuilder();
    try {
      try {
        path.append(Helper.fail(how));
      } catch (IllegalArgumentException | IOException caught) {
        path.append("inner ").append(caught.getMessage());
      } finally {
        path.append(" finally");
      }
    } catch (RuntimeException caught) {
      path.append(" outer");
    }
    return path.toString();
  }

  public static long handlerSeesLatestLocals(@Range(to = 5) int how, long value) {
    long stage = value;
    double half = 0.5;
    try {
      stage += callFail(how + 2);
      half *= stage;
      stage *= callFail(how + 1);
      stage -= callFail(how);
    } catch (Throwable caught) {
      return stage + (long) half;
    }
    return -stage;
  }

  public static int implicitExceptionsCaught(
      int[] array, @Range(from = -1, to = 8) int index, Object value) {
    int stage = 0;
    try {
      stage = array[index];
      stage = 100 / index;
      stage += ((Hierarchy.Level1) value).getClass().getName().length();
      return new int[index - 2].length + stage;
    } catch (NullPointerException caught) {
      return stage + 1000;
    } catch (IndexOutOfBoundsException | ArithmeticException caught) {
      return stage + 2000;
    } catch (ClassCastException | NegativeArraySizeException caught) {
      return stage + 3000;
    }
  }

  public static int catchesInLoop(@Range(to = 9) int count) {
    int sum = 0;
    for (int i = 0; i < count; i++) {
      try {
        sum += i % 2 == 0 ? callFail(7 - i) : Helper.fail(8 - i);
      } catch (IOException | RuntimeException | Error caught) {
        sum *= 2;
      }
    }
    return sum;
  }

  public static int finallyOverrides(@Range(to = 5) int how) throws IOException {
    try {
      return callFail(how);
    } finally {
      if (how == 1) {
        throw new IOException("replaced");
      }
      if (how == 2) {
        return -1;
      }
    }
  }

  public static void throwsOrNull(boolean present) {
    RuntimeException thrown = present ? new IllegalStateException("thrown") : null;
    throw thrown;
  }

  @Inlines({"Helper::divide", "Helper::inner"})
  public static int traceThroughInlinedFrames(int a, @Range(to = 3) int b) {
    return Helper.divide(a, b);
  }

  public static List<Object> monitorsNest(Object lock, @Range(to = 3) int divisor) {
    Object other = new Object();
    List<Object> seen = new ArrayList<>();
    try {
      synchronized (lock) {
        synchronized (other) {
          synchronized (lock) {
            seen.add(Thread.holdsLock(lock) && Thread.holdsLock(other));
            seen.add(6 / divisor);
          }
        }
        seen.add(Thread.holdsLock(lock) && !Thread.holdsLock(other));
      }
    } catch (ArithmeticException caught) {
      seen.add(caught);
    }
    seen.add(Thread.holdsLock(lock) || Thread.holdsLock(other));
    return seen;
  }

  @Inlines({"Helper::locked(", "Helper::lockedClass"})
  public static List<Object> inlinedSynchronizedMethods(
      @Range(to = 3) int a, @Range(to = 3) int b) {
    Helper helper = new Helper();
    Object result;
    try {
      result = helper.locked(7, a) + Helper.lockedClass(7, b);
    } catch (ArithmeticException caught) {
      result = caught;
    }
    return List.of(result, Thread.holdsLock(helper), Thread.holdsLock(Helper.class));
  }

  public static synchronized int synchronizedRoot(@Range(to = 5) int how) throws IOException {
    return Thread.holdsLock(ControlCases.class) ? callFail(how) : -1;
  }

  /** A thread's stack of light locks holds eight, and then they are inflated. */
  public static int monitorsRecurse(@Range(to = 12) int depth, boolean same) {
    return lockDeeply(new Object(), depth, same);
  }

  public static boolean monitorKeepsHashAndWaits(boolean hashFirst, boolean inflate)
      throws InterruptedException {
    Object lock = new Object();
    int before = hashFirst ? lock.hashCode() : 0;
    int inside;
    synchronized (lock) {
      inside = lock.hashCode();
      if (inflate) {
        Thread.currentThread().interrupt();
        try {
          lock.wait();
        } catch (InterruptedException expected) {
          lock.notifyAll();
        }
      }
    }
    synchronized (lock) {
      return inside == lock.hashCode() && (!hashFirst || before == inside);
    }
  }

  private static int lockDeeply(Object lock, int depth, boolean same) {
    int below;
    synchronized (lock) {
      below = depth == 0 ? 0 : lockDeeply(same ? lock : new Object(), depth - 1, same);
    }
    return below * 2 + (Thread.holdsLock(lock) ? 1 : 0);
  }

  private static int callFail(int how) throws IOException {
    return Helper.fail(how);
  }
}
