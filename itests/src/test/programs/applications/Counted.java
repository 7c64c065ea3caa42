package applications;

import harness.CompileQueue;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import jdk.vm.ci.runtime.JVMCI;

/**
 * Does work whose counts are known, on request. The launch keeps this class in the interpreter,
 * which always enters a method's latest code, and keeps {@link Apart} from being inlined.
 */
public final class Counted {
  private static final int TOP_TIER = 4;
  private static final int THREADS = 4;
  private static final int ROUND = 12_000;
  private static final int MOST_WARMING = 1_000_000;

  private static final Shape[] SHAPES = {new Three(), new Four(), new Four(), new Five()};
  private static final Shape[] EVEN = {new Three(), new Four(), new Five(), new Six(), new Eight()};
  private static final Object[] TEN = {"", 1, 1L, 1f, 1d, 'c', true, (byte) 1, (short) 1, SHAPES};

  private static final Gate APART = new Gate(Apart.class);
  private static final Gate LIMITED = new Gate(Limited.class);
  private static WeakReference<ClassLoader> lateLoader;
  static int sink;

  private Counted() {}

  interface Shape {
    int sides();
  }

  record Three() implements Shape {
    @Override
    public int sides() {
      return 3;
    }
  }

  record Four() implements Shape {
    @Override
    public int sides() {
      return 4;
    }
  }

  record Five() implements Shape {
    @Override
    public int sides() {
      return 5;
    }
  }

  record Six() implements Shape {
    @Override
    public int sides() {
      return 6;
    }
  }

  record Seven() implements Shape {
    @Override
    public int sides() {
      return 7;
    }
  }

  record Eight() implements Shape {
    @Override
    public int sides() {
      return 8;
    }
  }

  /** Is loaded on request, by a loader of its own. */
  public static final class Late implements IntSupplier {
    private int calls;

    @Override
    public int getAsInt() {
      return ++calls;
    }
  }

  static final class Small {
    private Small() {}

    static int twice(int value) {
      return value + value;
    }

    static int magnitude(int value) {
      return value < 0 ? -value : value;
    }
  }

  static final class Apart {
    private Apart() {}

    static int branches(int value) {
      return value % 3 == 0 ? Small.twice(value) : fused(value);
    }

    static synchronized int fused(long value) {
      return value < 300 ? 1 : 2;
    }

    static int table(int key) {
      return switch (key) {
        case 0, 1 -> 10;
        case 2 -> 20;
        case 4 -> 40;
        default -> 0;
      };
    }

    static int lookup(int key) {
      return switch (key) {
        case 0 -> 1;
        case 1000 -> 2;
        default -> 0;
      };
    }

    static int receivers(Shape shape) {
      return shape.sides();
    }

    static Shape cast(Object object) {
      return (Shape) object;
    }

    static boolean many(Object object) {
      return object instanceof Number;
    }

    static int loop(int trips) {
      int sum = 0;
      for (int i = 0; i < trips; i++) {
        sum += Small.twice(i);
      }
      return sum;
    }

    static int surprised(int first, int second) {
      return Small.magnitude(first) + Small.magnitude(second);
    }

    static boolean foreign(Object object) {
      return object instanceof Number;
    }

    /** Is only ever entered at its loop. */
    static void endless() {
      for (int i = 0; ; i++) {
        if (i % ROUND == 0) {
          lap(APART);
        }
      }
    }
  }

  /** A rule of the manifest has these compiled again. */
  static final class Limited {
    private Limited() {}

    static int phased(Shape shape) {
      return shape.sides();
    }

    static void endless() {
      for (int i = 0; ; i++) {
        if (i % ROUND == 0) {
          lap(LIMITED);
        }
      }
    }
  }

  /** Holds an endless loop between its laps. */
  private record Gate(Class<?> holder, Semaphore permits, Semaphore laps) {
    Gate(Class<?> holder) {
      this(holder, new Semaphore(0), new Semaphore(0));
    }
  }

  public static void main(String[] arguments) throws Exception {
    Thread.ofPlatform().daemon().start(Apart::endless);
    Thread.ofPlatform().daemon().start(Limited::endless);
    APART.laps.acquire();
    LIMITED.laps.acquire();
    for (String line = IO.readln(); line != null; line = IO.readln()) {
      IO.println(answer(line.split(" ", -1)));
    }
  }

  /** Where it is a truth value, the answer says whether Tenon's code is there for the work. */
  private static Object answer(String[] words) throws Exception {
    return switch (words[0]) {
      case "warm-rounds" -> warmRounds();
      case "rounds" -> rounds();
      case "warm-surprise" ->
          warm(i -> Apart.surprised(i, i), Apart.class, "surprised")
              && warm(i -> Small.magnitude(i), Small.class, "magnitude");
      case "surprise" -> Apart.surprised(-1, 1) + " " + isCompiled(Apart.class, "surprised");
      case "lap" -> runLap(APART);
      case "limited-lap" -> runLap(LIMITED);
      case "load" -> load();
      case "unload" -> unload();
      case "warm-phased" ->
          warm(i -> Limited.phased(EVEN[i % EVEN.length]), Limited.class, "phased");
      case "sevens" -> sevens(Integer.parseInt(words[1]));
      default -> throw new IllegalArgumentException(words[0]);
    };
  }

  private static void step(int i, int classes) {
    Apart.branches(i % 1200);
    Apart.table(i % 6);
    Apart.lookup(i % 4 * 500);
    Apart.receivers(SHAPES[i % 4]);
    Apart.cast(i % 5 == 0 ? null : SHAPES[i % 4]);
    Apart.many(TEN[i % classes]);
    Apart.loop(i % 4);
  }

  private static boolean warmRounds() {
    boolean warm = true;
    for (String name : "branches fused table lookup receivers cast many loop".split(" ", -1)) {
      warm &= warm(i -> step(i, 3), Apart.class, name);
    }
    // The first call from new code may still go to the interpreter.
    repeat(ROUND, i -> step(i, 3));
    return warm;
  }

  /** The threads meet most classes of {@code many} for the first time, and race for rows. */
  private static boolean rounds() throws InterruptedException {
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < THREADS; i++) {
      threads.add(Thread.ofPlatform().start(() -> repeat(ROUND, at -> step(at, TEN.length))));
    }
    for (Thread thread : threads) {
      thread.join();
    }
    return isCompiled(Apart.class, "branches") && isCompiled(Apart.class, "many");
  }

  static void lap(Gate gate) {
    gate.laps.release();
    gate.permits.acquireUninterruptibly();
  }

  private static boolean runLap(Gate gate) throws InterruptedException {
    gate.permits.release();
    gate.laps.acquire();
    HotSpotResolvedJavaMethod method = resolve(gate.holder, "endless");
    return IntStream.range(0, method.getCodeSize())
        .anyMatch(bci -> method.hasCodeAtLevel(bci, TOP_TIER));
  }

  private static boolean load() throws IOException, ReflectiveOperationException {
    URL classes = Counted.class.getProtectionDomain().getCodeSource().getLocation();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes}, null)) {
      lateLoader = new WeakReference<>(loader);
      Class<?> type = loader.loadClass("applications.Counted$Late");
      IntSupplier late = (IntSupplier) type.getConstructor().newInstance();
      boolean warm =
          warm(i -> Apart.foreign(TEN[i % 3]), Apart.class, "foreign")
              && warm(_ -> late.getAsInt(), type, "getAsInt");
      repeat(5, _ -> sink += late.getAsInt() + (Apart.foreign(late) ? 1 : 0));
      return warm;
    }
  }

  private static boolean unload() {
    System.gc();
    return lateLoader.refersTo(null);
  }

  /**
   * Makes so many calls with a class that the JVM's profile has not seen, or until the code goes.
   */
  private static int sevens(int most) {
    HotSpotResolvedJavaMethod method = resolve(Limited.class, "phased");
    Shape seven = new Seven();
    int calls = 0;
    for (; calls < most && method.hasCompiledCodeAtLevel(TOP_TIER); calls++) {
      Limited.phased(seven);
    }
    return calls;
  }

  private static void repeat(int times, IntConsumer action) {
    for (int i = 0; i < times; i++) {
      action.accept(i);
    }
  }

  private static boolean warm(IntConsumer action, Class<?> holder, String name) {
    HotSpotResolvedJavaMethod method = resolve(holder, name);
    for (int i = 0; i < MOST_WARMING && !method.hasCompiledCodeAtLevel(TOP_TIER); i++) {
      action.accept(i);
    }
    if (!method.hasCompiledCodeAtLevel(TOP_TIER)) {
      CompileQueue.awaits(holder.getName() + "::" + name);
    }
    return method.hasCompiledCodeAtLevel(TOP_TIER);
  }

  private static boolean isCompiled(Class<?> holder, String name) {
    return resolve(holder, name).hasCompiledCodeAtLevel(TOP_TIER);
  }

  private static HotSpotResolvedJavaMethod resolve(Class<?> holder, String name) {
    Method method =
        Stream.of(holder.getDeclaredMethods())
            .filter(each -> each.getName().equals(name))
            .findFirst()
            .orElseThrow();
    return (HotSpotResolvedJavaMethod)
        JVMCI.getRuntime().getHostJVMCIBackend().getMetaAccess().lookupJavaMethod(method);
  }
}
