package cases;

import static harness.Samples.LENGTHS;
import static harness.Samples.length;

import harness.Builds;
import harness.Internals;
import harness.Range;
import harness.Samples;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import jdk.internal.misc.Unsafe;

/** The VM's stubs for {@code BigInteger} and for sorting. */
public final class NumericStubCases {
  /** Partitioning stops its scans at an element between the pivots, which its caller ensures. */
  private static final int SENTINEL = 3;

  private static final String BIG = "java.math.BigInteger";
  private static final String QUICKSORT = "java.util.DualPivotQuicksort";
  private static final MethodHandle MULTIPLY = Internals.method(BIG, "implMultiplyToLen(");
  private static final MethodHandle SQUARE = Internals.method(BIG, "implSquareToLen(");
  private static final MethodHandle MULTIPLY_ADD = Internals.method(BIG, "implMulAdd(");
  private static final MethodHandle MONTGOMERY = Internals.method(BIG, "implMontgomeryMultiply(");
  private static final MethodHandle MONTGOMERY_SQUARE =
      Internals.method(BIG, "implMontgomerySquare(");
  private static final MethodHandle SHIFT_LEFT = Internals.method(BIG, "shiftLeftImplWorker(");
  private static final MethodHandle SHIFT_RIGHT = Internals.method(BIG, "shiftRightImplWorker(");
  private static final MethodHandle SORT = Internals.method(QUICKSORT, "sort(Ljava/lang/Class;");
  private static final MethodHandle PARTITION = Internals.method(QUICKSORT, "partition(");
  private static final Map<String, Object> OPERATIONS = new HashMap<>();
  private static final Object SORTER =
      operation("SortOperation", (_, _, all) -> sortSlowly(all[0], (int) all[1], (int) all[2]));

  @Builds(value = "::implMultiplyToLen", stub = "_multiplyToLen")
  public static int[] multiply(
      @Range(from = 1, to = 18) int left, @Range(from = 1, to = 9) int right) throws Throwable {
    int[] product = Samples.ints(left + right + 1, 3);
    return (int[])
        MULTIPLY.invokeExact(
            Samples.ints(left + 1, 1), left, Samples.ints(right, 2), right, product);
  }

  @Builds(value = "::implMultiplyToLen", stub = "_multiplyToLen")
  public static int[] multiplyBadLengths(
      int[] x, @Range(from = -1, to = 3) int length, int[] product) throws Throwable {
    return (int[]) MULTIPLY.invokeExact(x, length, new int[] {-1, -1}, 2, product);
  }

  @Builds(value = "::implSquareToLen", stub = "_squareToLen")
  public static int[] square(@Range(from = 1, to = 25) int length) throws Throwable {
    return (int[])
        SQUARE.invokeExact(
            Samples.ints(length + 1, length), length, Samples.ints(2 * length, 1), 2 * length);
  }

  @Builds(value = "::implMulAdd", stub = "_mulAdd")
  public static Object[] multiplyAdd(
      @Range(to = 11) int length, @Range(to = 1) int skipped, int factor) throws Throwable {
    int[] sum = Samples.ints(length + 2, 1);
    int carry =
        (int) MULTIPLY_ADD.invokeExact(sum, Samples.ints(length + 1, 2), skipped, length, factor);
    return new Object[] {carry, sum};
  }

  /** A result need not be the least of its class. */
  @Builds(
      value = {"::implMontgomeryMultiply", "::implMontgomerySquare"},
      stub = "_montgomeryMultiply")
  public static Object[] montgomery(@Range(from = 1, to = 6) int longs) throws Throwable {
    int n = 2 * longs;
    int[] modulus = Samples.ints(n, 1);
    modulus[0] |= Integer.MIN_VALUE;
    modulus[n - 1] |= 1;
    int[] a = Samples.ints(n, 2);
    a[0] >>>= 1;
    long inverse = negatedInverse((long) modulus[n - 2] << 32 | modulus[n - 1] & 0xffffffffL);
    int[] square = (int[]) MONTGOMERY_SQUARE.invokeExact(a, modulus, n, inverse, new int[n]);
    int[] product = (int[]) MONTGOMERY.invokeExact(a, square, modulus, n, inverse, new int[n]);
    return new Object[] {residue(square, modulus), residue(product, modulus)};
  }

  @Builds(
      value = {"::shiftLeftImplWorker", "::shiftRightImplWorker"},
      stub = "_bigIntegerLeftShiftWorker")
  public static Object[] shift(
      @Range(from = 1, to = 25) int size, @Range(to = 1) int start, @Range(to = 2) int third)
      throws Throwable {
    int n = length(size);
    int[] left = new int[n + 1];
    int[] right = new int[n + 1];
    SHIFT_LEFT.invokeExact(left, Samples.ints(n + 1, n), start, 1 + 15 * third, n);
    SHIFT_RIGHT.invokeExact(right, Samples.ints(n + 1, n), start, 1 + 15 * third, n);
    return new Object[] {left, right};
  }

  @Builds(
      value = {"::sort", "::partition"},
      stub = "_array_sort")
  public static int[] sortInts(@Range(from = 8, to = LENGTHS) int size, boolean onePivot)
      throws Throwable {
    int n = length(size);
    int[] a = Samples.ints(n, n);
    long base = Unsafe.ARRAY_INT_BASE_OFFSET;
    int low = 2;
    int high = onePivot ? low : n - 3;
    if (a[low] > a[high]) {
      low = high;
      high = 2;
    }
    a[SENTINEL] = a[low];
    int[] middle =
        (int[])
            PARTITION.invokeExact(
                (Object) int.class,
                (Object) a,
                base,
                1,
                n - 1,
                low,
                high,
                partitioner("[I", onePivot));
    SORT.invokeExact((Object) int.class, (Object) a, base, 1, middle[0], SORTER);
    SORT.invokeExact((Object) int.class, (Object) a, base, middle[0], middle[1], SORTER);
    SORT.invokeExact((Object) int.class, (Object) a, base, middle[1], n - 1, SORTER);
    return a;
  }

  @Builds(
      value = {"::sort", "::partition"},
      stub = "_array_sort")
  public static float[] sortFloats(@Range(from = 8, to = LENGTHS) int size, boolean onePivot)
      throws Throwable {
    int n = length(size);
    float[] a = floats(n);
    long base = Unsafe.ARRAY_FLOAT_BASE_OFFSET;
    int low = 2;
    int high = onePivot ? low : n - 3;
    if (a[low] > a[high]) {
      low = high;
      high = 2;
    }
    a[SENTINEL] = a[low];
    int[] middle =
        (int[])
            PARTITION.invokeExact(
                (Object) float.class,
                (Object) a,
                base,
                1,
                n - 1,
                low,
                high,
                partitioner("[F", onePivot));
    SORT.invokeExact((Object) float.class, (Object) a, base, 1, middle[0], SORTER);
    SORT.invokeExact((Object) float.class, (Object) a, base, middle[0], middle[1], SORTER);
    SORT.invokeExact((Object) float.class, (Object) a, base, middle[1], n - 1, SORTER);
    return a;
  }

  @Builds(
      value = {"::sort", "::partition"},
      stub = {"_array_sort", "supports_avx512_simd_sort"})
  public static long[] sortLongs(@Range(from = 8, to = LENGTHS) int size, boolean onePivot)
      throws Throwable {
    int n = length(size);
    long[] a = Samples.longs(n, n);
    long base = Unsafe.ARRAY_LONG_BASE_OFFSET;
    int low = 2;
    int high = onePivot ? low : n - 3;
    if (a[low] > a[high]) {
      low = high;
      high = 2;
    }
    a[SENTINEL] = a[low];
    int[] middle =
        (int[])
            PARTITION.invokeExact(
                (Object) long.class,
                (Object) a,
                base,
                1,
                n - 1,
                low,
                high,
                partitioner("[J", onePivot));
    SORT.invokeExact((Object) long.class, (Object) a, base, 1, middle[0], SORTER);
    SORT.invokeExact((Object) long.class, (Object) a, base, middle[0], middle[1], SORTER);
    SORT.invokeExact((Object) long.class, (Object) a, base, middle[1], n - 1, SORTER);
    return a;
  }

  @Builds(
      value = {"::sort", "::partition"},
      stub = {"_array_sort", "supports_avx512_simd_sort"})
  public static double[] sortDoubles(@Range(from = 8, to = LENGTHS) int size, boolean onePivot)
      throws Throwable {
    int n = length(size);
    double[] a = doubles(n);
    long base = Unsafe.ARRAY_DOUBLE_BASE_OFFSET;
    int low = 2;
    int high = onePivot ? low : n - 3;
    if (a[low] > a[high]) {
      low = high;
      high = 2;
    }
    a[SENTINEL] = a[low];
    int[] middle =
        (int[])
            PARTITION.invokeExact(
                (Object) double.class,
                (Object) a,
                base,
                1,
                n - 1,
                low,
                high,
                partitioner("[D", onePivot));
    SORT.invokeExact((Object) double.class, (Object) a, base, 1, middle[0], SORTER);
    SORT.invokeExact((Object) double.class, (Object) a, base, middle[0], middle[1], SORTER);
    SORT.invokeExact((Object) double.class, (Object) a, base, middle[1], n - 1, SORTER);
    return a;
  }

  private static long negatedInverse(long odd) {
    long inverse = odd;
    for (int i = 0; i < 5; i++) {
      inverse *= 2 - odd * inverse;
    }
    return -inverse;
  }

  private static String residue(int[] magnitude, int[] modulus) {
    return number(magnitude, modulus.length).mod(number(modulus, modulus.length)).toString(16);
  }

  private static BigInteger number(int[] magnitude, int length) {
    ByteBuffer bytes = ByteBuffer.allocate(length * Integer.BYTES);
    bytes.asIntBuffer().put(magnitude, 0, length);
    return new BigInteger(1, bytes.array());
  }

  private static float[] floats(int length) {
    int[] ints = Samples.ints(length, length);
    float[] floats = new float[length];
    for (int i = 0; i < length; i++) {
      floats[i] = ints[i];
    }
    return floats;
  }

  private static double[] doubles(int length) {
    return Arrays.stream(Samples.longs(length, length)).asDoubleStream().toArray();
  }

  /** The library's own partitioning, which the method falls back on. */
  private static Object partitioner(String array, boolean onePivot) {
    String signature = (onePivot ? "partitionSinglePivot(" : "partitionDualPivot(").concat(array);
    return OPERATIONS.computeIfAbsent(
        signature,
        _ -> {
          MethodHandle method = Internals.method(QUICKSORT, signature);
          return operation("PartitionOperation", (_, _, all) -> method.invokeWithArguments(all));
        });
  }

  private static Object sortSlowly(Object array, int from, int to) {
    Object[] boxes = new Object[to - from];
    Arrays.setAll(boxes, i -> Array.get(array, from + i));
    Arrays.sort(boxes);
    for (int i = from; i < to; i++) {
      Array.set(array, i, boxes[i - from]);
    }
    return null;
  }

  private static Object operation(String name, InvocationHandler body) {
    Class<?> type = Class.forName(Object.class.getModule(), QUICKSORT + "$" + name);
    return Proxy.newProxyInstance(null, new Class<?>[] {type}, body);
  }
}
