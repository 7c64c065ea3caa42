package cases;

import harness.Hierarchy.Leaf;
import harness.Hierarchy.Left;
import harness.Hierarchy.Level1;
import harness.Hierarchy.Level10;
import harness.Hierarchy.Level2;
import harness.Hierarchy.Level7;
import harness.Hierarchy.Level8;
import harness.Hierarchy.Level9;
import harness.Hierarchy.Right;
import harness.Hierarchy.Top;
import harness.Hierarchy.Unimplemented;
import harness.Outcome;
import harness.Range;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/** Fields, arrays, allocation and type tests. */
public final class ObjectCases {
  private static final class Fields {
    boolean z;
    byte b;
    short s;
    char c;
    int i;
    long j;
    float f;
    double d;
    Object a;
  }

  private static final class Volatiles {
    volatile boolean z;
    volatile byte b;
    volatile short s;
    volatile char c;
    volatile int i;
    volatile long j;
    volatile float f;
    volatile double d;
    volatile Object a;
  }

  private static final class Statics {
    static boolean z;
    static byte b;
    static short s;
    static char c;
    static int i;
    static volatile long j;
    static float f;
    static volatile double d;
    static Object a;
    static final int[] TABLE = {1, 2, 3};
  }

  private record Pair(long first, Object second) {}

  private static final class Broken {
    static int value = Integer.parseInt("broken");
  }

  static {
    Outcome.of(() -> Broken.value);
  }

  public static List<Object> fields(long bits, Object reference) {
    Fields o = new Fields();
    o.a = reference;
    o.d = bits;
    o.f = bits;
    o.j = bits;
    o.i = (int) bits;
    o.c = (char) bits;
    o.s = (short) bits;
    o.b = (byte) bits;
    o.z = bits < 0;
    opaque(o);
    return Arrays.asList(o.z, o.b + 0L, o.s + 0L, o.c + 0L, o.i + 0L, o.j, o.f, o.d, o.a);
  }

  public static List<Object> volatileFields(long bits, Object reference) {
    Volatiles o = new Volatiles();
    o.a = reference;
    o.d = bits;
    o.f = bits;
    o.j = bits;
    o.i = (int) bits;
    o.c = (char) bits;
    o.s = (short) bits;
    o.b = (byte) bits;
    o.z = bits < 0;
    return Arrays.asList(o.z, o.b + 0L, o.s + 0L, o.c + 0L, o.i + 0L, o.j, o.f, o.d, o.a);
  }

  public static List<Object> staticFields(long bits, Object reference) {
    Statics.a = reference;
    Statics.d = bits;
    Statics.f = bits;
    Statics.j = bits;
    Statics.i = (int) bits;
    Statics.c = (char) bits;
    Statics.s = (short) bits;
    Statics.b = (byte) bits;
    Statics.z = bits < 0;
    return Arrays.asList(
        Statics.z, Statics.b, Statics.s, Statics.c, Statics.i, Statics.j, Statics.f, Statics.d,
        Statics.a);
  }

  public static List<Object> freshFieldsAreZero() {
    Fields o = (Fields) opaque(new Fields());
    return Arrays.asList(o.z, o.b, o.s, o.c, o.i, o.j, o.f, o.d, o.a);
  }

  public static List<Object> constantsStoredAndUpdated(int amount) {
    Fields o = new Fields();
    o.b = -128;
    o.s = -2;
    o.c = 0xfffe;
    o.i = Integer.MIN_VALUE;
    o.j = 0x80000000L;
    o.f = -0f;
    o.d = -0d;
    o.a = "constant";
    opaque(o);
    o.b += amount;
    o.s ^= amount;
    o.c++;
    o.i -= amount;
    o.j += amount;
    return Arrays.asList(o.b, o.s, o.c, o.i, o.j, o.f, o.d, o.a, o.b < 0, o.c == 0xffff, o.s == -1);
  }

  public static long aliasedFields(boolean same, @Range(to = 3) int nulls) {
    Fields first = (Fields) opaque(nulls == 0 ? null : new Fields());
    Fields second = (Fields) opaque(same ? first : new Fields());
    second.j = 1;
    long before = second.j;
    first.j = 2;
    return before * 10 + second.j;
  }

  public static int elementsOfAFinalArrayChange(int value) {
    Statics.TABLE[1] = value;
    opaque(null);
    return Statics.TABLE[1] + Statics.TABLE.length;
  }

  public static Object finalFields(long first, Object second) {
    Pair pair = (Pair) opaque(new Pair(first, second));
    return Arrays.asList(pair.first(), pair.second(), pair.equals(new Pair(1, second)));
  }

  public static int classThatFailedToInitialize(@Range(to = 3) int which) {
    try {
      return which == 0 ? Broken.value : which;
    } catch (NoClassDefFoundError expected) {
      return -1;
    }
  }

  public static boolean booleans(boolean[] array, @Range(from = -1, to = 9) int i) {
    return array[i - 1] = !array[i];
  }

  public static long bytes(byte[] array, @Range(from = -1, to = 9) int i) {
    return array[i - 1] += array[i];
  }

  public static long shorts(short[] array, @Range(from = -1, to = 9) int i) {
    return array[i - 1] += array[i];
  }

  public static long chars(char[] array, @Range(from = -1, to = 9) int i) {
    return array[i - 1] += array[i];
  }

  public static long ints(int[] array, @Range(from = -1, to = 9) int i) {
    return array[i - 1] += array[i];
  }

  public static long longs(long[] array, @Range(from = -1, to = 9) int i) {
    return array[i - 1] += array[i];
  }

  public static float floats(float[] array, @Range(from = -1, to = 9) int i) {
    return array[i - 1] += array[i];
  }

  public static double doubles(double[] array, @Range(from = -1, to = 9) int i) {
    return array[i - 1] += array[i];
  }

  public static Object references(Object[] array, @Range(from = -1, to = 2) int i) {
    return array[i] = array[i + 1];
  }

  public static long wildIndices(long[] array, int index) {
    return index < 0
        ? array[index + Integer.MIN_VALUE]
        : array[index - Integer.MAX_VALUE + 1 & 0x7fffffff];
  }

  public static int truncatedIndex(int[] array, long index) {
    return array[(int) index] + array[0] + array[7];
  }

  public static void loopStopsAtTheFault(
      int[] array, @Range(from = -1, to = 3) int from, @Range(from = 7, to = 10) int to) {
    for (int i = from; i < to; i++) {
      array[i] = i;
    }
  }

  public static void storeCheck(Object[] array, Object value) {
    array[1] = value;
  }

  public static Object storeCheckOfKnownArray(Object value, @Range(to = 3) int which) {
    Object[] exact = new Level8[1];
    Object[] ofInterface = new Right[1];
    Object[] nested = new Top[1][];
    return switch (which) {
      case 0 -> exact[0] = value;
      case 1 -> ofInterface[0] = value;
      case 2 -> nested[0] = value;
      default -> new Object[] {value};
    };
  }

  public static Object[] newArrays(@Range(from = -1, to = 18) int n) {
    return new Object[] {
      new boolean[n],
      new byte[n],
      new short[n],
      new char[n],
      new int[n],
      new long[n],
      new float[n],
      new double[n],
      new String[n],
      new int[n][]
    };
  }

  public static Object[] newArraysOfConstantLength() {
    return new Object[] {
      new byte[0], new byte[1], new byte[5], new char[3], new int[7], new long[33], new Top[3]
    };
  }

  public static long largeArraysAreZero(@Range(to = 5) int size) {
    long[] array = new long[new int[] {70_000, 4097, 1023, 129, 65, 31}[size]];
    long seen = 0;
    for (int i = 0; i < array.length; i += 1 + array.length / 200) {
      seen |= array[i] | array[array.length - 1 - i];
    }
    Arrays.fill(array, 0, Math.min(200, array.length), -1);
    return seen + array.length;
  }

  public static Object[] multipleDimensions(
      @Range(from = -1, to = 2) int a,
      @Range(from = -1, to = 2) int b,
      @Range(from = -1, to = 2) int c) {
    return new Object[] {
      new long[a][b], new String[b][a][c], new byte[c][1][][], new int[1][a][1][b][1][c]
    };
  }

  public static boolean[] classTests(Object o) {
    return new boolean[] {
      o instanceof Object,
      o instanceof Level1,
      o instanceof Level7,
      o instanceof Level8,
      o instanceof Level9,
      o instanceof Level10,
      o instanceof Leaf,
      o instanceof String,
      o instanceof Number
    };
  }

  public static boolean[] interfaceTests(Object o) {
    return new boolean[] {
      o instanceof Top,
      o instanceof Left,
      o instanceof Right,
      o instanceof Unimplemented,
      o instanceof Cloneable,
      o instanceof Serializable,
      o instanceof Comparable,
      o instanceof Iterable
    };
  }

  public static boolean[] arrayTests(Object o) {
    return new boolean[] {
      o instanceof Object[],
      o instanceof int[],
      o instanceof int[][],
      o instanceof Object[][],
      o instanceof String[],
      o instanceof Level1[],
      o instanceof Level9[],
      o instanceof Top[],
      o instanceof Top[][],
      o instanceof Cloneable[],
      o instanceof Serializable[]
    };
  }

  public static Object casts(Object o, @Range(to = 7) int which) {
    return switch (which) {
      case 0 -> (Level9) o;
      case 1 -> (Level10) o;
      case 2 -> (int[]) o;
      case 3 -> (Top[]) o;
      case 4 -> (Right) o;
      case 5 -> (Left) o;
      case 6 -> (Level2) o;
      default -> (Level1) o;
    };
  }

  public static int typesSharpen(Object o) {
    if (o instanceof Left) {
      return o instanceof Right ? (o instanceof Level10 ? 1 : 2) : o instanceof Top ? 3 : 4;
    }
    if (o instanceof Object[] array) {
      return array instanceof String[] ? 5 : array instanceof Serializable ? 6 : 7;
    }
    Level1 cast = o instanceof Level1 ? (Level1) o : null;
    return cast instanceof Level2 ? 8 : cast instanceof Level1 ? 9 : o == null ? 10 : 11;
  }

  public static boolean[] identity(Object a, Object b) {
    return new boolean[] {a == b, a != b, a == null, b != null, a == "text", a == (Object) 7};
  }

  private static Object opaque(Object value) {
    return value;
  }
}
