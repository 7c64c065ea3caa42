import dev.tenon.embed.Tenon;
import dev.tenon.embed.TenonException;
import java.lang.invoke.MethodHandle;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Swaps bundles in one of two instances, and then looks for what they have left behind. */
final class Swaps {
  static final class Kernel {
    static int answer(int x) {
      return x + 1000;
    }
  }

  /** Takes a manifest that names a phase, two jars of it that rewrite 1000, and one that throws. */
  public static void main(String[] files) throws Throwable {
    Set<String> threads = threads();
    long pages = codeMappings();
    Tenon tenon = Tenon.start();
    Tenon other = Tenon.start(Path.of(System.getProperty("home")));
    for (String name :
        List.of("org.osgi.framework.Bundle", "org.slf4j.Logger", "dev.tenon.ir.Op")) {
      Checks.fails(ClassNotFoundException.class, name, () -> Class.forName(name));
    }

    MethodHandle first = compile(tenon);
    tenon.swap(files[0], Path.of(files[1]));
    MethodHandle second = compile(tenon);
    tenon.swap(files[0], Path.of(files[2]));
    Checks.equal(
        List.of(1001, 2001, 3001), List.of(first.invoke(1), second.invoke(1), answer(tenon)));
    Checks.equal(1001, answer(other));

    Checks.fails(TenonException.class, "rewrite", () -> tenon.swap(files[0]));
    Checks.fails(TenonException.class, "not a jar", () -> tenon.swap("native", Path.of(files[0])));
    Checks.fails(TenonException.class, "did you mean 'native'", () -> tenon.swap("nativ"));
    Checks.fails(TenonException.class, "cannot run here", () -> tenon.swap("gcn"));
    Checks.fails(TenonException.class, "not a distribution", () -> Tenon.start(Path.of("none")));
    Checks.equal(3001, answer(tenon));

    tenon.swap(files[0], Path.of(files[3]));
    Checks.fails(TenonException.class, "out of order", () -> compile(tenon));
    Thread.currentThread().interrupt();
    tenon.swap("native");
    Checks.equal(1001, answer(tenon));
    Checks.equal(true, Thread.interrupted());

    WeakReference<ClassLoader> platform = platformOf(other);
    MethodHandle survivor = compile(other);
    tenon.close();
    tenon.close();
    Checks.fails(IllegalStateException.class, "is closed", () -> first.invoke(1));
    Checks.fails(IllegalStateException.class, "is closed", () -> compile(tenon));
    Checks.fails(IllegalStateException.class, "is closed", () -> tenon.swap("native"));
    Checks.equal(1001, survivor.invoke(1));
    Checks.equal(true, codeMappings() > pages);

    other.close();
    Checks.equal(0, Path.of(System.getProperty("java.io.tmpdir")).toFile().list().length);
    Checks.eventually(() -> threads.containsAll(threads()));
    Checks.eventually(() -> codeMappings() == pages);
    Checks.eventually(() -> platform.refersTo(null));
    Reference.reachabilityFence(List.of(first, second, survivor, other));
  }

  private static MethodHandle compile(Tenon tenon) {
    return tenon.compile(Checks.method(Kernel.class, "answer"));
  }

  private static Object answer(Tenon tenon) throws Throwable {
    return compile(tenon).invoke(1);
  }

  private static WeakReference<ClassLoader> platformOf(Tenon tenon) {
    Throwable cause = Checks.thrown(() -> tenon.swap("none")).getCause();
    return new WeakReference<>(cause.getClass().getClassLoader());
  }

  /** The JDK starts a cleaner when it first needs one. */
  private static Set<String> threads() {
    return Thread.getAllStackTraces().keySet().stream()
        .map(Thread::getName)
        .filter(name -> !name.startsWith("Cleaner"))
        .collect(Collectors.toSet());
  }

  /** Those that are executable, not writable, and of no file. */
  private static long codeMappings() throws Exception {
    return Files.readAllLines(Path.of("/proc/self/maps")).stream()
        .filter(line -> line.strip().endsWith(" r-xp 00000000 00:00 0"))
        .count();
  }
}
