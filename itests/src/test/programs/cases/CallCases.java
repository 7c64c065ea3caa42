package cases;

import harness.Builds;
import harness.Inlines;
import harness.Range;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Method;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The five invokes, and what the inliner sees through. */
public final class CallCases {
  private static final Shape[] SHAPES = {
    null, new Blob(), new Line(), new Cube(), new Circle(), new Square()
  };
  private static final MethodHandle ADD;
  private static final MethodHandle AREA;
  private static final MethodHandle SIDES;
  private static final MethodHandle NEW_SQUARE;
  private static final MethodHandle GUARDED;
  private static final MethodHandle CAUGHT;
  private static final MethodHandle[] HANDLES;
  private static final VarHandle COUNT;
  private static final VarHandle LONGS = MethodHandles.arrayElementVarHandle(long[].class);
  private static final VarHandle OBJECTS = MethodHandles.arrayElementVarHandle(Object[].class);
  private static final VarHandle VIEW =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

  static {
    try {
      MethodHandles.Lookup lookup = MethodHandles.lookup();
      MethodType binary = MethodType.methodType(int.class, int.class, int.class);
      ADD = lookup.findStatic(Helper.class, "add", binary);
      MethodHandle divide = lookup.findStatic(Helper.class, "divide", binary);
      AREA = lookup.findVirtual(Shape.class, "area", MethodType.methodType(int.class, int.class));
      SIDES = lookup.findVirtual(Sided.class, "sides", MethodType.methodType(int.class));
      NEW_SQUARE = lookup.findConstructor(Square.class, MethodType.methodType(void.class));
      GUARDED =
          MethodHandles.guardWithTest(
              lookup.findStatic(
                  Helper.class, "isSmall", MethodType.methodType(boolean.class, int.class)),
              ADD,
              divide);
      CAUGHT =
          MethodHandles.catchException(
              divide,
              ArithmeticException.class,
              MethodHandles.dropArguments(ADD, 0, ArithmeticException.class));
      HANDLES = new MethodHandle[] {ADD, divide, GUARDED, CAUGHT};
      COUNT = lookup.findVarHandle(Shape.class, "count", int.class);
    } catch (ReflectiveOperationException missing) {
      throw new AssertionError(missing);
    }
  }

  private interface Sided {
    default int sides() {
      return 0;
    }

    default String wide(
        int a,
        long b,
        float c,
        double d,
        Object e,
        byte f,
        double g,
        char h,
        float i,
        long j,
        double k,
        short l,
        double m,
        double n,
        float o,
        double p,
        boolean q,
        double r,
        Object s) {
      return WideCases.take(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s);
    }
  }

  private abstract static class Shape implements Sided {
    int count;

    abstract int area(int size);

    int neverOverridden(int size) {
      return size + count + 1;
    }
  }

  private static class Square extends Shape {
    @Override
    int area(int size) {
      return size * size;
    }

    @Override
    public int sides() {
      return 4;
    }
  }

  private static final class Cube extends Square {
    @Override
    int area(int size) {
      return 6 * super.area(size);
    }
  }

  private static final class Circle extends Shape {
    @Override
    int area(int size) {
      return 3 * size * size;
    }

    @Override
    public int sides() {
      return 1;
    }
  }

  private static final class Line extends Shape {
    @Override
    int area(int size) {
      return 1 / size;
    }

    @Override
    public int sides() {
      return 2;
    }
  }

  private static final class Blob extends Shape {
    @Override
    int area(int size) {
      return -size;
    }
  }

  private static final class Helper {
    static int add(int a, int b) {
      return a + b;
    }

    static int divide(int a, int b) {
      return a / b;
    }

    static boolean isSmall(int a) {
      return a < 32;
    }

    static int fibonacci(int n) {
      return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    static IntUnaryOperator adder(int amount, long more) {
      return x -> (int) (x + amount + more);
    }

    static final Method LOOKUP_METHOD;
    static final MethodHandle LOOKUP_HANDLE;

    static {
      try {
        LOOKUP_METHOD = MethodHandles.class.getMethod("lookup");
        LOOKUP_HANDLE = MethodHandles.lookup().unreflect(LOOKUP_METHOD);
      } catch (ReflectiveOperationException missing) {
        throw new LinkageError("MethodHandles::lookup", missing);
      }
    }

    static Class<?> lookupClass() {
      return MethodHandles.lookup().lookupClass();
    }

    static Class<?> caller() {
      return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass();
    }

    static Class<?> load() throws ClassNotFoundException {
      return Class.forName("cases.CallCases");
    }
  }

  /** Takes more arguments of each class than there are registers. */
  private static class WideCases implements Sided {
    static String take(
        int a,
        long b,
        float c,
        double d,
        Object e,
        byte f,
        double g,
        char h,
        float i,
        long j,
        double k,
        short l,
        double m,
        double n,
        float o,
        double p,
        boolean q,
        double r,
        Object s) {
      return Arrays.toString(
          new Object[] {a, b, c, d, e, f, g, (int) h, i, j, k, l, m, n, o, p, q, r, s});
    }

    @Override
    public String wide(
        int a,
        long b,
        float c,
        double d,
        Object e,
        byte f,
        double g,
        char h,
        float i,
        long j,
        double k,
        short l,
        double m,
        double n,
        float o,
        double p,
        boolean q,
        double r,
        Object s) {
      return take(a, j, i, r, s, f, p, h, o, b, n, l, m, k, c, g, !q, d, e);
    }
  }

  @Inlines("Square::area")
  public static int oneReceiver(int size, @Range(from = 5, to = 5) int shape) {
    return SHAPES[shape].area(size);
  }

  @Inlines({"Square::area", "Circle::area"})
  public static int twoReceivers(int size, @Range(from = 4, to = 5) int shape) {
    return SHAPES[shape].area(size);
  }

  public static int manyReceivers(int size, @Range(to = 5) int shape) {
    return SHAPES[shape].area(size);
  }

  @Inlines({"Square::sides", "Circle::sides"})
  public static int twoInterfaceReceivers(@Range(from = 4, to = 5) int shape) {
    return ((Sided) SHAPES[shape]).sides();
  }

  public static int manyInterfaceReceivers(@Range(to = 5) int shape) {
    return ((Sided) SHAPES[shape]).sides();
  }

  public static int defaultMethodThroughAClass(@Range(to = 5) int shape) {
    return SHAPES[shape].sides();
  }

  @Inlines("Shape::neverOverridden")
  public static int boundByTheHierarchy(int size, @Range(to = 5) int shape) {
    return SHAPES[shape].neverOverridden(size);
  }

  public static boolean methodsOfObject(Object a, Object b) {
    return a.equals(b);
  }

  @Inlines("Helper::fibonacci")
  public static int recursion(@Range(to = 9) int n) {
    return Helper.fibonacci(n);
  }

  public static List<String> argumentsOnTheStack(
      int a,
      long b,
      float c,
      double d,
      String e,
      byte f,
      double g,
      char h,
      float i,
      long j,
      double k,
      short l,
      double m,
      double n,
      float o,
      double p,
      boolean q,
      double r,
      String s) {
    WideCases direct = new WideCases();
    Sided any = a < 0 ? direct : SHAPES[1 + (a & 3)];
    return List.of(
        WideCases.take(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s),
        direct.wide(a, j, o, r, s, f, g, h, i, b, k, l, m, n, c, p, q, d, e),
        any.wide(-1, 1L << 40, 1f, d, null, f, 0d, h, i, j, k, l, m, n, o, p, true, r, "constant"));
  }

  public static long smallResults(int value) {
    return asByte(value) + asChar(value) * 3L + asShort(value) * 5L;
  }

  public static double nativeCall(double value) {
    return StrictMath.sqrt(value) + Runtime.getRuntime().availableProcessors() / 100_000;
  }

  @Inlines("lambda$adder")
  public static int capturingLambda(int a, long b) {
    return Helper.adder(a, b).applyAsInt(3);
  }

  public static int methodReferences(int a, @Range(to = 3) int which) {
    IntBinaryOperator operator =
        switch (which) {
          case 0 -> Helper::divide;
          case 1 -> Math::max;
          case 2 -> Integer::compare;
          default -> Helper::add;
        };
    return operator.applyAsInt(100, a);
  }

  public static int stream(int[] values) {
    return IntStream.of(values).filter(Helper::isSmall).map(Math::abs).sum();
  }

  @Inlines("StringConcatHelper::")
  public static String concatenation(int a, String b, long c, char d) {
    return a + b + "-" + c + d;
  }

  public static String concatenationOfFloats(float a, double b, boolean c) {
    return a + "/" + b + c + null;
  }

  @Inlines("Helper::add")
  public static int constantHandle(int a, int b) throws Throwable {
    return (int) ADD.invokeExact(a, b);
  }

  public static Object handleWithConversions(Object a, short b) throws Throwable {
    return ADD.invoke(a, b);
  }

  public static long handleOfWrongType(int a) throws Throwable {
    return a > 0 ? (int) ADD.invokeExact(a, a) : (long) ADD.invokeExact(a, a);
  }

  public static int virtualHandles(int size, @Range(to = 5) int shape) throws Throwable {
    return (int) SIDES.invokeExact((Sided) SHAPES[shape])
        + (int) AREA.invokeExact(SHAPES[shape], size);
  }

  @Inlines("Square::<init>")
  public static int constructorHandle(int size) throws Throwable {
    return ((Square) NEW_SQUARE.invokeExact()).area(size);
  }

  public static int combinedHandles(int a, int b) throws Throwable {
    return (int) CAUGHT.invokeExact(a, b) + (int) GUARDED.invokeExact(a, b);
  }

  public static int variableHandle(int a, @Range(to = 3) int b, @Range(to = 3) int which)
      throws Throwable {
    return (int) HANDLES[which].invokeExact(a, b);
  }

  @Builds({"Unsafe::compareAndSetInt", "Unsafe::getAndAddInt"})
  public static List<Object> fieldHandle(int a, int b) {
    Shape shape = new Blob();
    COUNT.setRelease(shape, a);
    return List.of(
        COUNT.compareAndSet(shape, b, 3),
        (int) COUNT.getAndAdd(shape, b),
        (int) COUNT.getAndBitwiseXor(shape, a),
        (int) COUNT.getVolatile(shape));
  }

  public static long elementHandle(long[] array, @Range(from = -1, to = 8) int index, long value) {
    return (long) LONGS.getAndSet(array, index, value)
        + (long) LONGS.compareAndExchange(array, 0, value, 9L);
  }

  public static Object referenceElementHandle(Object[] array, Object value) {
    return OBJECTS.getAndSet(array, 1, value);
  }

  public static int viewHandle(byte[] array, @Range(from = -1, to = 6) int index) {
    int value = (int) VIEW.get(array, index);
    VIEW.set(array, 1, value + 1);
    return value;
  }

  /** Reflection and method handles stand between the method that asks and its caller. */
  public static List<Object> callerSensitiveThroughRelays() throws Throwable {
    Object reflected = Helper.LOOKUP_METHOD.invoke(null);
    MethodHandles.Lookup handled = (MethodHandles.Lookup) Helper.LOOKUP_HANDLE.invokeExact();
    return List.of(((MethodHandles.Lookup) reflected).lookupClass(), handled.lookupClass());
  }

  @Builds("Reflection::getCallerClass")
  @Inlines({"Helper::lookupClass", "Helper::caller", "Helper::load"})
  public static List<Object> callerSensitive() throws ClassNotFoundException {
    return List.of(
        MethodHandles.lookup().lookupClass(), Helper.lookupClass(), Helper.caller(), Helper.load());
  }

  private static byte asByte(int value) {
    return (byte) value;
  }

  private static char asChar(int value) {
    return (char) value;
  }

  private static short asShort(int value) {
    return (short) value;
  }
}
