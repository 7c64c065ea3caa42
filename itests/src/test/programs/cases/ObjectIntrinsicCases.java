package cases;

import harness.Builds;
import harness.Hierarchy;
import harness.Range;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import jdk.internal.misc.Unsafe;

/** The intrinsics of arrays, classes, strings, references and threads. */
public final class ObjectIntrinsicCases {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final ScopedValue<Integer> SCOPED = ScopedValue.newInstance();
  private static final Class<?>[] CLASSES = {
    int.class,
    void.class,
    Object.class,
    Object[].class,
    int[].class,
    Cloneable.class,
    Hierarchy.Top[].class,
    Hierarchy.Level9.class,
    Hierarchy.Right.class,
    Hierarchy.Left.class,
    Hierarchy.Level1.class
  };

  private static final class Sheep implements Cloneable {
    long number = 7;
    Object name;

    Sheep copy() throws CloneNotSupportedException {
      return (Sheep) clone();
    }
  }

  @Builds("::arraycopy")
  public static void copyWithinBytes(
      byte[] a,
      @Range(from = -1, to = 3) int from,
      @Range(from = -1, to = 3) int to,
      @Range(from = -1, to = 6) int length) {
    System.arraycopy(a, from, a, to, length);
  }

  @Builds("::arraycopy")
  public static Object[] copyEachType(
      @Range(to = 2) int from, @Range(to = 2) int to, @Range(to = 3) int length) {
    boolean[] z = {true, false, true, true, false};
    char[] c = {1, 2, 3, 4, 5};
    short[] s = {1, 2, 3, 4, 5};
    int[] i = {1, 2, 3, 4, 5};
    long[] j = {1, 2, 3, 4, 5};
    float[] f = {1, 2, 3, 4, 5};
    double[] d = {1, 2, 3, 4, 5};
    String[] a = {"1", "2", "3", "4", "5"};
    System.arraycopy(z, from, z, to, length);
    System.arraycopy(c, from, c, to, length);
    System.arraycopy(s, from, s, to, length);
    System.arraycopy(i, from, i, to, length);
    System.arraycopy(j, from, j, to, length);
    System.arraycopy(f, from, f, to, length);
    System.arraycopy(d, from, d, to, length);
    System.arraycopy(a, from, a, to, length);
    return new Object[] {z, c, s, i, j, f, d, a};
  }

  public static void copyWithWildBounds(long[] a, int from, int length) {
    System.arraycopy(a, from, a, 1, length);
  }

  public static void copyWithStoreChecks(Object[] from, Object[] to, @Range(to = 3) int length) {
    System.arraycopy(from, 0, to, 0, length);
  }

  public static void copyOfAnything(Object from, Object to) {
    System.arraycopy(from, 0, to, 0, 1);
  }

  public static Object[] copyOf(
      Object[] objects, int[] ints, @Range(from = -1, to = 4) int length) {
    return new Object[] {
      Arrays.copyOf(objects, length),
      Arrays.copyOfRange(ints, 1, length + 1),
      Arrays.copyOf(objects, length, String[].class)
    };
  }

  @Builds("::clone")
  public static Object[] clones(Object[] objects, char[] chars) {
    char[] copy = chars.clone();
    Arrays.fill(chars, 'x');
    return new Object[] {objects.clone(), copy};
  }

  public static List<Object> cloneOfAnInstance(Object name) throws CloneNotSupportedException {
    Sheep sheep = new Sheep();
    sheep.name = name;
    Sheep copy = sheep.copy();
    return Arrays.asList(copy != sheep, copy.number, copy.name);
  }

  @Builds("Array::newInstance")
  public static Object[] reflectiveArrays(
      @Range(from = -1, to = 3) int length, @Range(to = 10) int type) {
    return new Object[] {
      Array.newInstance(long.class, length),
      Array.newInstance(String[].class, length),
      Array.newInstance(CLASSES[type], length)
    };
  }

  @Builds("Array::getLength")
  public static int lengthOfAnything(@Range(to = 5) int which) {
    Object[] things = {new int[3], new String[0], new long[70][], new byte[1], "no array", null};
    return Array.getLength(things[which]);
  }

  public static int reflectiveLength(int[] known, Object any) {
    return Array.getLength(known) + Array.getLength(any);
  }

  public static int[] mismatches(@Range(to = 40) int length, @Range(to = 12) int quarter) {
    byte[] bytes = new byte[length];
    long[] longs = new long[length];
    byte[] otherBytes = new byte[length];
    long[] otherLongs = new long[length];
    if (quarter * 3 < length) {
      otherBytes[quarter * 3] = -1;
      otherLongs[quarter * 3] = 1L << 60;
    }
    return new int[] {
      Arrays.mismatch(bytes, otherBytes),
      Arrays.mismatch(longs, otherLongs),
      Arrays.compare(bytes, otherBytes)
    };
  }

  public static List<Object> strings(String a, String b, @Range(from = -1, to = 3) int index) {
    StringBuilder builder = new StringBuilder(a).append('\u20ac').append(b).reverse();
    builder.setCharAt(0, (char) 0xffff);
    return List.of(
        a.equals(b),
        a.compareTo(b),
        a.indexOf(b),
        builder.toString().hashCode(),
        builder.charAt(index),
        b.charAt(index));
  }

  @Builds("::getClass")
  public static List<Object> classOf(Object a, Object b) {
    return List.of(
        a.getClass(),
        a.getClass() == b.getClass(),
        b.getClass() == String.class,
        a.getClass().isAssignableFrom(b.getClass()));
  }

  @Builds("::isInstance")
  public static boolean[] isInstance(Object o, @Range(to = 10) int type) {
    return new boolean[] {
      CLASSES[type].isInstance(o),
      Hierarchy.Right.class.isInstance(o),
      int.class.isInstance(o),
      Object[].class.isInstance(o)
    };
  }

  public static Object cast(Object o, @Range(to = 10) int type) {
    return CLASSES[type].cast(Hierarchy.Top.class.cast(o));
  }

  public static List<Object> variableClasses(@Range(to = 10) int a, @Range(to = 10) int b) {
    Class<?> type = CLASSES[a];
    return Arrays.asList(
        type.isAssignableFrom(CLASSES[b]),
        type.isArray(),
        type.isInterface(),
        type.isPrimitive(),
        type.getSuperclass(),
        type.getComponentType());
  }

  @Builds({
    "::isAssignableFrom",
    "::isArray",
    "::isInterface",
    "::isPrimitive",
    "::getSuperclass",
    "::getComponentType"
  })
  public static Object[] constantClasses() {
    return new Object[] {
      Object.class.isAssignableFrom(int.class),
      int.class.isAssignableFrom(int.class),
      Object.class.isAssignableFrom(Runnable.class),
      Cloneable.class.isAssignableFrom(int[].class),
      long.class.isAssignableFrom(int.class),
      int[].class.isArray(),
      String.class.isArray(),
      Runnable.class.isInterface(),
      Runnable[].class.isInterface(),
      void.class.isPrimitive(),
      int[].class.isPrimitive(),
      Runnable.class.getSuperclass(),
      String[][].class.getSuperclass(),
      int.class.getSuperclass(),
      Object.class.getSuperclass(),
      Integer.class.getSuperclass(),
      int[][].class.getComponentType(),
      int[].class.getComponentType(),
      String.class.getComponentType()
    };
  }

  @Builds("::allocateInstance")
  public static long allocateInstance() throws InstantiationException {
    return ((Sheep) UNSAFE.allocateInstance(Sheep.class)).number;
  }

  @Builds("::identityHashCode")
  public static boolean[] identityHashes(Object o) {
    Object fresh = new Object();
    int first = fresh.hashCode();
    return new boolean[] {
      first == fresh.hashCode(),
      first == slowHash(fresh),
      System.identityHashCode(o) == slowHash(o),
      System.identityHashCode(null) == 0
    };
  }

  @Builds({"::currentThread", "::onSpinWait"})
  public static String currentThread() {
    Thread.onSpinWait();
    return Thread.currentThread().getName();
  }

  public static int scopedValues(int value) {
    return ScopedValue.where(SCOPED, value).call(ObjectIntrinsicCases::readScoped)
        + SCOPED.orElse(-1);
  }

  public static List<Object> referents(Object a, Object b, boolean clear) {
    WeakReference<Object> weak = new WeakReference<>(a);
    PhantomReference<Object> phantom = new PhantomReference<>(a, null);
    if (clear) {
      weak.clear();
    }
    List<Object> seen =
        Arrays.asList(
            weak.get(),
            weak.refersTo(b),
            weak.refersTo(null),
            phantom.get(),
            phantom.refersTo(b),
            new SoftReference<>(b).get());
    Reference.reachabilityFence(a);
    return seen;
  }

  private static int readScoped() {
    return SCOPED.get() * 3 + SCOPED.get();
  }

  /** The hash from the native method, which reflection calls past any intrinsic. */
  private static int slowHash(Object o) {
    try {
      return (int)
          System.class.getMethod("identityHashCode", Object.class).invoke(null, new Object[] {o});
    } catch (ReflectiveOperationException missing) {
      throw new AssertionError(missing);
    }
  }
}
