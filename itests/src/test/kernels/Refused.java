import dev.tenon.gpu.Gpu;

/**
 * Methods that cannot be kernels. A comment gives a word of the reason, on the line to be named.
 */
public final class Refused {
  private static int counter;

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
}
