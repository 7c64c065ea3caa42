package tooling;

import harness.Subject;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;

/**
 * The program that {@code DebuggerTest} debugs. It stops in {@link Cases#pause}, where the debugger
 * has a breakpoint, in the order that the test expects.
 */
public final class Debugged {
  private static final IllegalStateException FAILURE = new IllegalStateException();
  private static final int[] TABLE = {1, 2, 3};
  private static boolean armed;

  private Debugged() {}

  private static final class Inlined {
    static int middle(int argument) {
      int half = argument / 2;
      int result = half + 1;
      Cases.pauseIfArmed();
      return result;
    }

    static void fails() {
      throw FAILURE;
    }
  }

  private static final class Cases {
    static void pause() {}

    static void pauseIfArmed() {
      if (armed) {
        armed = false;
        pause();
      }
    }

    static boolean pauseWhen(BooleanSupplier enough) {
      armed = enough.getAsBoolean();
      boolean paused = armed;
      pauseIfArmed();
      return paused;
    }

    static int hasLocals(int seed) {
      {
        long gone = seed;
        seed += (int) gone;
      }
      String text = seed > 0 ? "positive" : "other";
      long wide = (long) seed << 32;
      double ratio = seed / 4.0;
      int factor = seed + 1;
      return Inlined.middle(seed + text.length() + (int) wide + (int) ratio) * factor;
    }

    static int loops(float unused, BooleanSupplier enough) {
      String text = "before";
      long wide = 1L << 40;
      double ratio = 0.25;
      int round = 0;
      while (++round % 64 != 0 || !pauseWhen(enough)) {}
      return round;
    }

    static int breaks(int value) {
      int before = value * 3;
      return Forced.forced(value) + 1;
    }

    static int catchesThrow() {
      try {
        Inlined.fails();
        return 0;
      } catch (IllegalStateException expected) {
        return 1;
      }
    }

    static int catchesCheck(int index) {
      try {
        return TABLE[index];
      } catch (ArrayIndexOutOfBoundsException expected) {
        return 10;
      }
    }

    static int catchesFromCall() {
      try {
        throwsOut();
        return 0;
      } catch (IllegalStateException expected) {
        return 100;
      }
    }

    static void throwsOut() {
      throw FAILURE;
    }

    static int throwsAll() {
      return catchesThrow() + catchesCheck(7) + catchesFromCall();
    }
  }

  public static void main(String[] arguments) throws Exception {
    Subject.demandProofs();
    Subject locals = Subject.of(Cases.class, "hasLocals");
    if (arguments.length > 0) {
      // Beside C2, top-tier code may be anybody's.
      while (locals.compilations() == 0) {
        Cases.hasLocals(1);
      }
    }
    locals.warm(() -> Cases.hasLocals(1)).requireInlined("Inlined::middle");
    stays(locals, 12 * 13, () -> paused(() -> Cases.hasLocals(6)));
    if (arguments.length > 0) {
      return;
    }
    // The debugger sets the factor, and then it pops a frame.
    stays(locals, 12 * 1000, () -> paused(() -> Cases.hasLocals(6)));
    stays(locals, 12 * 13, () -> paused(() -> Cases.hasLocals(6)));
    Subject.of(Cases.class, "loops").replacesOnStack(enough -> Cases.loops(1.5f, enough));
    breakpoints();
    exceptions();
    stays(locals, 12 * 13, () -> betweenPauses(() -> Cases.hasLocals(6)));
  }

  private static void breakpoints() throws Exception {
    Subject subject = Subject.of(Cases.class, "breaks");
    subject.warm(() -> Cases.breaks(-1) + Cases.breaks(1)).requireInlined("Forced::forced");
    Cases.pause();
    Checks.holds(!subject.isCompiled(), "the breakpoint left the code in place");
    Checks.same(7, Cases.breaks(-5), "after steps");
    subject.warm(() -> Cases.breaks(1));
    stays(subject, 9, () -> Cases.breaks(-7));
  }

  private static void exceptions() throws Exception {
    String[] names = {"catchesThrow", "catchesCheck", "catchesFromCall", "throwsOut"};
    for (String name : names) {
      // The first code may have bet that nothing is thrown.
      Subject.of(Cases.class, name).stays(Cases::throwsAll, Cases::throwsAll);
    }
    Subject.of(Cases.class, "catchesThrow").requireInlined("Inlined::fails");
    Checks.same(222, betweenPauses(() -> Cases.throwsAll() + Cases.throwsAll()), "the catches");
    for (String name : names) {
      Checks.holds(Subject.of(Cases.class, name).isCompiled(), name + " lost its code");
    }
  }

  private static void stays(Subject subject, int expected, Callable<?> action) {
    Checks.same(expected, subject.enters(action), "the result");
    Checks.holds(subject.isCompiled(), "the code was discarded");
  }

  private static Object paused(Callable<?> action) throws Exception {
    armed = true;
    return action.call();
  }

  private static Object betweenPauses(Callable<?> action) throws Exception {
    Cases.pause();
    Object result = action.call();
    Cases.pause();
    return result;
  }
}
