package dev.tenon.phase.values;

import dev.tenon.analysis.DeadCode;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Function;
import dev.tenon.plugin.CallExpander;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Phase;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Keeps the contents of new objects in values, and allocates an object only on the paths where it
 * escapes.
 *
 * <pre>p = new Point; p.x = a; if (rare) keep(p); return p.x
 *   =>   if (rare) { p = new Point; p.x = a; keep(p) } ...</pre>
 *
 * The number of trials and the work of each are bounded, so the time is linear. As a {@link
 * CallExpander} it keeps {@code valueOf} from being inlined, whose cache would hide the box.
 */
@Component(service = Phase.class)
public final class ValueObjects implements Phase, CallExpander {
  private static final Description DESCRIPTION =
      Description.of("value-objects", "Allocates objects only on the paths where they escape.")
          .withOptions(Limits.options())
          .requiring(Description.JAVA_LEVEL);

  /** The last so many trials make no assumptions that they might have to take back. */
  private static final int CAUTIOUS_TRIALS = 3;

  @Override
  public Description description() {
    return DESCRIPTION;
  }

  @Override
  public boolean expand(CallSite site, Context context) {
    return Boxing.expand(site, context);
  }

  @Override
  public void run(Function function, Context context) {
    Limits limits = Limits.of(context);
    List<Origin> origins = Origins.find(function, limits);
    if (function.compilation().showsLocals()) {
      leaveAlone(origins, "a debugger may look at it");
    } else if (limits.trials() > 0
        && anyLeft(origins)
        && FirstIterations.peel(function, origins, context)) {
      origins = Origins.find(function, limits);
    }
    origins = ShortLoops.unroll(function, origins, limits);
    if (anyLeft(origins)) {
      context.stress().shuffle(origins);
      Origins.branchOverSelections(function, origins);
      transform(new Flow(function, origins, limits), origins, limits);
    }
    if (context.remarking()) {
      for (Origin origin : origins) {
        origin.tell(context);
      }
    }
  }

  private static void transform(Flow flow, List<Origin> origins, Limits limits) {
    Policy policy = new Policy(origins, limits);
    StandIns standIns = new StandIns(flow.function);
    for (int left = limits.trials() + CAUTIOUS_TRIALS; left > 0 && anyLeft(origins); left--) {
      policy.startTrial(left <= CAUTIOUS_TRIALS);
      Trial trial = new Trial(flow, policy, standIns);
      if (!flow.isComplete() || !new Walk(trial).run()) {
        break;
      }
      if (policy.accepts()) {
        trial.edits.apply();
        DeadCode.remove(flow.function);
        return;
      }
    }
    leaveAlone(origins, "the method is too intricate");
  }

  private static boolean anyLeft(List<Origin> origins) {
    for (Origin origin : origins) {
      if (origin.isTracked()) {
        return true;
      }
    }
    return false;
  }

  private static void leaveAlone(List<Origin> origins, String reason) {
    for (Origin origin : origins) {
      origin.leaveAlone(reason);
    }
  }
}
