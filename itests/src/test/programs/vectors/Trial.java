package vectors;

import harness.CompileQueue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import jdk.vm.ci.runtime.JVMCI;

/**
 * Takes one case through Tenon. Its code is defined twice. The interpreter runs one copy, the
 * reference, and so the JDK's Java implementation. Tenon compiles the other after a few calls.
 *
 * <p>First one piece of code must answer all the calm rows, which are tame and throw nothing. Then
 * come the others. The first of those that deoptimizes is the only one to meet that code, so their
 * order differs from case to case. Then one piece of code must answer all of those too. As in
 * {@link harness.Subject}, a call is known to enter Tenon's code because the method has top-tier
 * code just before it.
 */
final class Trial {
  private static final int TOP_TIER = 4;
  private static final int LANES_TO_TRY = 400;
  private static final int MIN_ROWS = 24;
  private static final int MAX_ROWS = 128;
  private static final int WILD_ROWS_PER_OPERAND = 6;
  private static final int MAX_ODD_ROWS = 24;
  private static final int MAX_WARMING_CALLS = 3000;
  private static final int MAX_COMPILATIONS = 12;

  /** What the calm rows show of a case that gives the right answers. */
  enum Finding {
    /** They allocate nothing, which the JDK's implementation cannot do. */
    UNBOXED,
    ALLOCATES,
    /** There are none, or the case is boxed. */
    UNJUDGED
  }

  private final Case call;
  private final Kernel kernel;
  private final HotSpotResolvedJavaMethod method;
  private final List<Row> calm = new ArrayList<>();
  private final List<Row> odd = new ArrayList<>();

  Trial(Case call, int number) throws ReflectiveOperationException {
    this.call = call;
    kernel = Kernel.of(call, "Compiled" + number);
    method =
        (HotSpotResolvedJavaMethod)
            JVMCI
                .getRuntime()
                .getHostJVMCIBackend()
                .getMetaAccess()
                .lookupJavaMethod(kernel.getClass().getDeclaredMethod("run", Object[].class));
    drawRows(Kernel.of(call, "Reference" + number));
  }

  /** Throws an {@link AssertionError} that says what went wrong, if anything does. */
  Finding run() {
    if (!calm.isEmpty()) {
      settle(calm);
    }
    boolean allocates = calm.stream().anyMatch(row -> row.allocated > 0);
    settle(odd);
    if (calm.isEmpty() || call.boxed()) {
      return Finding.UNJUDGED;
    }
    return allocates ? Finding.ALLOCATES : Finding.UNBOXED;
  }

  /** Goes on until one piece of code has answered all the rows. */
  private void settle(List<Row> rows) {
    for (int compilations = 1; !answersAll(rows); compilations++) {
      if (compilations == MAX_COMPILATIONS) {
        throw new AssertionError("keeps losing Tenon's code");
      }
    }
  }

  private void drawRows(Kernel reference) {
    Samples samples =
        new Samples(
            call.species(), call.target(), call.method(), new SplittableRandom(call.seed()));
    Class<?> result = Kernel.resultElement(call);
    int rows = Math.clamp(LANES_TO_TRY / call.species().length(), MIN_ROWS, MAX_ROWS);
    for (int count = 0; count < rows && (count < MIN_ROWS || !calm.isEmpty()); count++) {
      Row row = new Row(call, samples, -1, result, reference);
      (row.throwsException() ? odd : calm).add(row);
    }
    keepSome(MAX_ODD_ROWS / 3);
    for (int slot = 0; slot < call.operands().size(); slot++) {
      if (call.operands().get(slot).constant() == null) {
        for (int count = 0; count < WILD_ROWS_PER_OPERAND; count++) {
          odd.add(new Row(call, samples, slot, result, reference));
        }
      }
    }
    keepSome(MAX_ODD_ROWS);
  }

  private void keepSome(int most) {
    Collections.shuffle(odd, new Random(call.seed()));
    odd.subList(Math.min(most, odd.size()), odd.size()).clear();
  }

  /** Gets code, and checks rows for as long as that lasts. Tells whether it outlasted them. */
  private boolean answersAll(List<Row> rows) {
    List<Row> warming = calm.isEmpty() ? odd : calm;
    for (int calls = 0; !isCompiled(); calls++) {
      if (calls >= MAX_WARMING_CALLS
          && !CompileQueue.awaits(kernel.getClass().getName() + "::run")
          && !isCompiled()) {
        throw new AssertionError("never got Tenon's code");
      }
      warming.get(calls % warming.size()).check(kernel);
    }
    for (Row row : rows) {
      row.check(kernel);
      if (!isCompiled()) {
        return false;
      }
    }
    return true;
  }

  private boolean isCompiled() {
    return method.hasCompiledCodeAtLevel(TOP_TIER);
  }
}
