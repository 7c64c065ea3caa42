package applications;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import jdk.vm.ci.runtime.JVMCI;

/**
 * Keeps some methods hot that all give one constant, and reports what they last gave. A test's
 * phase changes the constant, which shows whose code runs. Each does a little more than return it,
 * or HotSpot would leave it to C1.
 */
public final class Probes {
  private static final int PLAIN = 0x13572468;
  private static final int TOP_TIER = 4;
  private static final String[] NAMES = {"loop", "first", "second", "late"};

  private static final AtomicIntegerArray seen = new AtomicIntegerArray(NAMES.length);
  private static volatile IntSupplier late;
  private static WeakReference<ClassLoader> lateLoader;
  private static boolean surprised;

  private Probes() {}

  /** Is loaded on request, by a loader of its own. */
  public static final class Late implements IntSupplier {
    @Override
    public int getAsInt() {
      Thread.onSpinWait();
      return PLAIN;
    }
  }

  static int first() {
    if (surprised) {
      Thread.onSpinWait();
    }
    return firstHelper();
  }

  static int firstHelper() {
    Thread.onSpinWait();
    return PLAIN;
  }

  static int second() {
    Thread.onSpinWait();
    return PLAIN;
  }

  /** Never returns, so it only ever has code that was entered at its loop. */
  static void loop() {
    for (int round = 1; ; round++) {
      seen.set(0, PLAIN);
      seen.set(1, first());
      seen.set(2, second());
      seen.set(3, callLate());
      if (round % 2000 == 0) {
        LockSupport.parkNanos(1_000_000);
      }
    }
  }

  private static int callLate() {
    IntSupplier supplier = late;
    return supplier == null ? 0 : supplier.getAsInt();
  }

  public static void main(String[] arguments) throws Exception {
    Thread.ofPlatform().daemon().start(Probes::loop);
    for (String line = IO.readln(); line != null; line = IO.readln()) {
      IO.println(answer(line.split(" ", -1)));
    }
  }

  private static Object answer(String[] words) throws Exception {
    return switch (words[0]) {
      case "value" -> Integer.toHexString(seen.get(List.of(NAMES).indexOf(words[1])));
      case "top-tier" -> hasTopTierCode(Probes.class.getDeclaredMethod(words[1]));
      case "surprise" -> surprised = true;
      case "load" -> load();
      case "unload" -> unload();
      case "property" -> System.getProperty(words[1]);
      default -> throw new IllegalArgumentException(words[0]);
    };
  }

  private static boolean hasTopTierCode(Method method) {
    var resolved =
        JVMCI.getRuntime().getHostJVMCIBackend().getMetaAccess().lookupJavaMethod(method);
    return ((HotSpotResolvedJavaMethod) resolved).hasCompiledCodeAtLevel(TOP_TIER);
  }

  private static boolean load() throws IOException, ReflectiveOperationException {
    URL classes = Probes.class.getProtectionDomain().getCodeSource().getLocation();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes}, null)) {
      lateLoader = new WeakReference<>(loader);
      late =
          (IntSupplier) loader.loadClass("applications.Probes$Late").getConstructor().newInstance();
    }
    return true;
  }

  private static boolean unload() {
    late = null;
    System.gc();
    return lateLoader.refersTo(null);
  }
}
