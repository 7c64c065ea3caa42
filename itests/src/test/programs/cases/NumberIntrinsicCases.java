package cases;

import harness.Builds;
import harness.Range;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** The intrinsics of numbers, and the host's stubs for them. */
public final class NumberIntrinsicCases {
  @Builds({"Math::abs", "Math::min", "Math::max"})
  public static int[] intMath(int a, int b) {
    return new int[] {
      Math.abs(a),
      Math.min(a, b),
      Math.max(a, b),
      StrictMath.abs(b),
      StrictMath.min(a, 7),
      StrictMath.max(0, b)
    };
  }

  @Builds({"Math::abs", "Math::multiplyHigh", "Math::unsignedMultiplyHigh"})
  public static long[] longMath(long a, long b) {
    return new long[] {
      Math.abs(a),
      Math.min(a, b),
      Math.max(a, b),
      Math.min(a, 1L << 32),
      Math.multiplyHigh(a, b),
      Math.unsignedMultiplyHigh(a, b),
      StrictMath.multiplyHigh(a, -3),
      StrictMath.unsignedMultiplyHigh(a, -3)
    };
  }

  @Builds({"Math::abs", "Math::min", "Math::max"})
  public static float[] floatMath(float a, float b) {
    return new float[] {
      Math.abs(a),
      Math.min(a, b),
      Math.max(a, b),
      StrictMath.min(a, 0f),
      StrictMath.max(-0f, b),
      Math.min(a, a)
    };
  }

  @Builds({"Math::abs", "Math::min", "Math::max"})
  public static double[] doubleMath(double a, double b) {
    return new double[] {
      Math.abs(a),
      Math.min(a, b),
      Math.max(a, b),
      StrictMath.min(a, 0d),
      StrictMath.max(-0d, b),
      Math.max(a, Double.NaN)
    };
  }

  @Builds("Math::sqrt")
  public static double[] rounding(double a) {
    return new double[] {
      Math.sqrt(a),
      Math.floor(a),
      Math.ceil(a),
      Math.rint(a),
      StrictMath.sqrt(a),
      StrictMath.floor(a),
      StrictMath.ceil(a),
      StrictMath.rint(a),
      (float) Math.sqrt((float) a),
      Math.round(a),
      Math.signum(a),
      Math.copySign(3, a + 0 == a ? a : 1)
    };
  }

  public static double[] fusedMultiplyAdd(double a, float b) {
    return new double[] {Math.fma(a, b, -a * b), Math.fma(b, b, 0.1f), StrictMath.fma(0.1, a, a)};
  }

  /** Which NaN a NaN becomes is left open, as everywhere. */
  public static float[] halfPrecision(float a, short b) {
    float widened = Float.float16ToFloat(b);
    return new float[] {
      widened,
      Float.isNaN(a) ? Float.float16ToFloat(Float.floatToFloat16(a)) : Float.floatToFloat16(a),
      Float.isNaN(widened) ? 0 : Float.floatToFloat16(widened * 1.0005f)
    };
  }

  public static long[] lowestBits(int a, long b) {
    return new long[] {a & -a, (a - 1) & a, -b & b, b & (b - 1), (int) b & -(int) b};
  }

  public static long[] nearestIntegers(double a, float b, @Range(from = -3, to = 3) int whole) {
    double half = whole + 0.5;
    return new long[] {
      Math.round(a),
      Math.round(b),
      Math.round(half),
      Math.round(Math.nextDown(half)),
      Math.round(Math.nextDown((float) half)),
      Math.round(whole + 0x1p52),
      Math.round(whole + 0x1p23f),
      Math.round(-Double.MIN_VALUE * whole)
    };
  }

  @Builds("Math::exp")
  public static double[] transcendentals(double a) {
    return new double[] {
      Math.sin(a),
      Math.cos(a),
      Math.tan(a),
      Math.tanh(a),
      Math.cbrt(a),
      Math.exp(a),
      Math.log(a),
      Math.log10(a),
      a
    };
  }

  @Builds("Math::pow")
  public static double[] powers(double a, double b) {
    return new double[] {Math.pow(a, b), Math.pow(b, a), Math.pow(a, 2), Math.pow(a, 0.5)};
  }

  public static long[] exactArithmetic(int a, long b) {
    return new long[] {
      Math.addExact(a, 1),
      Math.multiplyExact(b, a),
      Math.negateExact(b),
      Math.floorMod(b, a),
      Math.toIntExact(b)
    };
  }

  @Builds({"::bitCount", "::numberOfLeadingZeros", "::numberOfTrailingZeros", "::reverseBytes"})
  public static int[] intBits(int a) {
    return new int[] {
      Integer.bitCount(a),
      Integer.numberOfLeadingZeros(a),
      Integer.numberOfTrailingZeros(a),
      Integer.reverseBytes(a),
      Short.reverseBytes((short) a),
      Character.reverseBytes((char) a),
      Integer.highestOneBit(a)
    };
  }

  @Builds({"::bitCount", "::numberOfLeadingZeros", "::numberOfTrailingZeros", "::reverseBytes"})
  public static long[] longBits(long a) {
    return new long[] {
      Long.bitCount(a),
      Long.numberOfLeadingZeros(a),
      Long.numberOfTrailingZeros(a),
      Long.reverseBytes(a),
      Integer.bitCount((int) a)
    };
  }

  @Builds({"::rotateLeft", "::rotateRight"})
  public static long[] rotations(long a, int n) {
    return new long[] {
      Long.rotateLeft(a, n),
      Long.rotateRight(a, n),
      Long.rotateLeft(a, 65),
      Long.rotateRight(a, 0),
      Integer.rotateLeft((int) a, n),
      Integer.rotateRight((int) a, n),
      Integer.rotateLeft((int) a, 32),
      Integer.rotateRight((int) a, 5)
    };
  }

  @Builds("::compareUnsigned")
  public static int[] unsignedComparisons(long a, long b) {
    return new int[] {
      Long.compareUnsigned(a, b),
      Integer.compareUnsigned((int) a, (int) b),
      Long.compareUnsigned(a, 0),
      Integer.compareUnsigned((int) a, -1) < 0 ? 1 : 2
    };
  }

  public static int[] unsignedIntDivision(int a, int b) {
    return new int[] {Integer.divideUnsigned(a, b), Integer.remainderUnsigned(a, b)};
  }

  public static long[] unsignedLongDivision(long a, long b) {
    return new long[] {Long.divideUnsigned(a, b), Long.remainderUnsigned(a, b)};
  }

  @Builds({"::divideUnsigned", "::remainderUnsigned"})
  public static long[] unsignedDivisionWithoutZero(long a, long b) {
    return new long[] {
      Long.divideUnsigned(a, b | 1),
      Long.remainderUnsigned(a, b | 1),
      Integer.divideUnsigned((int) a, (int) b | 1),
      Integer.remainderUnsigned((int) a, (int) b | 1),
      Long.divideUnsigned(a, 7),
      Long.divideUnsigned(a, 10),
      Long.remainderUnsigned(a, -3),
      Long.divideUnsigned(a, Long.MIN_VALUE),
      Integer.divideUnsigned((int) a, 7),
      Integer.remainderUnsigned((int) a, 16),
      Integer.divideUnsigned((int) a, -1)
    };
  }

  @Builds({"::floatToRawIntBits", "::floatToIntBits", "::intBitsToFloat"})
  public static List<Object> floatBits(float a, int b) {
    return List.of(Float.floatToRawIntBits(a), Float.floatToIntBits(a), Float.intBitsToFloat(b));
  }

  @Builds({"::doubleToRawLongBits", "::doubleToLongBits", "::longBitsToDouble"})
  public static List<Object> doubleBits(double a, long b) {
    return List.of(
        Double.doubleToRawLongBits(a), Double.doubleToLongBits(a), Double.longBitsToDouble(b));
  }

  public static int checkIndex(int index, int length) {
    return Objects.checkIndex(index, length);
  }

  public static long checkLongIndex(long index, long length) {
    return Objects.checkIndex(index, length);
  }

  @Builds("::checkIndex")
  public static long checkIndexThatHolds(@Range(to = 9) int index) {
    return Objects.checkIndex(index, 10) + Objects.checkIndex((long) index, Long.MAX_VALUE);
  }

  /** The clocks are read between two readings by code that is not under test. */
  public static boolean clocks() {
    long[] before = readClocks();
    long nanoseconds = System.nanoTime();
    long milliseconds = System.currentTimeMillis();
    long[] after = readClocks();
    return before[0] <= nanoseconds
        && nanoseconds <= after[0]
        && Math.abs(milliseconds - before[1]) < 3_600_000;
  }

  public static long[] checksums(byte[] bytes, @Range(to = 3) int from) {
    CRC32 plain = new CRC32();
    CRC32C castagnoli = new CRC32C();
    plain.update(from - 2);
    plain.update(bytes, from, bytes.length - from);
    castagnoli.update(bytes, from, bytes.length - from);
    long ofArray = plain.getValue();
    plain.update(Direct.BUFFER.clear().put(bytes).flip().position(from));
    return new long[] {ofArray, plain.getValue(), castagnoli.getValue()};
  }

  private static final class Direct {
    static final ByteBuffer BUFFER = ByteBuffer.allocateDirect(64);
  }

  private static long[] readClocks() {
    return new long[] {System.nanoTime(), System.currentTimeMillis()};
  }
}
