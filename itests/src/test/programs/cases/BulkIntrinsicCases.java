package cases;

import static harness.Samples.LENGTHS;
import static harness.Samples.PLACES;
import static harness.Samples.length;
import static harness.Samples.place;

import harness.Builds;
import harness.Internals;
import harness.Range;
import harness.Samples;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import jdk.internal.misc.Unsafe;
import jdk.internal.util.ArraysSupport;

/** Comparing, hashing, filling and moving the elements of arrays, and raw memory. */
public final class BulkIntrinsicCases {
  private static final Unsafe U = Unsafe.getUnsafe();
  private static final long BYTES = Unsafe.ARRAY_BYTE_BASE_OFFSET;
  private static final long MEMORY = U.allocateMemory(256);
  private static final MethodHandle HASH =
      Internals.method("jdk.internal.util.ArraysSupport", "vectorizedHashCode(");
  private static final MethodHandle COPY =
      Internals.method("jdk.internal.misc.Unsafe", "copyMemory0(");
  private static final MethodHandle SET =
      Internals.method("jdk.internal.misc.Unsafe", "setMemory0(");

  @Builds({"Arrays::equals", "::mismatch([Z[", "::mismatch([ZI"})
  public static Object[] compareBooleans(
      @Range(to = LENGTHS) int size, @Range(to = PLACES) int where) {
    int n = length(size);
    boolean[] a = new boolean[n + 2];
    boolean[] b = a.clone();
    b[Math.clamp(1 + place(where, n), 0, n + 1)] = true;
    return new Object[] {
      Arrays.equals(a, where % 4 == 0 ? a.clone() : b),
      ArraysSupport.mismatch(a, b, n),
      ArraysSupport.mismatch(a, 1, b, 1, n)
    };
  }

  @Builds({"Arrays::equals", "::mismatch([B[", "::mismatch([BI"})
  public static Object[] compareBytes(
      @Range(to = LENGTHS) int size, @Range(to = PLACES) int where) {
    int n = length(size);
    byte[] a = Samples.bytes(n + 2, 0);
    byte[] b = a.clone();
    b[Math.clamp(1 + place(where, n), 0, n + 1)] ^= 0x80;
    return new Object[] {
      Arrays.equals(a, where % 4 == 0 ? a.clone() : b),
      ArraysSupport.mismatch(a, b, n),
      ArraysSupport.mismatch(a, 1, b, 1, n)
    };
  }

  @Builds({"Arrays::equals", "::mismatch([C[", "::mismatch([CI"})
  public static Object[] compareChars(
      @Range(to = LENGTHS) int size, @Range(to = PLACES) int where) {
    int n = length(size);
    char[] a = Samples.chars(n + 2, 0);
    char[] b = a.clone();
    b[Math.clamp(1 + place(where, n), 0, n + 1)] ^= 0x8000;
    return new Object[] {
      Arrays.equals(a, where % 4 == 0 ? a.clone() : b),
      ArraysSupport.mismatch(a, b, n),
      ArraysSupport.mismatch(a, 1, b, 1, n)
    };
  }

  @Builds({"Arrays::equals", "::mismatch([S[", "::mismatch([SI"})
  public static Object[] compareShorts(
      @Range(to = LENGTHS) int size, @Range(to = PLACES) int where) {
    int n = length(size);
    short[] a = Samples.shorts(n + 2, 0);
    short[] b = a.clone();
    b[Math.clamp(1 + place(where, n), 0, n + 1)] ^= 1;
    return new Object[] {
      Arrays.equals(a, where % 4 == 0 ? a.clone() : b),
      ArraysSupport.mismatch(a, b, n),
      ArraysSupport.mismatch(a, 1, b, 1, n)
    };
  }

  @Builds({"Arrays::equals", "::mismatch([I[", "::mismatch([II"})
  public static Object[] compareInts(@Range(to = LENGTHS) int size, @Range(to = PLACES) int where) {
    int n = length(size);
    int[] a = Samples.ints(n + 2, 0);
    int[] b = a.clone();
    b[Math.clamp(1 + place(where, n), 0, n + 1)] ^= 1 << 24;
    return new Object[] {
      Arrays.equals(a, where % 4 == 0 ? a.clone() : b),
      ArraysSupport.mismatch(a, b, n),
      ArraysSupport.mismatch(a, 1, b, 1, n)
    };
  }

  @Builds({"Arrays::equals", "::mismatch([J[", "::mismatch([JI"})
  public static Object[] compareLongs(
      @Range(to = LENGTHS) int size, @Range(to = PLACES) int where) {
    int n = length(size);
    long[] a = Samples.longs(n + 2, 0);
    long[] b = a.clone();
    b[Math.clamp(1 + place(where, n), 0, n + 1)] ^= 1L << 63;
    return new Object[] {
      Arrays.equals(a, where % 4 == 0 ? a.clone() : b),
      ArraysSupport.mismatch(a, b, n),
      ArraysSupport.mismatch(a, 1, b, 1, n)
    };
  }

  @Builds("Arrays::equals")
  public static boolean[] equalOrNull(int[] a, int[] b) {
    return new boolean[] {Arrays.equals(a, b), Arrays.equals(a, a), Arrays.equals(null, b)};
  }

  public static int compareShiftedRanges(
      byte[] a, @Range(from = -1, to = 3) int from, @Range(to = 8) int to) {
    return Arrays.compareUnsigned(a, from, to, a, 2, 8);
  }

  /**
   * The method may leave up to seven bytes to its caller. C1 would cut a constant address short.
   */
  @Builds(value = "::vectorizedMismatch", stub = "_vectorizedMismatch")
  public static int compareMemory(@Range(to = LENGTHS) int size, @Range(to = PLACES) int where) {
    int n = length(size) & -Long.BYTES;
    byte[] bytes = new byte[n + 2];
    U.setMemory(MEMORY, 256, (byte) 0);
    bytes[Math.clamp(1 + place(where, n), 0, n + 1)] = 1;
    return ArraysSupport.vectorizedMismatch(bytes, BYTES + 1, null, MEMORY + where % 4, n, 0);
  }

  @Builds({
    "::hashCodeOfUnsigned",
    "::hashCodeOfUTF16",
    "::hashCode([B",
    "::hashCode([C",
    "::hashCode([S",
    "::hashCode([I"
  })
  public static int[] hash(
      @Range(to = LENGTHS) int size, @Range(to = 2) int from, @Range(from = -2, to = 1) int first) {
    int n = length(size);
    byte[] ones = Samples.latin1(Samples.repeated(2 * n, 0xff, -1, 0));
    return new int[] {
      ArraysSupport.hashCodeOfUnsigned(Samples.bytes(n + 2, n), from, n, first),
      ArraysSupport.hashCodeOfUnsigned(ones, 0, n, 0),
      ArraysSupport.hashCodeOfUTF16(Samples.bytes(2 * n + 4, n), from, n, first),
      ArraysSupport.hashCodeOfUTF16(ones, 0, n, 0),
      ArraysSupport.hashCode(Samples.bytes(n + 2, n), from, n, first),
      ArraysSupport.hashCode(Samples.chars(n + 2, n), from, n, first),
      ArraysSupport.hashCode(Samples.shorts(n + 2, n), from, n, first),
      ArraysSupport.hashCode(Samples.ints(n + 2, n), from, n, first)
    };
  }

  /** The codes are those of {@code newarray}. */
  @Builds("::vectorizedHashCode")
  public static int[] hashByCode(@Range(to = LENGTHS) int size) throws Throwable {
    int n = length(size);
    return new int[] {
      (int) HASH.invokeExact((Object) Samples.bytes(n + 1, n), 1, n, 7, 4),
      (int) HASH.invokeExact((Object) Samples.bytes(2 * n + 2, n), 1, n, 7, 5),
      (int) HASH.invokeExact((Object) Samples.chars(n + 1, n), 1, n, 7, 5),
      (int) HASH.invokeExact((Object) Samples.bytes(n + 1, n), 1, n, 7, 8),
      (int) HASH.invokeExact((Object) Samples.shorts(n + 1, n), 1, n, 7, 9),
      (int) HASH.invokeExact((Object) Samples.ints(n + 1, n), 1, n, 7, 10)
    };
  }

  @Builds("::hashCode")
  public static int hashBadRanges(int[] a, int from, int count) {
    return ArraysSupport.hashCode(a, from, count, 1);
  }

  @Builds({
    "::fill([ZII",
    "::fill([BII",
    "::fill([CII",
    "::fill([SII",
    "::fill([III",
    "::fill([JII",
    "::fill([FII",
    "::fill([DII"
  })
  public static Object[] fillRanges(@Range(to = LENGTHS) int size, @Range(to = 1) int from) {
    int to = from + length(size);
    boolean[] z = new boolean[to + 1];
    byte[] b = new byte[to + 1];
    char[] c = new char[to + 1];
    short[] s = new short[to + 1];
    int[] i = new int[to + 1];
    long[] j = new long[to + 1];
    float[] f = new float[to + 1];
    double[] d = new double[to + 1];
    Arrays.fill(z, from, to, true);
    Arrays.fill(b, from, to, (byte) -size);
    Arrays.fill(c, from, to, (char) -size);
    Arrays.fill(s, from, to, (short) -size);
    Arrays.fill(i, from, to, -size);
    Arrays.fill(j, from, to, -size - (1L << 40));
    Arrays.fill(f, from, to, -(float) size);
    Arrays.fill(d, from, to, -(double) size);
    return new Object[] {z, b, c, s, i, j, f, d};
  }

  @Builds({
    "::fill([ZZ",
    "::fill([BB",
    "::fill([CC",
    "::fill([SS",
    "::fill([II)",
    "::fill([JJ",
    "::fill([FF",
    "::fill([DD"
  })
  public static void fillAll(
      boolean[] z, byte[] b, char[] c, short[] s, int[] i, long[] j, float[] f, double[] d) {
    Arrays.fill(z, true);
    Arrays.fill(b, (byte) -2);
    Arrays.fill(c, '\u20ac');
    Arrays.fill(s, (short) -2);
    Arrays.fill(i, 0);
    Arrays.fill(j, Long.MIN_VALUE + 1);
    Arrays.fill(f, -0f);
    Arrays.fill(d, 0.1);
  }

  @Builds("::fill")
  public static void fillBadRanges(char[] a, int from, int to) {
    Arrays.fill(a, from, to, 'x');
  }

  /** A known count goes through registers, also where the ranges overlap. */
  @Builds("::arraycopy")
  public static Object[] copyFew(@Range(from = -1, to = 5) int from, @Range(to = 5) int to) {
    byte[] bytes = Samples.bytes(36, 1);
    long[] longs = Samples.longs(8, 2);
    char[] chars = Samples.chars(12, 3);
    System.arraycopy(bytes, from, bytes, to, 0);
    System.arraycopy(bytes, from, bytes, to, 1);
    System.arraycopy(bytes, from, bytes, to, 3);
    System.arraycopy(bytes, from, bytes, to, 7);
    System.arraycopy(bytes, from, bytes, to, 31);
    System.arraycopy(chars, from, chars, to, 5);
    System.arraycopy(longs, from, longs, to, 3);
    return new Object[] {bytes, longs, chars};
  }

  /** An array of objects takes any element without a check. */
  @Builds("::arraycopy")
  public static Object[] copyIntoObjects(Object[] from, @Range(from = -1, to = 3) int count) {
    Object[] to = new Object[3];
    System.arraycopy(from, 0, to, 0, count);
    System.arraycopy(from, 0, from, 1, count - 1);
    return to;
  }

  @Builds({"::copyMemory0", "::setMemory0"})
  public static long moveMemory(
      @Range(from = 1, to = LENGTHS) int size, @Range(to = 8) int from, @Range(to = 1) int half)
      throws Throwable {
    long n = length(size);
    long to = 4 * half;
    byte[] bytes = Samples.bytes(300, size);
    SET.invokeExact((Object) U, (Object) null, MEMORY, 256L, (byte) -size);
    COPY.invokeExact((Object) U, (Object) bytes, BYTES + from, (Object) bytes, BYTES + to, n);
    COPY.invokeExact((Object) U, (Object) bytes, BYTES + from, (Object) null, MEMORY + to, n);
    COPY.invokeExact((Object) U, (Object) null, MEMORY, (Object) bytes, BYTES + 150, 150L);
    SET.invokeExact((Object) U, (Object) bytes, BYTES + from + 8, n / 2 + 1, (byte) -from);
    return Samples.summary(bytes);
  }
}
