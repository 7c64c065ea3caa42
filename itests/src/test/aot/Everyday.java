import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;

/** Idioms that are not written with a compiler in mind. */
public class Everyday {
  private static final List<Integer> PRIMES = List.of(2, 3, 5);

  enum Color {
    RED(1),
    GREEN(2),
    BLUE(4);

    final int mask;

    Color(int mask) {
      this.mask = mask;
    }
  }

  public static int values(int n) {
    Color[] own = Color.values();
    own[0] = own[n % 4];
    int sum = 0;
    for (Color color : Color.values()) sum = 10 * sum + color.mask;
    return 10 * sum + own[0].mask;
  }

  public static int cloned(int[][] rows, int n) {
    int[][] copy = rows.clone();
    copy[0] = new int[] {n};
    copy[1][0]++;
    return copy[n % 3][0] + rows[0][0];
  }

  record Cell(int row, int column) {}

  public static int localRecords(int n) {
    Cell[] cells = new Cell[n];
    for (int i = 0; i < n; i++) cells[i] = new Cell(i, n);
    int sum = 0;
    for (Cell cell : cells) sum += cell.row() * cell.column();
    return sum;
  }

  public static int eitherTable(int n) {
    int[][] rows = n % 2 == 0 ? new int[n][] : new int[3][];
    rows[2] = new int[] {n, 7};
    return rows[n % 3][1];
  }

  interface Step {
    int from(int x);
  }

  static class Up implements Step {
    public int from(int x) {
      return x + 1;
    }
  }

  static class Down implements Step {
    public int from(int x) {
      return x - 1;
    }
  }

  /** Nothing but the call uses the objects, and their classes have no other instances. */
  public static int onlyReceivers(int n) {
    Step step = n % 2 == 0 ? new Up() : new Down();
    int sum = 0;
    for (int i = 0; i < n; i++) sum += step.from(i);
    return sum;
  }

  /** The same with constants. */
  public static boolean isLetter(char letter) {
    return Character.isLetter(letter);
  }

  record Tally(int[] counts) implements AutoCloseable {
    public void close() {
      counts[0]++;
    }
  }

  static class Checked extends Exception {}

  public static int withResources(int[] a, int n) throws Checked {
    try (Tally _ = new Tally(a)) {
      if (n > 60) throw new Checked();
      return a[n];
    }
  }

  public static int overflowCaught(int n) {
    try {
      return n % 20 == 0 ? endless(n) : n;
    } catch (StackOverflowError e) {
      return -1;
    }
  }

  private static int endless(int n) {
    return endless(n + 1) + 1;
  }

  public static int wronglyStored(int n) {
    Object[] texts = new String[1];
    texts[0] = n > 5 ? "text" : PRIMES;
    return texts.length;
  }

  public static int library(int[] a, int n) {
    Arrays.setAll(a, i -> i * n);
    OptionalInt found = n > 5 ? OptionalInt.of(Arrays.binarySearch(a, 60)) : OptionalInt.empty();
    return found.orElseThrow() + PRIMES.get(n % 3) + "0123456789abcdef".charAt(n / 4);
  }
}
