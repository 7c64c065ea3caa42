import static jdk.incubator.vector.VectorOperators.*;

import jdk.incubator.vector.*;

/** The Vector API, with each way in which its methods fail. */
public class Vectors {
  static final VectorSpecies<Integer> INTS = IntVector.SPECIES_256;
  static final VectorSpecies<Integer> PREFERRED = IntVector.SPECIES_PREFERRED;
  static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_128;
  static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_128;
  static final IntVector WEIGHTS = IntVector.zero(INTS).addIndex(3);
  static final VectorShuffle<Integer> REVERSE = VectorShuffle.fromOp(INTS, i -> 7 - i);

  public static int dot(int[] a, int[] b) {
    IntVector sum = IntVector.zero(PREFERRED);
    int i = 0;
    if (b.length < a.length) throw new IllegalArgumentException("b is short");
    for (; i < PREFERRED.loopBound(a.length); i += PREFERRED.length()) {
      sum = step(sum, IntVector.fromArray(PREFERRED, a, i), IntVector.fromArray(PREFERRED, b, i));
    }
    int total = sum.reduceLanes(ADD);
    for (; i < a.length; i++) total += a[i] * b[i];
    return total;
  }

  private static IntVector step(IntVector sum, IntVector a, IntVector b) {
    return sum.add(a.mul(b));
  }

  public static void masked(float[] x, float[] y, float k) {
    for (int i = 0; i < x.length; i += FLOATS.length()) {
      VectorMask<Float> m = FLOATS.indexInRange(i, x.length);
      FloatVector.fromArray(FLOATS, x, i, m)
          .fma(FloatVector.broadcast(FLOATS, k), FloatVector.fromArray(FLOATS, y, i, m))
          .intoArray(y, i, m);
    }
  }

  public static void constants(int[] a, int n) {
    IntVector.fromArray(INTS, a, n).rearrange(REVERSE).mul(WEIGHTS).intoArray(a, 0);
  }

  public static int caught(int[] a, int n) {
    try {
      return WEIGHTS.div(IntVector.fromArray(INTS, a, n)).reduceLanes(MAX);
    } catch (IndexOutOfBoundsException e) {
      return -7;
    }
  }

  public static void indexed(int[] a, int[] b, int n) {
    int[] map = {3, 1, 4, 1, 5, 9, 2, 6};
    IntVector.fromArray(INTS, a, n, map, 0).intoArray(b, n, map, n / 60);
  }

  public static int lane(int n) {
    return WEIGHTS.lane(n % 12);
  }

  public static int withLane(int n) {
    return WEIGHTS.withLane(n % 12, 5).reduceLanes(ADD);
  }

  public static boolean laneIsSet(int n) {
    return WEIGHTS.lt(9).laneIsSet(n % 12);
  }

  public static int slice(int n) {
    return WEIGHTS.slice(n % 12, WEIGHTS.neg()).lane(2);
  }

  public static int unslice(int n) {
    return WEIGHTS.unslice(n % 12, WEIGHTS, n % 3).lane(2);
  }

  public static long part(int n) {
    return ((LongVector) WEIGHTS.convert(I2L, n % 3)).reduceLanes(ADD);
  }

  public static byte fitting(int n) {
    return ByteVector.zero(BYTES).broadcast(3L * n).lane(1);
  }

  public static byte scale(int n) {
    return ByteVector.zero(BYTES).addIndex(n % 12).lane(15);
  }

  public static int source(int n) {
    return REVERSE.laneSource(n % 12);
  }

  public static int checkIndex(int n) {
    return REVERSE.checkIndex(n % 12);
  }

  public static int zip(int n) {
    return VectorShuffle.makeZip(INTS, n % 3).laneSource(2);
  }

  public static int unzip(int n) {
    return VectorShuffle.makeUnzip(INTS, n % 3).laneSource(2);
  }

  public static int iota(int n) {
    return VectorShuffle.iota(BYTES, 3 * n, n % 4, true).laneSource(5);
  }

  public static int checkIndexes(int n) {
    return WEIGHTS.and(n).toShuffle().checkIndexes().laneSource(1);
  }

  public static int maskOf(boolean[] bits) {
    return VectorMask.fromValues(INTS, bits).trueCount();
  }

  public static int shuffleOf(int[] a) {
    return VectorShuffle.fromValues(INTS, a).laneSource(3);
  }

  public static int arrayed(int n) {
    return WEIGHTS.add(n).toArray()[n % 9];
  }
}
