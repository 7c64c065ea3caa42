package fuzzing;

import harness.CompileQueue;
import java.util.Arrays;
import java.util.List;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import jdk.vm.ci.runtime.JVMCI;

/**
 * Takes one program through Tenon, and holds every call to the interpreter's answer.
 *
 * <p>It is compiled with a profile of tame rows, and then gets the others. Whenever its code is
 * lost it is warmed again: at first with the rows so far, so that later ones meet new speculations,
 * and then with all. As in {@link harness.Subject}, a call is known to enter Tenon's code because
 * the entry has top-tier code just before it.
 */
final class Trial {
  private static final int TOP_TIER = 4;
  private static final int MAX_WARMING_CALLS = 20_000;
  private static final int NARROW_PROFILES = 2;
  private static final int MAX_COMPILATIONS = Integer.getInteger("fuzzing.compilations", 5);

  /** Among the calls that enter Tenon's code, every so many collect garbage. */
  private static final int COLLECTION_PERIOD = Integer.getInteger("fuzzing.collectionPeriod");

  private final Loaded program;
  private final List<String> expected;
  private final HotSpotResolvedJavaMethod entry;
  private final int[] pauses = new int[Arguments.ALL];
  private int compilations;

  /** The calls that began in Tenon's code. */
  int entered;

  /** The collections in a pause of such a call. */
  int collections;

  Trial(Loaded program, List<String> expected) {
    this.program = program;
    this.expected = expected;
    entry =
        (HotSpotResolvedJavaMethod)
            JVMCI
                .getRuntime()
                .getHostJVMCIBackend()
                .getMetaAccess()
                .lookupJavaMethod(program.entry);
  }

  /** Throws an {@link AssertionError} that says what went wrong, if anything does. */
  void run() throws ReflectiveOperationException {
    warm(Arguments.TAME);
    // What the program's static fields hold becomes old.
    Hooks.collect();
    for (int call = 0; call < 2 * Arguments.ALL; call++) {
      if (!isCompiled()) {
        if (compilations == MAX_COMPILATIONS) {
          return;
        }
        warm(compilations < NARROW_PROFILES ? Math.clamp(call, 1, Arguments.ALL) : Arguments.ALL);
      }
      enter(call % Arguments.ALL);
    }
  }

  private void warm(int rows) throws ReflectiveOperationException {
    String name = program.entry.getDeclaringClass().getName() + "::run";
    for (int calls = 0; !isCompiled(); calls++) {
      if (calls >= MAX_WARMING_CALLS && !CompileQueue.awaits(name) && !isCompiled()) {
        throw new AssertionError("no proof: the entry never got Tenon's code");
      }
      check(calls % rows, false, "warming up");
    }
    compilations++;
  }

  /**
   * A collecting call collects in one of its pauses, or if it has none, before its state is read.
   */
  private void enter(int row) throws ReflectiveOperationException {
    boolean collects = ++entered % COLLECTION_PERIOD == 2;
    boolean inPause = collects && pauses[row] > 0;
    if (inPause) {
      Hooks.collectingPause = pauses[row] - entered / COLLECTION_PERIOD % pauses[row];
      collections++;
    }
    check(row, collects && !inPause, "in Tenon's code");
  }

  private void check(int row, boolean collectAfterwards, String when)
      throws ReflectiveOperationException {
    String actual = program.answer(row, collectAfterwards);
    pauses[row] = Hooks.pauses;
    if (!actual.equals(expected.get(row))) {
      throw new AssertionError(
          "wrong answer: %s, run%s gave %s, but the interpreter %s"
              .formatted(when, Arrays.toString(program.rows.get(row)), actual, expected.get(row)));
    }
  }

  private boolean isCompiled() {
    return entry.hasCompiledCodeAtLevel(TOP_TIER);
  }
}
