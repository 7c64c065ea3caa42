import dev.tenon.gpu.Gpu;
import java.lang.invoke.VarHandle;

/**
 * Methods that cannot be kernels. A comment gives a word of the reason, on the line to be named.
 */
public final class Refused {
  private static int counter;

  /** A struct. */
  public record Point(int x, int y) {}

  private Refused() {}

  public static int returnsAValue(int i) {
    return i; // refused: void
  }

  public static void hasNoIndex(long i, int[] out) {
    out[0] = 1; // refused: index
  }

  public static void takesAnObject(int i, String text, int[] out) {
    out[i] = text.length(); // refused: String
  }

  public static void takesAMatrix(int i, int[][] out) {
    out[i][i] = 1; // refused: int[][]
  }

  public static void recurses(int i, int[] out) {
    out[i] = fibonacci(i);
  }

  private static int fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); // refused: recurs
  }

  public static void allocates(int i, int[] out) {
    int[] own = new int[out[i]]; // refused: allocat
    own[out[0]] = i;
    out[i] = own[i];
  }

  public static void callsNativeCode(int i, long[] out) {
    out[i] = System.nanoTime(); // refused: nanoTime
  }

  public static void writesAStaticField(int i) {
    counter = i; // refused: counter
  }

  public static void sharesAVaryingLength(int i, int length, int[] out) {
    int[] shared = Gpu.sharedInts(length); // refused: constant
    shared[i] = i;
    out[i] = shared[0];
  }

  public static void sharesTooMuch(int i, long[] out) {
    long[] shared = Gpu.sharedLongs(9000); // refused: 72000 bytes
    shared[i] = i;
    out[i] = shared[0];
  }

  public static void takesARecord(int i, Point point, int[] out) {
    out[i] = point.x(); // refused: pass the components
  }

  public static void mixesMemories(int i, int[] out) {
    int[] either = out[i] > 0 ? Gpu.sharedInts(64) : out; // refused: on one path
    either[i] = 1;
  }

  public static void addsAtomicallyToItsOwn(int i, int[] out) {
    int[] own = new int[4];
    Gpu.atomicAdd(own, i, 1); // refused: atomic
    out[i] = own[out[i]];
  }

  public static void fences(int i, int[] out) {
    out[i] = 1;
    VarHandle.fullFence(); // refused: barrier
  }

  /** What shows only once all kernels are compiled. */
  public static final class Late {
    private static final int[][] ROWS = {{1, 2}, {3, 4}};

    private Late() {}

    public static void readsATableOfRows(int i, int[] out) {
      int column = out[i];
      out[i] = ROWS[i][column]; // refused: refers to other objects
    }
  }
}
