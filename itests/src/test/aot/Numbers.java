/**
 * The library's arithmetic. A method whose name starts with "about" may be off in the last place.
 */
public class Numbers {
  public static double aboutSine(double x) {
    return Math.sin(x);
  }

  public static double aboutCosine(double x) {
    return Math.cos(x);
  }

  public static double aboutTangent(double x) {
    return Math.tan(x);
  }

  public static double aboutExponential(double x) {
    return Math.exp(x);
  }

  public static double aboutLogarithm(double x) {
    return Math.log(x);
  }

  public static double aboutDecades(double x) {
    return Math.log10(x);
  }

  public static double aboutPower(double x, double y) {
    return Math.pow(x, y);
  }

  public static double aboutTanh(double x) {
    return Math.tanh(x);
  }

  public static double aboutCubeRoot(double x) {
    return Math.cbrt(x);
  }

  public static double strictSine(double x) {
    return StrictMath.sin(x);
  }

  public static double strictPower(double x, double y) {
    return StrictMath.pow(x, y);
  }

  public static double angle(double y, double x) {
    return Math.atan2(y, x) + Math.hypot(x, y);
  }

  public static double remainder(double x, float y, float z) {
    return x % y + y % z;
  }

  public static double fused(double x, double y, float z) {
    return Math.fma(x, y, Math.fma(z, z, -1f));
  }

  public static double rounded(double x, float y) {
    return Math.floor(x) + 3 * Math.ceil(x) + 5 * Math.rint(x) + Math.round(x) + Math.round(y);
  }

  public static float extremes(float x, float y) {
    return Math.copySign(Math.min(x, y), Math.max(x, y)) * Math.signum(y) + (float) Math.sqrt(x);
  }

  public static long exact(int a, long b) {
    return Math.addExact(a, 1) + Math.multiplyExact(b, 3) + Math.toIntExact(b >> 8);
  }

  public static long division(long a, int b) {
    return Math.floorMod(a, b) + Long.divideUnsigned(a, b) + Integer.remainderUnsigned((int) a, b);
  }

  public static long bits(long a, int b) {
    return Long.bitCount(a)
        + Long.reverse(a)
        + Integer.numberOfLeadingZeros(b)
        + Long.rotateLeft(a, b)
        + Integer.highestOneBit(b)
        + Math.multiplyHigh(a, b);
  }
}
