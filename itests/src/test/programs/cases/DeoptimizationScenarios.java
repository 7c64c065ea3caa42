package cases;

import harness.Subject;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.util.List;
import java.util.concurrent.Semaphore;

/** Tenon's code is left in the middle, and the interpreter finishes its frames. */
public final class DeoptimizationScenarios {
  private static final Runnable NOTHING = () -> {};
  private static final MutableCallSite SITE =
      new MutableCallSite(MethodHandles.constant(int.class, 1));
  private static final MethodHandle INVOKER = SITE.dynamicInvoker();

  private static class Greeter {
    int greet() {
      return 1;
    }
  }

  static final class LateGreeter extends Greeter {
    @Override
    int greet() {
      return 100;
    }
  }

  private static class Parked {
    int value() {
      return 1;
    }
  }

  static final class LateParked extends Parked {
    @Override
    int value() {
      return 100;
    }
  }

  private static class Polled {
    boolean goesOn() {
      return true;
    }
  }

  static final class LatePolled extends Polled {
    @Override
    boolean goesOn() {
      return false;
    }
  }

  private static final class Unloaded {
    static final long VALUE = Long.parseLong("41");

    long plusOne() {
      return VALUE + 1;
    }
  }

  private static final class Inlined {
    static Greeter greeter = new Greeter();
    static Parked parked = new Parked();
    static volatile Polled polled = new Polled();
    static volatile long trips;

    synchronized double outer(Object lock, long a, double b, int rare) {
      synchronized (lock) {
        return a + b * inner(lock, (float) b, rare);
      }
    }

    static synchronized float inner(Object lock, float f, int rare) {
      synchronized (lock) {
        return rare == 0
            ? f
            : f
                + (Thread.holdsLock(lock) ? 10 : 20)
                + (Thread.holdsLock(Inlined.class) ? 100 : 200);
      }
    }

    static long aroundCall(Object lock, long a, Runnable event) {
      synchronized (lock) {
        return a * 3 + greeter.greet() + Cases.run(event) + greeter.greet();
      }
    }

    static long aroundPark(Object lock, long a, Runnable event) {
      synchronized (lock) {
        return a * 3 + parked.value() + Cases.run(event) + parked.value();
      }
    }

    static long touch(long a, boolean late) {
      return a + (late ? new Unloaded().plusOne() : 0);
    }

    static long spin(long limit) {
      long count = 0;
      while (polled.goesOn() && count < limit) {
        trips = ++count;
      }
      return count;
    }

    static Throwable trace(int depth) {
      if (depth == 0) {
        return Cases.capture();
      }
      return trace(depth - 1);
    }
  }

  private static final class Cases {
    static List<Object> locked(Inlined self, Object lock, long a, int rare) {
      double result;
      synchronized (self) {
        result = a * 0.5 + self.outer(lock, a + 1, 2.5, rare);
      }
      return List.of(
          result, Thread.holdsLock(self), Thread.holdsLock(lock), Thread.holdsLock(Inlined.class));
    }

    static double overridden(Object lock, long a, Runnable event) {
      return a * 0.5 + Inlined.aroundCall(lock, a, event);
    }

    static double parks(Object lock, long a, Runnable event) {
      return a * 0.5 + Inlined.aroundPark(lock, a, event);
    }

    static long firstUse(long a, boolean late) {
      return a * 7 + Inlined.touch(a, late);
    }

    static boolean spins(long limit, double live) {
      return Inlined.spin(limit) == Inlined.trips && live * 2 == 5;
    }

    static int retargeted(Runnable event) throws Throwable {
      return (int) INVOKER.invokeExact() + run(event) + (int) INVOKER.invokeExact();
    }

    static Throwable traced() {
      return Inlined.trace(1);
    }

    static Throwable capture() {
      return new Throwable("here");
    }

    static int run(Runnable event) {
      event.run();
      return 1000;
    }
  }

  public static Object withLocksHeld() throws Exception {
    Inlined self = new Inlined();
    Object lock = new Object();
    return Subject.of(Cases.class, "locked")
        .warm(() -> Cases.locked(self, lock, 3, 0))
        .requireInlined("Inlined::outer", "Inlined::inner")
        .leaves(() -> Cases.locked(self, lock, 1L << 40, 1));
  }

  public static Object classLoadedUnderACall() throws Exception {
    Object lock = new Object();
    Object result =
        Subject.of(Cases.class, "overridden")
            .warm(() -> Cases.overridden(lock, 1, NOTHING))
            .requireInlined("Inlined::aroundCall", "Greeter::greet")
            .enters(
                () ->
                    Cases.overridden(
                        lock, 1L << 40, () -> Inlined.greeter = (Greeter) make("LateGreeter")));
    return List.of(result, Thread.holdsLock(lock));
  }

  public static Object classLoadedWhileAVirtualThreadIsParked() throws Exception {
    Object lock = new Object();
    Semaphore gate = new Semaphore(0);
    return Subject.of(Cases.class, "parks")
        .warm(() -> Cases.parks(lock, 1, NOTHING))
        .requireInlined("Inlined::aroundPark", "Parked::value")
        .enters(
            () -> {
              Threads.Job job =
                  Threads.start(
                      Thread.ofVirtual(),
                      () -> Cases.parks(lock, 1L << 40, gate::acquireUninterruptibly));
              job.await(Thread.State.WAITING);
              Inlined.parked = (Parked) make("LateParked");
              System.gc();
              gate.release();
              return job.result();
            });
  }

  public static Object classLoadedWhileALoopSpins() throws Exception {
    return Subject.of(Cases.class, "spins")
        .warm(() -> Cases.spins(20, 2.5))
        .requireInlined("Inlined::spin", "Polled::goesOn")
        .enters(
            () -> {
              Threads.Job job = Threads.start(() -> Cases.spins(Long.MAX_VALUE, 2.5));
              while (Inlined.trips < 1000) {
                Thread.yield();
              }
              Inlined.polled = (Polled) make("LatePolled");
              return job.result();
            });
  }

  public static Object classFirstUsedInAnInlinedFrame() throws Exception {
    return Subject.of(Cases.class, "firstUse")
        .warm(() -> Cases.firstUse(1, false))
        .requireInlined("Inlined::touch")
        .leaves(() -> Cases.firstUse(1L << 40, true));
  }

  public static Object callSiteRetargetedUnderACall() throws Exception {
    return Subject.of(Cases.class, "retargeted")
        .warm(() -> retargeted(NOTHING))
        .enters(() -> retargeted(() -> SITE.setTarget(MethodHandles.constant(int.class, 50))));
  }

  public static Object stackTraceHasTheInterpretersLines() throws Exception {
    Subject subject = Subject.of(Cases.class, "traced");
    Object trace = subject.stays(Cases::traced, Cases::traced);
    subject.requireInlined("Inlined::trace");
    return trace;
  }

  private static int retargeted(Runnable event) {
    try {
      return Cases.retargeted(event);
    } catch (Throwable unexpected) {
      throw new AssertionError(unexpected);
    }
  }

  /** By name, since the verifier would load a class that the code mentions. */
  private static Object make(String name) {
    try {
      return Class.forName("cases.DeoptimizationScenarios$" + name)
          .getDeclaredConstructor()
          .newInstance();
    } catch (ReflectiveOperationException missing) {
      throw new AssertionError(missing);
    }
  }
}
