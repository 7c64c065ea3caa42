package cases;

import harness.Builds;
import harness.Hierarchy;
import harness.Internals;
import harness.Range;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.Arrays;

/** Clones, new arrays and questions whose class is only known at run time; exact arithmetic. */
public final class ReflectiveIntrinsicCases {
  private static final Runnable LAMBDA = () -> {};
  private static final Class<?>[] CLASSES = {
    null,
    void.class,
    int.class,
    byte.class,
    double.class,
    char.class,
    Runnable.class,
    Runnable[].class,
    int[].class,
    String[][].class,
    Object[].class,
    Cloneable.class,
    Hierarchy.Right.class,
    Object.class,
    Hierarchy.Level9.class,
    Hierarchy.Level1.class
  };
  private static final int LAST = 15;
  private static final MethodHandle FLAGS =
      Internals.method("jdk.internal.reflect.Reflection", "getClassAccessFlags(");
  private static final MethodHandle CLONE = boundClone();
  private static final MethodHandle NEW_ARRAY =
      Internals.method("java.lang.reflect.Array", "newArray(");

  private static class Plain {
    Object copy() throws CloneNotSupportedException {
      return super.clone();
    }

    Object[] contents() {
      return new Object[0];
    }
  }

  private static final class Empty extends Plain implements Cloneable {}

  private static class Small extends Plain implements Cloneable {
    byte first = -1;
    Object name = "small";

    @Override
    Object[] contents() {
      return new Object[] {first, name};
    }
  }

  private static final class Large extends Small {
    final long wide = System.nanoTime() | -1;
    volatile double real = 0.5;
    Object other = "large";
    short last = 7;

    @Override
    Object[] contents() {
      return new Object[] {first, name, wide, real, other, last};
    }
  }

  private static final class Weak extends WeakReference<Object> implements Cloneable {
    Weak() {
      super("weak");
    }
  }

  /** A clone shares neither the lock nor the hash of its original. */
  @Builds("Object::clone")
  public static Object[] cloneInstances(@Range(to = 3) int kind, boolean locked)
      throws CloneNotSupportedException {
    Plain original = make(kind);
    int hash = System.identityHashCode(original);
    synchronized (locked ? original : CLASSES) {
      Plain copy = (Plain) original.copy();
      boolean sameHash =
          System.identityHashCode(copy) == hash && System.identityHashCode(original.copy()) == hash;
      return new Object[] {
        copy.getClass(), copy != original, Thread.holdsLock(copy), sameHash, copy.contents()
      };
    }
  }

  @Builds("Object::clone")
  public static Object cloneThroughAHandle(
      @Range(to = LAST) int type, @Range(from = -1, to = 5) int length) throws Throwable {
    Object original = length < 0 ? new Weak() : filled(type, length == 0 ? 2100 : length - 1);
    Object copy = (Object) CLONE.invokeExact(original);
    return length == 0 ? Array.get(copy, 2099) : copy;
  }

  @Builds("Object::clone")
  public static Object[] cloneCovariant(Object[] array) {
    return array.clone();
  }

  @Builds("Array::newArray")
  public static Object[] newArrays(@Range(to = LAST) int type, int length) throws Throwable {
    Object array = (Object) NEW_ARRAY.invokeExact((Object) CLASSES[type], length % 5000);
    return new Object[] {
      array.getClass(), Array.getLength(array), length % 5000 < 200 ? array : null
    };
  }

  @Builds({"Arrays::copyOf(", "Arrays::copyOfRange("})
  public static Object[] copyAsAnotherClass(
      Object[] array,
      @Range(from = -1, to = 2) int from,
      @Range(from = -1, to = 5) int to,
      boolean narrower) {
    return narrower
        ? Arrays.copyOf(array, to, Hierarchy.Top[].class)
        : Arrays.copyOfRange(array, from, to, Object[].class);
  }

  public static Object[] copyAsAnyClass(Object[] array, Object[] like, @Range(to = 3) int length) {
    return Arrays.copyOf(array, length, like.getClass());
  }

  @Builds({"::isAssignableFrom", "::getSuperclass", "::isHidden", "::getClassAccessFlags"})
  public static Object[] questions(@Range(from = 1, to = LAST) int a, @Range(to = LAST) int b)
      throws Throwable {
    Class<?> type = CLASSES[a];
    return new Object[] {
      type.isAssignableFrom(CLASSES[b]),
      type.getSuperclass(),
      (a == 2 ? LAMBDA.getClass() : type).isHidden(),
      (int) FLAGS.invokeExact((Object) type)
    };
  }

  public static boolean[] sameClass(Object one, Object other) {
    Class<?> first = one.getClass();
    return new boolean[] {first == other.getClass(), first != make(1).getClass(), first.isArray()};
  }

  @Builds("Class::cast")
  public static Object castToItsOwnClass(Object object, boolean toNull) {
    Class<?> type = object == null ? int.class : superclassOrSelf(object);
    return type.cast(toNull ? null : object);
  }

  @Builds({
    "::addExact(II",
    "::subtractExact(II",
    "::multiplyExact(II",
    "::incrementExact(I",
    "::decrementExact(I",
    "::negateExact(I"
  })
  public static int[] exactInts(@Range(to = 3) int a) {
    return new int[] {
      Math.addExact(Integer.MAX_VALUE - 3, a),
      Math.subtractExact(Integer.MIN_VALUE + 3, a),
      Math.multiplyExact(a - 2, 1 << 30),
      Math.incrementExact(Integer.MAX_VALUE - 1 - a),
      Math.decrementExact(Integer.MIN_VALUE + 1 + a),
      Math.negateExact(Integer.MIN_VALUE + 1 + a)
    };
  }

  @Builds({
    "::addExact(JJ",
    "::subtractExact(JJ",
    "::multiplyExact(JJ",
    "::incrementExact(J",
    "::decrementExact(J",
    "::negateExact(J"
  })
  public static long[] exactLongs(@Range(to = 3) int a) {
    return new long[] {
      Math.addExact(Long.MAX_VALUE - 3, a),
      Math.subtractExact(Long.MIN_VALUE + 3, a),
      Math.multiplyExact(a - 2L, 1L << 62),
      Math.incrementExact(Long.MAX_VALUE - 1 - a),
      Math.decrementExact(Long.MIN_VALUE + 1 + a),
      Math.negateExact(Long.MIN_VALUE + 1 + a)
    };
  }

  public static long overflows(long a, long b, @Range(to = 2) int which) {
    return which == 0
        ? Math.addExact(a, b)
        : which == 1 ? Math.multiplyExact(a, b) : Math.subtractExact((int) a, (int) b);
  }

  /** {@code Object}'s own method, whatever the receiver. */
  private static MethodHandle boundClone() {
    try {
      return MethodHandles.privateLookupIn(Object.class, MethodHandles.lookup())
          .unreflectSpecial(Object.class.getDeclaredMethod("clone"), Object.class);
    } catch (ReflectiveOperationException missing) {
      throw new LinkageError("Object::clone", missing);
    }
  }

  private static Class<?> superclassOrSelf(Object object) {
    return object.getClass() == Object.class ? Object.class : object.getClass().getSuperclass();
  }

  private static Plain make(int kind) {
    return switch (kind) {
      case 0 -> new Plain();
      case 1 -> new Empty();
      case 2 -> new Small();
      default -> new Large();
    };
  }

  private static Object filled(int type, int length) {
    Class<?> element = CLASSES[type];
    Object array = Array.newInstance(element, length);
    if (length > 0 && element != char.class && (element.isPrimitive() || element == Object.class)) {
      Array.set(array, length - 1, (byte) length);
    }
    return array;
  }
}
