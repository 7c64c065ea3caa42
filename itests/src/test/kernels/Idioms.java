import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntUnaryOperator;

/** Java that has no twin in OpenCL C: objects, exceptions and the standard library. */
public final class Idioms {
  private static final byte[] BYTES = {3, -1, 4, -1, 5};
  private static final double[] WEIGHTS = {0.25, 0.5, 0.25};
  private static final boolean[] FLAGS = {true, false, false, true};
  private static final Vector UP = new Vector(0, 1, 0);

  private Idioms() {}

  private record Vector(float x, float y, float z) {
    Vector plus(Vector other) {
      return new Vector(x + other.x, y + other.y, z + other.z);
    }

    Vector times(float factor) {
      return new Vector(x * factor, y * factor, z * factor);
    }

    float dot(Vector other) {
      return x * other.x + y * other.y + z * other.z;
    }
  }

  private record Ray(Vector from, Vector way) {}

  private record View(int[] array, int start) {
    int get(int index) {
      return array[start + index];
    }
  }

  private sealed interface Shape {}

  private record Square(int side) implements Shape {}

  private record Oblong(int width, int height) implements Shape {}

  private enum Colour {
    RED,
    GREEN,
    BLUE
  }

  private static final class Generator {
    private long state;

    Generator(long seed) {
      state = seed;
    }

    int next() {
      state = state * 0x5DEECE66DL + 11;
      return (int) (state >>> 16);
    }
  }

  public static void records(int i, float[] in, float[] out) {
    Ray ray = new Ray(new Vector(i, in[i], 1), UP);
    for (int step = 0; step < (i & 7); step++) {
      Vector way = ray.from().dot(ray.way()) > 9 ? ray.way().times(-0.5f) : ray.way();
      ray = new Ray(ray.from().plus(way), way);
    }
    out[i] = ray.from().dot(ray.from());
  }

  public static void views(int i, int[] a, int[] b, int[] out) {
    View view = a[i] > 0 ? new View(a, i / 2) : new View(b, i / 3);
    out[i] = view.get(0) - view.get(1);
  }

  public static void shapes(int i, int[] out) {
    Shape shape = out[i] > 0 ? new Square(i) : new Oblong(i, out[i]);
    out[i] =
        switch (shape) {
          case Square(int side) -> side * side;
          case Oblong(int width, int height) -> width * height;
        };
  }

  public static void lambdas(int i, int[] out) {
    out[i] = twice(x -> x * i + 1, out[i]) + twice(Math::abs, -i);
  }

  private static int twice(IntUnaryOperator step, int start) {
    return step.applyAsInt(step.applyAsInt(start));
  }

  public static void enums(int i, int[] out) {
    Colour colour = out[i] > 0 ? Colour.RED : out[i] < -50 ? Colour.GREEN : Colour.BLUE;
    int weight =
        switch (colour) {
          case RED -> 30;
          case GREEN -> 59;
          case BLUE -> 11;
        };
    out[i] = weight + colour.ordinal();
  }

  public static void mutableObject(int i, long seed, int[] out) {
    Generator generator = new Generator(seed + i);
    int draws = 0;
    while (generator.next() % 5 != 0) {
      draws++;
    }
    out[i] = draws ^ generator.next();
  }

  public static void catches(int i, int[] in, int[] out) {
    try {
      out[i] = in[in[i]] / (in[i] & 3);
    } catch (ArithmeticException byZero) {
      out[i] = -1;
    } catch (IndexOutOfBoundsException outside) {
      out[i] = -2;
    } finally {
      out[i] *= 3;
    }
  }

  public static void throwsWithAMessage(int i, int[] out) {
    if (out[i] == 0) {
      throw new IllegalArgumentException("item " + i + " is zero");
    }
    out[i] = Objects.requireNonNull(out).length + Math.addExact(out[i], i);
  }

  public static void tables(int i, int[] in, double[] out) {
    double sum = "a text".charAt(i % 6) + BYTES[i % 5];
    for (double weight : WEIGHTS) {
      sum += FLAGS[in[i] & 3] ? weight * in[i] : WEIGHTS[i % 3];
    }
    out[i] = sum;
  }

  public static void ownArrays(int i, int[] in, int[] out) {
    int[] large = new int[1500];
    short[] small = new short[(i & 7) + 1];
    Arrays.fill(small, (short) in[i]);
    System.arraycopy(in, i / 2, large, 1400 + (i & 15), 20);
    large[(in[i] & 63) + 1400] += small[i & 7];
    int[] copy = in[i] > 0 ? new int[] {1, i, 3} : large;
    out[i] = large[1410] + large[1400 + (i & 63)] + large[i] + copy[i % 3];
  }

  public static void integerLibrary(int i, int[] a, long[] b, long[] out) {
    int x = a[i];
    long y = b[i];
    long sum = Integer.bitCount(x) + Long.numberOfTrailingZeros(y) + Integer.reverse(x);
    sum += Long.reverseBytes(y) + Long.rotateLeft(y, x) + Integer.highestOneBit(x);
    sum += Math.floorMod(y, x | 1) + Math.floorDiv(x, 7) + Math.ceilDiv(y, -3L);
    sum += Integer.divideUnsigned(x, i + 1) + Long.remainderUnsigned(y, x | 1L);
    sum += Math.multiplyHigh(y, sum) + Math.unsignedMultiplyHigh(y, x) + Math.clamp(y, -9, 99);
    sum += Long.compareUnsigned(y, x) + Long.signum(y) + Integer.compress(x, i) + Math.abs(y);
    out[i] = sum + Short.reverseBytes((short) x) + Character.reverseBytes((char) x);
  }

  public static void rounding(int i, float[] a, double[] b, long[] out) {
    float x = a[i];
    double y = b[i];
    long sum = Math.round(x) + 3 * Math.round(y) + Math.getExponent(y) + Float.compare(x, 1);
    sum = sum * 31 + Double.doubleToLongBits(Math.rint(y) + Math.floor(x) + Math.ceil(y));
    sum =
        sum * 31
            + Float.floatToIntBits(Math.copySign(Math.ulp(x), Math.signum(Float.isNaN(x) ? 1 : x)));
    sum = sum * 31 + Double.doubleToLongBits(Math.scalb(Math.nextUp(y), i - 99) + y % x);
    out[i] = sum + Float.floatToIntBits(Float.float16ToFloat(Float.floatToFloat16(x)));
  }

  /** Each of the four has private arrays for reducing a large angle. */
  public static void angles(int i, double[] out) {
    double x = out[i];
    out[i] = StrictMath.sin(x) + StrictMath.cos(x * 3) + StrictMath.tan(x + 1) + StrictMath.sin(i);
  }

  public static void powers(int i, double[] out) {
    double x = out[i];
    out[i] =
        StrictMath.pow(Math.abs(x), 0.3)
            + StrictMath.exp(1 / x)
            + StrictMath.log(i + 0.5)
            + StrictMath.hypot(x, i);
  }

  public static void booleansAndChars(int i, boolean flip, char[] text, boolean[] out) {
    out[i] ^= flip != (text[i] >= 'a' && text[i] <= 'z') || Character.isSurrogate(text[i]);
    text[i] += i;
  }
}
