package dev.tenon.phase.loops;

import dev.tenon.analysis.Aliases;
import dev.tenon.analysis.Frequencies;
import dev.tenon.analysis.Loop;
import dev.tenon.analysis.LoopWrites;
import dev.tenon.analysis.Loops;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Dominators;
import dev.tenon.ir.Function;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Phase;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Takes work out of natural loops, the innermost first, so that it can move out through several.
 * Irreducible cycles are left alone.
 */
@Component
public final class LoopFragments implements Phase {
  private static final Option<Boolean> HOIST =
      Option.flag("hoist", true, "Do before a loop what is the same in every iteration.");
  private static final Option<Double> MIN_TRIPS =
      Option.number("min-trips", 2, 0, 1000, "How often a loop's header must run for each entry.");

  private static final Description DESCRIPTION =
      Description.of("loop-fragments", "Moves invariant checks, loads and arithmetic out of loops.")
          .withOptions(HOIST, MIN_TRIPS)
          .requiring(Description.JAVA_LEVEL);

  @Override
  public Description description() {
    return DESCRIPTION;
  }

  @Override
  public void run(Function function, Context context) {
    List<Loop> found = new Loops(function).innermostFirst();
    if (found.isEmpty()) {
      return;
    }
    found.forEach(LoopBody::makePreheader);
    Dominators dominators = new Dominators(function);
    Loops loops = new Loops(function, dominators);
    Frequencies frequencies = new Frequencies(function, loops);
    LoopWrites writes = new LoopWrites(loops, Aliases.of(function, context));
    Builder builder = new Builder(function);
    for (Loop loop : loops.innermostFirst()) {
      LoopBody body =
          frequencies.trips(loop) < context.option(MIN_TRIPS)
              ? null
              : LoopBody.of(loop, loops, dominators, writes, builder);
      if (body != null) {
        int hoisted = context.option(HOIST) ? new Hoisting(body).run() : 0;
        if (context.remarking() && hoisted > 0) {
          context.remark(body.position(), "instructions hoisted: " + hoisted);
        }
      }
    }
  }
}
