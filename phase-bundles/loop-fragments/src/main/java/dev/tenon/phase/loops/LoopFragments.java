package dev.tenon.phase.loops;

import dev.tenon.analysis.internal.LoopNest;
import dev.tenon.ir.Function;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Phase;
import org.osgi.service.component.annotations.Component;

/** Hoists from natural loops, and copies the innermost. Irreducible cycles are left alone. */
@Component
public final class LoopFragments implements Phase {
  private static final Description DESCRIPTION =
      Description.of(
              "loop-fragments",
              "Hoists from loops, and peels, unswitches, unrolls and strip-mines them.")
          .withOptions(
              Options.HOIST,
              Options.MIN_TRIPS,
              Options.COPY,
              Options.ROTATE,
              Options.PEEL,
              Options.UNSWITCH,
              Options.FLATNESS,
              Options.VERSION_CHECKS,
              Options.SPLIT,
              Options.FULL_UNROLL,
              Options.FULL_UNROLL_SIZE,
              Options.FULL_UNROLL_NESTS,
              Options.UNROLL,
              Options.STRIP,
              Options.FEW_TRIPS,
              Options.LARGEST,
              Options.GROWTH)
          .requiring(Description.JAVA_LEVEL);

  @Override
  public Description description() {
    return DESCRIPTION;
  }

  @Override
  public void run(Function function, Context context) {
    if (!function.hasCycle()) {
      return;
    }
    LoopNest nest = LoopNest.of(function);
    if (!nest.innermostFirst().isEmpty()) {
      new Rounds(function, context).run(nest);
    }
  }
}
