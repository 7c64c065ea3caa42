import java.util.Objects;

/** Recursion, exceptions and their handlers. */
public class Calls {
  static class Trouble extends RuntimeException {
    Trouble(String where, int count) {
      super("trouble " + count + " in " + where);
    }
  }

  static final class DeepTrouble extends Trouble {
    DeepTrouble() {
      super("the depths", 1);
    }
  }

  public static long fibonacci(int n) {
    return n < 2 ? n : n > 15 ? fibonacci(n % 16) : fibonacci(n - 1) + fibonacci(n - 2);
  }

  public static boolean even(int n) {
    return n == 0 || odd(n - 1);
  }

  private static boolean odd(int n) {
    return n != 0 && even(n - 1);
  }

  public static void sort(float[] a, int n) {
    quicksort(a, 0, n - 1);
  }

  private static void quicksort(float[] a, int low, int high) {
    if (low < high) {
      int cut = low;
      for (int i = low; i <= high; i++) {
        if (i == high || a[i] < a[high]) {
          float moved = a[i];
          a[i] = a[cut];
          a[cut++] = moved;
        }
      }
      quicksort(a, low, cut - 2);
      quicksort(a, cut, high);
    }
  }

  public static int longer(int[] a, int[] b, int n) {
    return choose(a, b, n)[0]++;
  }

  private static int[] choose(int[] a, int[] b, int depth) {
    return depth <= 0 ? a : choose(b, a, depth - 1);
  }

  public static int caught(int[] a, int n, int divisor) {
    try {
      return a[n] / (divisor % 3);
    } catch (ArithmeticException | NullPointerException e) {
      return e instanceof ArithmeticException ? -1 : -2;
    } catch (IndexOutOfBoundsException e) {
      return -3;
    }
  }

  public static void cleanup(int[] a, int[] log, int n) {
    try {
      for (int i = 0; i <= n; i++) a[i] = i;
    } finally {
      log[0]++;
    }
  }

  /** The handler is compiled before the classes that it catches have turned up. */
  public static int fromBelow(int n) {
    int sum = 0;
    for (int i = 0; i < 3; i++) {
      try {
        sum += descend(n + i, 9);
      } catch (Trouble e) {
        sum += e instanceof DeepTrouble ? 1000 : 100;
      }
    }
    return sum;
  }

  private static int descend(int n, int depth) {
    return depth > 0 ? descend(n, depth - 1) + 1 : bottom(n, 4);
  }

  private static int bottom(int n, int depth) {
    if (depth > 0) return bottom(n, depth - 1) * 2;
    if (n % 5 == 1) throw new Trouble("bottom", n);
    if (n % 5 == 2) throw new DeepTrouble();
    if (n % 11 == 3) throw new IllegalStateException(String.format("%d is %s", n, 0.5 * n));
    return n;
  }

  public static int own(int n) {
    return bottom(n, 3);
  }

  public static int translated(int[] a, int n) {
    try {
      return a[n];
    } catch (RuntimeException e) {
      throw new UnsupportedOperationException("at " + n + ": " + e.getMessage(), e);
    }
  }

  public static int built(int n) {
    if (n > 9)
      throw new IllegalArgumentException(new StringBuilder().append("n=").append(n).toString());
    return n;
  }

  public static int checked(int[] a, int from, int n) {
    Objects.requireNonNull(a, "a");
    return Objects.checkFromIndexSize(from, n, a.length) + Objects.checkIndex(n, 50);
  }

  public static int cast(int[] a, long[] b, boolean first) {
    Object any = first ? a : b;
    return any instanceof long[] longs && longs.length > 9 ? -1 : ((int[]) any).length;
  }

  interface Sized {
    default int size(int n) {
      return n + 1;
    }
  }

  interface Doubled extends Sized {
    int[] FACTORS = {2, 3};

    @Override
    default int size(int n) {
      return FACTORS[0] * Sized.super.size(n);
    }
  }

  abstract static class Base implements Sized {
    int offset = 3;

    int weight(int n) {
      return n > 0 ? weight(n - 1) + secret() : size(offset);
    }

    private int secret() {
      return offset;
    }
  }

  static class Middle extends Base implements Doubled {
    int secret() {
      return 1000;
    }
  }

  static final class Leaf extends Middle {
    @Override
    int weight(int n) {
      offset += FACTORS[1];
      return super.weight(0) + secret() + n;
    }
  }

  enum Operation implements Sized {
    HALVE {
      @Override
      public int size(int n) {
        return 100 / (n / 2);
      }
    },
    KEEP
  }

  private static final Sized[] OPERATIONS = Operation.values();

  public static int dispatched(int n) {
    Sized sized = n % 3 == 0 ? new Leaf() : n % 3 == 1 ? new Middle() : OPERATIONS[n % 2];
    try {
      return sized.size(n - 2) + (sized instanceof Base base ? base.weight(n % 5) : 0);
    } catch (ArithmeticException e) {
      return -1;
    }
  }

  public static int inherited(int n) {
    Base base = new Leaf();
    Sized sized = base;
    return sized.size(n) + 100 * base.weight(0);
  }

  public static int asserted(int n) {
    assert n > 100 : "assertions are off";
    return n;
  }
}
