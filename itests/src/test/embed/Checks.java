import dev.tenon.embed.Tenon;
import dev.tenon.embed.TenonException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Assertions for programs that have nothing but the API on their class path. */
final class Checks {
  interface Step {
    void run() throws Throwable;
  }

  interface Worker {
    void run(int number) throws Throwable;
  }

  static Method method(Class<?> holder, String name) {
    return Stream.of(holder.getDeclaredMethods())
        .filter(each -> each.getName().equals(name))
        .findFirst()
        .orElseThrow();
  }

  static void equal(Object expected, Object actual) {
    if (!Objects.deepEquals(expected, actual)) {
      throw new AssertionError("expected " + expected + ", but got " + actual);
    }
  }

  static Throwable thrown(Step step) {
    try {
      step.run();
      return null;
    } catch (Throwable thrown) {
      return thrown;
    }
  }

  static void fails(Class<?> type, String part, Step step) {
    Throwable thrown = thrown(step);
    if (!type.isInstance(thrown) || !String.valueOf(thrown.getMessage()).contains(part)) {
      throw new AssertionError("expected " + type + " with '" + part + "'", thrown);
    }
  }

  static void refused(Tenon tenon, Class<?> holder, String name, String part) {
    fails(TenonException.class, part, () -> tenon.compile(method(holder, name)));
  }

  static void inParallel(int count, Worker worker) throws Exception {
    List<Callable<Throwable>> tasks =
        IntStream.range(0, count)
            .<Callable<Throwable>>mapToObj(i -> () -> thrown(() -> worker.run(i)))
            .toList();
    try (ExecutorService threads = Executors.newFixedThreadPool(count)) {
      for (Future<Throwable> outcome : threads.invokeAll(tasks)) {
        if (outcome.get() != null) {
          throw new AssertionError(outcome.get());
        }
      }
    }
  }

  /** Collects garbage until the condition holds. The test's own patience ends the wait. */
  static void eventually(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      System.gc();
      Thread.sleep(100);
    }
  }
}
