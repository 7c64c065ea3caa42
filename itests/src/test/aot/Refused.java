import java.util.function.IntUnaryOperator;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import jdk.incubator.vector.*;

/** Each line that is marked must be named in a refusal, with the words after the mark. */
public class Refused {
  static int counter;
  static final Object LOCK = new Object();

  static final LongUnaryOperator[] STEPS = {LongUnaryOperator.identity(), x -> 2 * x};

  static class Broken {
    static final int VALUE = Integer.parseInt("x");
  }

  public static int[] returned(int n) {
    int[] made = new int[4]; // refused: the allocation of int[] escapes as the result
    made[1] = n;
    return made;
  }

  public static void stored(int[][] rows, int n) {
    rows[0] = new int[n]; // refused: the allocation of int[] escapes into an object
  }

  public static int carried(int[] a, int n) {
    for (int i = 0; i < n; i++) {
      int[] next = new int[n]; // refused: escapes from the iteration of its loop
      next[i] = a[0] + a[i];
      a = next;
    }
    return a[0];
  }

  public static int read() {
    return counter; // refused: reads the mutable static field Refused.counter
  }

  public static void written(int n) {
    counter = n; // refused: writes the mutable static field Refused.counter
  }

  public static int locked(int[] a) {
    synchronized (LOCK) { // refused: it takes a lock
      return a[0];
    }
  }

  public static void printed(int n) {
    System.out.println(n); // refused: java.lang.System.out
  }

  public static long timed() {
    return System.nanoTime(); // refused: the native method java.lang.System::nanoTime
  }

  public static int lambda(int n) {
    IntUnaryOperator twice = x -> 2 * x;
    return twice.andThen(twice).applyAsInt(n); // refused: a lambda within the JDK
  }

  public static long referred() {
    LongSupplier clock = System::currentTimeMillis;
    return clock.getAsLong(); // refused: the native method java.lang.System::currentTimeMillis
  }

  public static int captured(int n) {
    return adder(n, n).applyAsInt(n);
  }

  private static IntUnaryOperator adder(int n, int depth) {
    return depth > 0 ? adder(n, depth - 1) : x -> x + n; // refused: escapes as the result of adder
  }

  public static long dispatched(int n) {
    return STEPS[n].applyAsLong(n); // refused: on an object whose class is not known
  }

  public static int uninitialized() {
    return Broken.VALUE; // refused: threw java.lang.NumberFormatException
  }

  public static int text(String s) {
    return s == null ? 0 : 1; // refused: its parameter of type java.lang.String
  }

  public static int digits(int n) {
    return new StringBuilder().append(n).length(); // refused: text that is made at run time
  }

  public static float transcendental(float x) {
    FloatVector v = FloatVector.broadcast(FloatVector.SPECIES_128, x);
    return v.lanewise(VectorOperators.SIN).lane(0); // refused: is not built as vector code
  }

  public static int chain(int n) {
    return n > 0 ? middle(n) : 0;
  }

  private static int middle(int n) {
    return n > 1 ? middle(n - 1) + middle(n - 2) : bottom();
  }

  private static int bottom() {
    return counter++; // refused: reads the mutable static field
  }

  /** These can only be judged once the whole program is known, so each is compiled by itself. */
  static class Whole {
    static final int[] TABLE = {1, 2, 3};
    static final int[][] ROWS = {{1}, {2}};
    static final Cell CELL = new Cell();

    static class Cell {
      int value;
    }

    static void table(int n) {
      TABLE[1] = n; // alone: may write to the static Refused$Whole.TABLE
    }

    static int restored(int n) {
      int old = TABLE[n];
      TABLE[n] = 5;
      int seen = TABLE[0];
      TABLE[n] = old; // alone: may write to the static Refused$Whole.TABLE
      return seen;
    }

    static void passed(int[] a, int n) {
      clear(a, ROWS[n], n);
    }

    private static void clear(int[] a, int[] b, int depth) {
      if (depth > 0) clear(b, a, depth - 1);
      else a[0] = 0; // alone: may write to the static Refused$Whole.ROWS
    }

    static void cloned(int n) {
      ROWS.clone()[n][0] = n; // alone: may write to the static Refused$Whole.ROWS
    }

    static int field() {
      return CELL.value; // alone: may read a mutable field of the static Refused$Whole.CELL
    }

    static boolean joined(int n) {
      return ("n" + n).isEmpty(); // alone: it uses text that is made at run time
    }
  }
}
